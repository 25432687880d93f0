//! Strings that differ only in spelling, and what the provider was measured to make of them.

use std::rc::Rc;

use crate::schema::Facts;
use crate::sort;
use crate::value::Json;

/// Whether the provider takes two different strings for one. `None` if that was not measured.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn is_ignored(facts: &Facts, stored: &str, written: &str) -> Option<bool> {
    let plain = |text: &str| {
        let kinds = ["space", "dot", "case"].into_iter().filter(|kind| has(&facts.ignores, kind));
        kinds.fold(stored_as(facts, text), |text, kind| without(kind, &text))
    };
    let holds = |kind: &Rc<str>| differs_only_in(kind, stored, written);
    if plain(stored) == plain(written) || facts.ignores.iter().any(holds) {
        return Some(true);
    }
    // The link that was tried is a network's, and another kind of link may yet be ignored.
    let is_heeded = facts.heeds.iter().any(|kind| !kind.starts_with("link") && holds(kind))
        || (has(&facts.heeds, "json") && differs_only_in("policy", stored, written));
    is_heeded.then_some(false)
}

/// Whether two strings differ only in a way that was not tried on this argument.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn is_untried(facts: &Facts, stored: &str, written: &str) -> bool {
    let mut untried = ["case", "dot", "json"].into_iter().filter(|kind| !has(&facts.heeds, kind));
    untried.any(|kind| differs_only_in(kind, stored, written))
}

/// A string as the provider writes it into its plan.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn stored_as(facts: &Facts, written: &str) -> String {
    facts.stored_as.iter().fold(written.to_owned(), |text, rewrite| match &**rewrite {
        "trim" => without("space", &text),
        "no_dot" => without("dot", &text),
        "no_spaces" => text.replace(' ', ""),
        "lower" if text.is_ascii() => text.to_ascii_lowercase(),
        "lower" => text.to_lowercase(),
        "upper" if text.is_ascii() => text.to_ascii_uppercase(),
        "upper" => text.to_uppercase(),
        "json" => compact(&text, None).unwrap_or(text),
        "version_first" => compact(&text, Some("Version")).unwrap_or(text),
        _ => text,
    })
}

fn has(kinds: &[Rc<str>], kind: &str) -> bool {
    kinds.iter().any(|it| **it == *kind)
}

fn without(kind: &str, text: &str) -> String {
    match kind {
        "space" => text.trim().to_owned(),
        "dot" => text.strip_suffix('.').unwrap_or(text).to_owned(),
        _ => text.to_ascii_lowercase(),
    }
}

fn differs_only_in(kind: &str, stored: &str, written: &str) -> bool {
    let path = |link: &str| link.split_once("projects/").map(|(_, path)| path.to_owned());
    let names = |link: &str, name| link.rsplit_once('/').is_some_and(|(_, last)| last == name);
    match kind {
        "case" | "dot" | "space" => without(kind, stored) == without(kind, written),
        "json" => same_json(stored, written, in_order),
        "policy" => stored.contains("\"Statement\"") && same_json(stored, written, as_policy),
        "link_path" => path(stored).is_some_and(|it| Some(it) == path(written)),
        "link_name" => names(stored, written) || names(written, stored),
        _ => false,
    }
}

pub fn same_json(stored: &str, written: &str, normal: fn(&Json) -> Json) -> bool {
    match (document(stored), document(written)) {
        (Some(stored), Some(written)) => normal(&stored) == normal(&written),
        _ => false,
    }
}

/// Looks before it parses, so that the page fetches no JSON parser for a changed name.
fn document(text: &str) -> Option<Json> {
    text.trim_start().starts_with(['{', '[']).then(|| Json::parse(text).ok())?
}

fn compact(text: &str, first: Option<&str>) -> Option<String> {
    let mut json = in_order(&document(text)?);
    if let Json::Object(members) = &mut json {
        sort::by_key(members, |(name, _)| Some(name.as_str()) != first);
    }
    Some(json.to_string())
}

/// Applies `part` to what a document holds, and sorts an object's members.
pub fn rebuild(json: &Json, part: fn(&Json) -> Json, keeps: impl Fn(&str, &Json) -> bool) -> Json {
    match json {
        Json::Array(elements) => Json::Array(elements.iter().map(part).collect()),
        Json::Object(members) => {
            let members = members.iter().map(|(name, json)| (name, part(json)));
            Json::object(sort::into_map(members.filter(|(name, json)| keeps(name, json))))
        }
        _ => json.clone(),
    }
}

pub fn in_order(json: &Json) -> Json {
    rebuild(json, in_order, |_, _| true)
}

/// In IAM, order does not count, one value needs no list, and an account stands for its root.
pub fn as_policy(json: &Json) -> Json {
    match rebuild(json, as_policy, |name, json| !(name == "Sid" && json.as_str() == Some(""))) {
        Json::Array(mut elements) if elements.len() == 1 => elements.remove(0),
        Json::Array(mut elements) => {
            sort::by_cached_key(&mut elements, Json::to_string);
            Json::Array(elements)
        }
        Json::String(text) => {
            let account = text.strip_suffix(":root").and_then(|arn| arn.split_once(":iam::"));
            Json::from(account.map_or(&*text, |(_, account)| account))
        }
        scalar @ (Json::Bool(_) | Json::Number(_)) => Json::String(scalar.to_string()),
        other => other,
    }
}
