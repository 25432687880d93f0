//! Strings that AWS rewrites. These rules go by an attribute's name, so they apply only where no
//! measurement does, and a verdict that rests on one is assumed.

use sha1::{Digest, Sha1};

use super::policy_document::is_empty;
use crate::provider::spelling::{as_policy, in_order, rebuild, same_json};
use crate::value::Json;
use crate::{Message, message, sort};

/// Words in the names of attributes that hold JSON which AWS parses.
const JSON_WORDS: [&str; 8] =
    ["definition", "definitions", "document", "json", "pattern", "properties", "body", "policies"];

#[derive(Clone, Copy)]
pub enum Rule {
    Containers,
    Policy,
    Json,
    Protocol,
    UserDataHash,
    EngineVersion,
    DnsName,
    Space,
    Case,
}

impl Rule {
    pub fn of(type_name: &str, name: &str) -> Option<Self> {
        let has = |word| name.split('_').any(|part| part == word);
        Some(match (type_name, name) {
            (_, "container_definitions") => Self::Containers,
            _ if has("policy") || has("policies") => Self::Policy,
            _ if JSON_WORDS.into_iter().any(has) => Self::Json,
            (_, "protocol" | "ip_protocol") => Self::Protocol,
            ("aws_route53_record" | "aws_route53_zone", "name") => Self::DnsName,
            ("aws_key_pair", "public_key") => Self::Space,
            (_, "user_data") => Self::UserDataHash,
            (_, "engine_version") => Self::EngineVersion,
            (_, "engine" | "maintenance_window" | "preferred_maintenance_window") => Self::Case,
            _ => return None,
        })
    }

    pub fn equates(self, stored: &str, written: &str) -> bool {
        match self {
            Self::Containers => same_json(stored, written, without_container_defaults),
            Self::Policy => same_json(stored, written, as_policy),
            Self::Json => same_json(stored, written, in_order),
            Self::Protocol => protocol(stored).eq_ignore_ascii_case(protocol(written)),
            Self::UserDataHash => stored == format!("{:x}", Sha1::digest(written)),
            Self::EngineVersion => {
                stored.strip_prefix(written).is_some_and(|it| it.starts_with('.'))
            }
            Self::DnsName => {
                stored.trim_end_matches('.').eq_ignore_ascii_case(written.trim_end_matches('.'))
            }
            Self::Space => stored.trim() == written.trim(),
            Self::Case => stored.eq_ignore_ascii_case(written),
        }
    }

    pub fn assumption(self, name: &str) -> Message {
        match self {
            Self::Containers => message!("rule-containers", name = name),
            Self::Policy => message!("rule-policy", name = name),
            Self::Json => message!("rule-json", name = name),
            Self::Protocol => message!("rule-protocol", name = name),
            Self::UserDataHash => message!("rule-user-data-hash", name = name),
            Self::EngineVersion => message!("rule-engine-version", name = name),
            Self::DnsName | Self::Space | Self::Case => message!("rule-spelling", name = name),
        }
    }
}

/// How a new `aws_security_group_rule` shows its protocol.
pub fn protocol_as_stored(written: &str) -> &str {
    if protocol(written) == "all" { "-1" } else { protocol(written) }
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
