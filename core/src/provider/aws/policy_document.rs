//! `aws_iam_policy_document`, which the real provider also computes without asking AWS.

use std::collections::BTreeMap;

use crate::diag::Diagnostic;
use crate::provider::object::Object;
use crate::provider::quirks::Finding;
use crate::value::{Data, Json, Type, Value};
use crate::{message, sort};

/// The order in which the provider writes a statement's members.
const MEMBERS: [&str; 9] = [
    "Sid",
    "Effect",
    "Action",
    "NotAction",
    "Resource",
    "NotResource",
    "Principal",
    "NotPrincipal",
    "Condition",
];

#[derive(Default)]
struct Document {
    version: String,
    id: String,
    statements: Vec<Json>,
}

pub fn read(config: &Value) -> Result<Finding, Diagnostic> {
    if let Some(origin) = config.origin() {
        let unknown = |name| (name, Value::unknown(Type::String, origin.clone()));
        return Ok(Finding::exact(["id", "json", "minified_json"].map(unknown).into()));
    }
    let mut document = Document::default();
    for source in config.texts("source_policy_documents").filter(|text| !text.is_empty()) {
        document.merge(Document::parse(source)?, true)?;
    }
    let statements: Vec<_> = config.field("statement").children().iter().map(statement).collect();
    let mut own = Document::default();
    own.merge(Document { statements, ..Document::default() }, true)?;
    own.version = config.text("version").unwrap_or("2012-10-17").to_owned();
    own.id = config.text("policy_id").unwrap_or_default().to_owned();
    document.merge(own, false)?;
    for overriding in config.texts("override_policy_documents").filter(|text| !text.is_empty()) {
        document.merge(Document::parse(overriding)?, false)?;
    }
    let json = document.into_json();
    let text = json.pretty();
    Ok(Finding::exact(vec![
        ("id", checksum(&text).into()),
        ("json", text.into()),
        ("minified_json", json.to_string().into()),
    ]))
}

impl Document {
    fn parse(text: &str) -> Result<Self, Diagnostic> {
        let invalid = |reason| {
            Diagnostic::error(
                "Invalid policy document",
                message!("policy-not-json", reason = reason),
            )
        };
        let json = Json::parse(text).map_err(invalid)?;
        let text = |name| json.get(name).and_then(Json::as_str).unwrap_or_default().to_owned();
        let statements =
            json.get("Statement").map(elements).unwrap_or_default().iter().map(reread).collect();
        Ok(Self { version: text("Version"), id: text("Id"), statements })
    }

    /// A statement replaces an earlier one with the same `Sid`, unless that `must_differ`.
    fn merge(&mut self, other: Self, must_differ: bool) -> Result<(), Diagnostic> {
        self.version = other.version.max(std::mem::take(&mut self.version));
        if !other.id.is_empty() {
            self.id = other.id;
        }
        let sid = |statement: &Json| statement.get("Sid").and_then(Json::as_str).map(str::to_owned);
        let numbered = self.statements.iter().zip(0..);
        let mut positions =
            sort::into_map(numbered.filter_map(|(statement, at)| Some((sid(statement)?, at))));
        for statement in other.statements {
            let next = self.statements.len();
            let position =
                sid(&statement).map_or(next, |sid| *positions.entry(sid).or_insert(next));
            match self.statements.get_mut(position) {
                Some(_) if must_differ => {
                    return Err(Diagnostic::error(
                        "Duplicate Sid",
                        message!("policy-sid-repeated"),
                    ));
                }
                Some(earlier) => *earlier = statement,
                None => self.statements.push(statement),
            }
        }
        Ok(())
    }

    fn into_json(self) -> Json {
        let members = [
            ("Version", Json::String(self.version)),
            ("Id", Json::String(self.id)),
            ("Statement", Json::Array(self.statements)),
        ];
        Json::object(members.into_iter().filter(|(_, json)| !is_empty(json)))
    }
}

fn statement(block: &Value) -> Json {
    let listed = |name| one_or_many(descending(block, name));
    let members = [
        Json::from(block.text("sid").unwrap_or_default()),
        Json::from(block.text("effect").unwrap_or("Allow")),
        listed("actions"),
        listed("not_actions"),
        listed("resources"),
        listed("not_resources"),
        principals(block.field("principals").children()),
        principals(block.field("not_principals").children()),
        conditions(block.field("condition").children()),
    ];
    Json::object(MEMBERS.into_iter().zip(members).filter(|(_, json)| !is_empty(json)))
}

/// A statement of another document, as the provider writes it again.
fn reread(statement: &Json) -> Json {
    let member = |name: &'static str| {
        let json = statement.get(name).filter(|json| !is_empty(json))?;
        Some(match name {
            "Principal" | "NotPrincipal" => (name, tidied(json, true)),
            "Condition" => (name, tidied(json, false)),
            _ => (name, json.clone()),
        })
    };
    Json::object(MEMBERS.into_iter().filter_map(member))
}

fn tidied(json: &Json, sorts_values: bool) -> Json {
    match json {
        Json::Object(members) => {
            let members = members.iter().map(|(name, json)| (name, tidied(json, sorts_values)));
            Json::object(sort::into_map(members))
        }
        Json::Array(values) => {
            let text =
                |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let mut texts: Vec<_> = values.iter().map(text).collect();
            if sorts_values {
                sort::by(&mut texts, |a, b| b.cmp(a));
            }
            one_or_many(texts)
        }
        Json::Bool(truth) => Json::String(truth.to_string()),
        _ => json.clone(),
    }
}

/// The older plugin SDK goes through a set by the decimal digits of each member's checksum.
fn in_provider_order(members: &[Value]) -> Vec<&Value> {
    let mut members: Vec<_> = members.iter().collect();
    sort::by_cached_key(&mut members, |member| checksum(&hashed_form(member)));
    members
}

fn hashed_form(value: &Value) -> String {
    let joined = |parts: Vec<&Value>| parts.into_iter().map(hashed_form).collect::<String>();
    match value.data() {
        Data::Set(members) => format!("{{{}}};", joined(in_provider_order(members))),
        Data::List(elements) => format!("({});", joined(elements.iter().collect())),
        Data::Object(fields) => {
            fields.iter().map(|(name, part)| format!("{name}:{}", hashed_form(part))).collect()
        }
        _ => format!("{};", value.as_str().unwrap_or_default()),
    }
}

fn checksum(text: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum().to_string()
}

fn principals(blocks: &[Value]) -> Json {
    if let [only] = blocks
        && only.text("type") == Some("*")
        && only.texts("identifiers").eq(["*"])
    {
        return Json::from("*");
    }
    let mut by_type = BTreeMap::<_, Vec<_>>::new();
    for block in in_provider_order(blocks) {
        by_type
            .entry(block.text("type").unwrap_or_default())
            .or_default()
            .extend(descending(block, "identifiers"));
    }
    Json::object(by_type.into_iter().map(|(kind, identifiers)| (kind, one_or_many(identifiers))))
}

fn conditions(blocks: &[Value]) -> Json {
    let mut by_test = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for block in in_provider_order(blocks) {
        let [test, variable] =
            ["test", "variable"].map(|name| block.text(name).unwrap_or_default());
        by_test
            .entry(test)
            .or_default()
            .entry(variable)
            .or_default()
            .extend(block.texts("values").map(unescape));
    }
    let variables = |values: BTreeMap<&str, _>| {
        Json::object(values.into_iter().map(|(name, all)| (name, one_or_many(all))))
    };
    Json::object(by_test.into_iter().map(|(test, values)| (test, variables(values))))
}

fn descending(block: &Value, name: &str) -> Vec<String> {
    let mut texts: Vec<_> = block.texts(name).collect();
    sort::by(&mut texts, |a, b| b.cmp(a));
    texts.into_iter().map(unescape).collect()
}

/// `&{…}` is how a configuration writes a policy variable without interpolating it.
fn unescape(text: &str) -> String {
    text.replace("&{", "${")
}

fn one_or_many(texts: Vec<String>) -> Json {
    match <[String; 1]>::try_from(texts) {
        Ok([only]) => Json::String(only),
        Err(texts) => Json::Array(texts.into_iter().map(Json::String).collect()),
    }
}

fn elements(json: &Json) -> &[Json] {
    json.as_array().unwrap_or(std::slice::from_ref(json))
}

pub fn is_empty(json: &Json) -> bool {
    match json {
        Json::Null => true,
        Json::String(text) => text.is_empty(),
        Json::Array(elements) => elements.is_empty(),
        Json::Object(members) => members.is_empty(),
        Json::Bool(_) | Json::Number(_) => false,
    }
}
