//! Reduces a plan to what is compared, and compares, as `tools/cases/observe.py` does.

use std::collections::BTreeSet;

use planground_core::value::Json;

/// Known after apply.
const UNKNOWN: &str = "<unknown>";
/// Known, but chosen by the provider or by chance.
const ANY: &str = "<any>";

fn member<'a>(json: &'a Json, name: &str) -> &'a Json {
    json.get(name).unwrap_or(&Json::Null)
}

fn items(json: &Json) -> &[Json] {
    json.as_array().unwrap_or_default()
}

fn names(objects: [&Json; 2]) -> BTreeSet<&str> {
    objects.into_iter().filter_map(Json::as_object).flatten().map(|(name, _)| &**name).collect()
}

/// The real tools stop early, so more errors than they report are allowed, never fewer.
pub fn differences(expected: &Json, plan: &Json) -> Vec<String> {
    let mut faults = Vec::new();
    for (kind, severity) in [("errors", "error"), ("warnings", "warning")] {
        let found = items(member(plan, "diagnostics")).iter();
        let found = found.filter(|found| member(found, "severity").as_str() == Some(severity));
        let places = Json::Array(found.clone().map(place).collect());
        // Flags are the command line's matter.
        let is_of_flag =
            |it: &&Json| member(it, "summary").as_str() == Some("Deprecated flag: -state");
        for wanted in items(member(expected, kind)).iter().filter(|it| !is_of_flag(it)) {
            if !items(&places).iter().any(|got| fits(wanted, got, false)) {
                faults.push(format!("{kind}: missing {}, got {}", show(wanted), show(&places)));
            }
        }
        if kind == "errors" && expected.get(kind).is_none() {
            faults.extend(found.map(|error| {
                format!(
                    "unexpected error {}: {}",
                    show(&place(error)),
                    show(member(error, "detail"))
                )
            }));
        }
    }
    if expected.get("errors").is_none() && member(plan, "errored") == &Json::Bool(false) {
        let resources = Json::object(items(member(plan, "resource_changes")).iter().map(resource));
        let outputs = member(plan, "output_changes").as_object().unwrap_or_default().iter();
        let outputs =
            Json::object(outputs.map(|(name, output)| (name, Json::object(change(output)))));
        compare(member(expected, "resources"), &resources, &mut faults);
        compare(member(expected, "outputs"), &outputs, &mut faults);
    }
    faults
}

/// The errors and warnings that the real tools did not give.
pub fn extras(expected: &Json, plan: &Json) -> Vec<String> {
    let extra = |found: &Json| {
        let (severity, place) = (member(found, "severity").as_str()?, place(found));
        let recorded = items(member(expected, &format!("{severity}s")));
        let [summary, at] = ["summary", "at"].map(|key| member(&place, key).as_str());
        let line = format!("{severity} at {}: {}", at?, summary?);
        (!recorded.iter().any(|wanted| fits(wanted, &place, false))).then_some(line)
    };
    items(member(plan, "diagnostics")).iter().filter_map(extra).collect()
}

fn compare(expected: &Json, actual: &Json, faults: &mut Vec<String>) {
    for name in names([expected, actual]) {
        let (Some(want), Some(got)) = (expected.get(name), actual.get(name)) else {
            faults.push(format!(
                "{name}: {}",
                if actual.get(name).is_some() { "unexpected" } else { "missing" }
            ));
            continue;
        };
        let partial = want.get("partial").is_some();
        for key in names([want, got]) {
            let (want, got) = (member(want, key), member(got, key));
            let is_skipped = partial && ["partial", "sensitive"].contains(&key);
            if !is_skipped {
                locate(format!("{name}: {key}"), want, got, partial && key == "after", faults);
            }
        }
    }
}

/// Names the innermost places at which two values differ.
fn locate(place: String, want: &Json, got: &Json, partial: bool, faults: &mut Vec<String>) {
    if fits(want, got, partial) {
        return;
    }
    let known = faults.len();
    for (name, want) in want.as_object().filter(|_| got.as_object().is_some()).unwrap_or_default() {
        locate(format!("{place}.{name}"), want, member(got, name), partial, faults);
    }
    if faults.len() == known {
        faults.push(format!("{place} should be {}, is {}", show(want), show(got)));
    }
}

/// With `partial`, objects may have more attributes and blocks may come in any order.
fn fits(want: &Json, got: &Json, partial: bool) -> bool {
    match (want, got) {
        _ if want.as_str() == Some(ANY) => got.as_str() != Some(UNKNOWN),
        (Json::Object(wanted), Json::Object(found)) => {
            (partial || (wanted.len() == found.len() && names([want, got]).len() == found.len()))
                && wanted.iter().all(|(name, want)| fits(want, member(got, name), partial))
        }
        (Json::Array(wanted), Json::Array(found)) if wanted.len() == found.len() => {
            if partial && wanted.iter().any(|item| item.as_object().is_some()) {
                wanted.iter().all(|want| found.iter().any(|got| fits(want, got, partial)))
            } else {
                wanted.iter().zip(found).all(|(want, got)| fits(want, got, partial))
            }
        }
        // The recorder rounds fractions to 64 bits.
        (Json::Number(want), Json::Number(got)) if !got.is_integer() => {
            want.to_f64() == got.to_f64()
        }
        _ => want == got,
    }
}

fn place(diagnostic: &Json) -> Json {
    let at = diagnostic.get("range").map_or(ANY.to_owned(), |range| {
        let file = member(range, "filename").as_str().unwrap_or_default();
        format!("{file}:{}", member(member(range, "start"), "line"))
    });
    // The real tools list a cycle's members in random order.
    let summary = member(diagnostic, "summary").as_str().unwrap_or_default();
    let summary = if summary.starts_with("Cycle: ") { "Cycle" } else { summary };
    Json::object([("summary", summary.into()), ("at", Json::String(at))])
}

fn resource(resource: &Json) -> (String, Json) {
    let details = member(resource, "change");
    let mut seen = change(details);
    for key in ["previous_address", "action_reason"] {
        seen.extend(resource.get(key).map(|value| (key, value.clone())));
    }
    if let Some(paths) = details.get("replace_paths") {
        let mut paths = items(paths).to_vec();
        paths.sort_by_key(Json::to_string);
        seen.push(("replace_paths", Json::Array(paths)));
    }
    seen.extend(
        details.get("importing").map(|importing| ("importing", member(importing, "id").clone())),
    );
    let deposed = if resource.get("deposed").is_some() { " (deposed)" } else { "" };
    (
        format!("{}{deposed}", member(resource, "address").as_str().unwrap_or_default()),
        Json::object(seen),
    )
}

fn change(change: &Json) -> Vec<(&'static str, Json)> {
    let after = with_unknowns(member(change, "after"), member(change, "after_unknown"));
    let mut seen = vec![("actions", member(change, "actions").clone()), ("after", after)];
    let mut sensitive = marked_paths(member(change, "after_sensitive"), "");
    sensitive.sort();
    if !sensitive.is_empty() {
        seen.push(("sensitive", Json::Array(sensitive.into_iter().map(Json::String).collect())));
    }
    seen
}

fn with_unknowns(value: &Json, unknown: &Json) -> Json {
    match (value, unknown) {
        (_, Json::Bool(true)) => UNKNOWN.into(),
        (Json::Object(_), Json::Object(_)) => Json::object(
            (names([value, unknown]).into_iter())
                .map(|name| (name, with_unknowns(member(value, name), member(unknown, name)))),
        ),
        (Json::Array(values), Json::Array(marks)) if values.len() == marks.len() => Json::Array(
            values.iter().zip(marks).map(|(value, mark)| with_unknowns(value, mark)).collect(),
        ),
        _ => value.clone(),
    }
}

fn marked_paths(marks: &Json, path: &str) -> Vec<String> {
    let below =
        |step: &dyn std::fmt::Display, inner| marked_paths(inner, &format!("{path}.{step}"));
    match marks {
        Json::Bool(true) => vec![if path.is_empty() { "." } else { path }.to_owned()],
        Json::Object(fields) => {
            fields.iter().flat_map(|(name, inner)| below(name, inner)).collect()
        }
        Json::Array(items) => {
            items.iter().enumerate().flat_map(|(at, inner)| below(&at, inner)).collect()
        }
        _ => Vec::new(),
    }
}

fn show(json: &Json) -> String {
    json.to_string().replace("\\u003c", "<").replace("\\u003e", ">").chars().take(400).collect()
}

/// The resource and output changes of a printed plan, without the prose around them.
pub fn plan_body(text: &str) -> Vec<String> {
    let starts = |line: &str, starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
    let uuid =
        regex_lite::Regex::new("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}").expect("a pattern");
    (text.split(['\n', '\r']).filter(|line| !line.is_empty()))
        .skip_while(|line| !starts(line, &["  # ", "Changes to Outputs:", "Plan: ", "No changes."]))
        .take_while(|line| starts(line, &[" ", "+", "-", "Plan: ", "Changes to Outputs:"]))
        .map(|line| uuid.replace_all(line.trim_end(), "<id>").into_owned())
        .filter(|line| !line.is_empty())
        .collect()
}

/// Both versions of a printed plan, from the line before the first that differs.
pub fn text_difference(expected: &[&str], printed: &[String]) -> Option<String> {
    const SHOWN: usize = 6;
    let key = regex_lite::Regex::new("deposed object [0-9a-f]{8}").expect("a pattern");
    let masked = |line: &str| key.replace(line, "deposed object <key>").into_owned();
    let expected: Vec<_> = expected.iter().map(|line| masked(line)).collect();
    let printed: Vec<_> = printed.iter().map(|line| masked(line)).collect();
    let first = expected.iter().zip(&printed).take_while(|(want, got)| want == got).count();
    let from = first.saturating_sub(1);
    let real = expected.iter().skip(from).take(SHOWN).map(|line| format!("\n      real |{line}"));
    let ours = printed.iter().skip(from).take(SHOWN).map(|line| format!("\n      ours |{line}"));
    let lines: String = real.chain(ours).collect();
    (expected != printed).then(|| format!("the printed plan differs at line {}{lines}", first + 1))
}
