//! Strings that AWS rewrites, and that the provider therefore compares by their meaning.

use sha1::{Digest, Sha1};

use super::policy_document::is_empty;
use crate::sort;
use crate::value::Json;

/// Words in the names of attributes that hold JSON which AWS parses.
const JSON_WORDS: [&str; 8] =
    ["definition", "definitions", "document", "json", "pattern", "properties", "body", "policies"];

pub fn same(type_name: &str, name: &str, stored: &str, written: &str) -> bool {
    rule(type_name, name).is_some_and(|same| same(stored, written))
}

/// How a stored and a written string are compared, if not letter by letter.
pub fn rule(type_name: &str, name: &str) -> Option<fn(&str, &str) -> bool> {
    let has = |word| name.split('_').any(|part| part == word);
    Some(match (type_name, name) {
        (_, "container_definitions") => |a, b| same_json(a, b, without_container_defaults),
        _ if has("policy") || has("policies") => |a, b| same_json(a, b, as_policy),
        _ if JSON_WORDS.into_iter().any(has) => |a, b| same_json(a, b, in_order),
        (_, "protocol" | "ip_protocol") => |a, b| protocol(a).eq_ignore_ascii_case(protocol(b)),
        ("aws_route53_record" | "aws_route53_zone", "name") => {
            |a, b| a.trim_end_matches('.').eq_ignore_ascii_case(b.trim_end_matches('.'))
        }
        ("aws_key_pair", "public_key") => |a, b| a.trim() == b.trim(),
        // Releases before 6.0 kept only a hash.
        (_, "user_data") => |stored, written| stored == format!("{:x}", Sha1::digest(written)),
        (_, "engine_version") => {
            |stored, written| stored.strip_prefix(written).is_some_and(|rest| rest.starts_with('.'))
        }
        (_, "engine" | "maintenance_window" | "preferred_maintenance_window") => {
            |a, b| a.eq_ignore_ascii_case(b)
        }
        _ => return None,
    })
}

fn same_json(stored: &str, written: &str, normal: fn(&Json) -> Json) -> bool {
    match (Json::parse(stored), Json::parse(written)) {
        (Ok(stored), Ok(written)) => normal(&stored) == normal(&written),
        _ => false,
    }
}

/// How the provider writes a string into its plan, if not as it was written.
pub fn as_stored(type_name: &str, name: &str, written: &str) -> Option<String> {
    if name == "protocol" {
        let word = protocol(written).to_lowercase();
        return (type_name == "aws_security_group_rule")
            .then(|| if word == "all" { "-1".into() } else { word });
    }
    let Json::Object(mut members) = in_order(&Json::parse(written).ok()?) else { return None };
    if ["aws_iam_group_policy", "aws_iam_role_policy", "aws_iam_user_policy"].contains(&type_name) {
        sort::by_key(&mut members, |(name, _)| name != "Version");
    }
    Some(Json::Object(members).to_string())
}

fn protocol(written: &str) -> &str {
    match written {
        "-1" => "all",
        "1" => "icmp",
        "6" => "tcp",
        "17" => "udp",
        "58" => "icmpv6",
        name => name,
    }
}

fn rebuild(json: &Json, part: fn(&Json) -> Json, keeps: impl Fn(&str, &Json) -> bool) -> Json {
    match json {
        Json::Array(elements) => Json::Array(elements.iter().map(part).collect()),
        Json::Object(members) => {
            let members = members.iter().map(|(name, json)| (name, part(json)));
            Json::object(sort::into_map(members.filter(|(name, json)| keeps(name, json))))
        }
        _ => json.clone(),
    }
}

fn in_order(json: &Json) -> Json {
    rebuild(json, in_order, |_, _| true)
}

/// In IAM, order does not count, one value needs no list, and an account stands for its root.
fn as_policy(json: &Json) -> Json {
    match rebuild(json, as_policy, |name, json| !(name == "Sid" && is_empty(json))) {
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

/// ECS adds empty lists and defaults to a container, and sorts its variables.
fn without_container_defaults(json: &Json) -> Json {
    let is_default = |name: &str, value: &Json| match name {
        "essential" => *value == Json::Bool(true),
        "protocol" => value.as_str() == Some("tcp"),
        "cpu" => value.to_string() == "0",
        "hostPort" => value.to_string() == "0" || json.get("containerPort") == Some(value),
        _ => is_empty(value),
    };
    let mut json =
        rebuild(json, without_container_defaults, |name, value| !is_default(name, value));
    if let Json::Array(elements) = &mut json {
        sort::by_cached_key(elements, |element| element.get("name").map(Json::to_string));
    }
    json
}
