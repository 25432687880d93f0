//! Compares the rest of the plan format with the real documents in each folder's `plans.json.gz`.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::rc::Rc;

use flate2::read::GzDecoder;
use planground_core::dialect::Dialect;
use planground_core::render::json::whole_plan_document;
use planground_messages::Catalog;
use regex_lite::Regex;
use serde_json::{Value, json};

use super::{DIALECTS, casefile, is_wanted, replay};

const MEMBERS: [&str; 7] = [
    "planned_values",
    "configuration",
    "variables",
    "prior_state",
    "checks",
    "relevant_attributes",
    "complete",
];

/// Takes out what Planground cannot agree on, or does not claim to.
struct Blur {
    uuid: Regex,
    /// Providers and the clock make values that no two runs share. `resource_changes` compares them.
    has_chance: bool,
}

impl Blur {
    fn apply(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.uuid.replace_all(text, "<id>").into_owned(),
            Value::Array(elements) => elements.iter_mut().for_each(|it| self.apply(it)),
            Value::Object(members) => {
                if members.contains_key("provider_name") {
                    members.retain(|name, _| !name.starts_with("identity"));
                    members.entry("deposed_key").and_modify(|key| *key = json!("<key>"));
                    if self.has_chance {
                        members.retain(|name, _| !name.ends_with("values"));
                    }
                } else if members.contains_key("sensitive") && self.has_chance {
                    members.remove("value");
                }
                members.values_mut().for_each(|it| self.apply(it));
            }
            _ => {}
        }
    }
}

/// The real tools list these in any order, and some more than once.
fn sort_unordered(document: &mut Value) {
    fn modules(module: &mut Value) {
        if let Some(Value::Array(children)) = module.get_mut("child_modules") {
            children.sort_by_key(|it| it["address"].to_string());
            children.iter_mut().for_each(modules);
        }
    }
    document.pointer_mut("/planned_values/root_module").map(modules);
    if let Some(Value::Array(attributes)) = document.get_mut("relevant_attributes") {
        attributes.sort_by_key(Value::to_string);
        attributes.dedup();
    }
}

/// A simulated state keeps no data sources, so it lacks those that targeting leaves unread.
fn drop_data_sources(module: &mut Value) {
    let Some(members) = module.as_object_mut() else { return };
    if let Some(Value::Array(children)) = members.get_mut("child_modules") {
        children.iter_mut().for_each(drop_data_sources);
    }
    if let Some(Value::Array(resources)) = members.get_mut("resources") {
        resources.retain(|resource| resource["mode"] != "data");
    }
}

fn compare(path: &str, real: &Value, ours: &Value, faults: &mut Vec<String>) {
    let absent = json!("<absent>");
    match (real, ours) {
        (Value::Object(a), Value::Object(b)) => {
            for name in a.keys().chain(b.keys()).collect::<BTreeSet<_>>() {
                let [a, b] = [a, b].map(|it| it.get(name).unwrap_or(&absent));
                compare(&format!("{path}.{name}"), a, b, faults);
            }
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            for (index, (a, b)) in a.iter().zip(b).enumerate() {
                compare(&format!("{path}[{index}]"), a, b, faults);
            }
        }
        // The recorder kept numbers as floats.
        (Value::Number(a), Value::Number(b))
            if a.as_f64().map(|it| it as f32) == b.as_f64().map(|it| it as f32) => {}
        _ if real == ours => {}
        _ => faults.push(format!("{path} should be {real}, is {ours}")),
    }
}

fn differences(text: &str, recorded: &[Value], dialect: Dialect, blur: &Blur) -> Vec<String> {
    let (mut state, mut faults, catalog) = (Rc::default(), Vec::new(), Catalog::english());
    for (position, (step, real)) in casefile::steps(text).iter().zip(recorded).enumerate() {
        let options = step.options(dialect);
        let outcome = replay::plan(step, &state, &options);
        if !real.is_null() {
            let document: planground_answers::json::Plan =
                whole_plan_document(&outcome, &outcome.diagnostics, &catalog);
            let (mut real, mut ours) = (real.clone(), serde_json::to_value(document).unwrap());
            // OpenTofu has no `complete`.
            let is_compared = |name: &str| name != "complete" || dialect == Dialect::Terraform;
            ours.as_object_mut()
                .unwrap()
                .retain(|name, _| MEMBERS.contains(&&**name) && is_compared(name));
            for document in [&mut real, &mut ours] {
                blur.apply(document);
                sort_unordered(document);
                if !options.targets.is_empty() || !options.excludes.is_empty() {
                    document.pointer_mut("/prior_state/values/root_module").map(drop_data_sources);
                }
            }
            compare(&format!("step {}: ", position + 1), &real, &ours, &mut faults);
        }
        if step.applies {
            state = Rc::new(outcome.apply().state);
        }
    }
    faults
}

#[test]
fn every_member_is_as_the_real_tools_write_it() {
    let uuid = Regex::new("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}").unwrap();
    let chance = Regex::new(r#""(aws|random|null|local|time|tls)_|timestamp\(|bcrypt\("#).unwrap();
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").read_dir().unwrap();
    let (mut report, mut compared) = (Vec::new(), 0);
    for folder in folders.map(|entry| entry.unwrap().path()) {
        let Ok(file) = File::open(folder.join("plans.json.gz")) else { continue };
        let plans: Value = serde_json::from_reader(GzDecoder::new(file)).unwrap();
        for (name, recorded) in plans.as_object().unwrap() {
            let text = std::fs::read_to_string(folder.join(name)).unwrap();
            let blur = Blur { uuid: uuid.clone(), has_chance: chance.is_match(&text) };
            for (key, dialect) in DIALECTS.into_iter().filter(|_| is_wanted("CASE", name)) {
                let Some(steps) = recorded[key].as_array() else { continue };
                compared += steps.iter().filter(|step| !step.is_null()).count();
                let faults = differences(&text, steps, dialect, &blur);
                report.extend(faults.iter().take(3).map(|it| format!("{name} [{key}] {it}")));
            }
        }
    }
    println!("{compared} plans compared");
    assert!(compared > 0 && report.is_empty(), "\n{}", report.join("\n"));
}
