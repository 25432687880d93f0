//! Reads a schema from JSON: our own data, or the output of `terraform providers schema -json`.

use std::collections::HashMap;
use std::rc::Rc;

use super::{
    Block, Choices, Condition, Effect, Facts, Member, Nested, Nesting, Rules, Shape, Trial,
};
use crate::value::{Json, Type, Value};

/// Finds the text of a block that is stored once and referred to by a key.
type SharedText<'a> = &'a dyn Fn(&str) -> Option<&'a str>;

pub struct Reader<'a> {
    shared_text: SharedText<'a>,
    shared: HashMap<String, Member>,
}

impl<'a> Reader<'a> {
    pub fn new(shared_text: SharedText<'a>) -> Self {
        Self { shared_text, shared: HashMap::new() }
    }

    /// `None` if the JSON does not describe a block.
    pub fn block(&mut self, json: &Json) -> Option<Block> {
        let version = match json.get("version") {
            Some(Json::Number(version)) => version.to_usize()?,
            _ => 0,
        };
        let json = json.get("block").unwrap_or(json);
        json.as_object()?;
        let mut members = Vec::new();
        for (name, attribute) in entries(json.get("attributes")) {
            members.push(self.attribute(name, attribute)?);
        }
        for (name, block) in entries(either(json, "blocks", "block_types")) {
            members.push(Member { name: name.as_str().into(), ..self.block_member(block)? });
        }
        Some(Block { version, is_deprecated: flag(json, "deprecated"), ..Block::new(members) })
    }

    fn attribute(&mut self, name: &str, json: &Json) -> Option<Member> {
        let Some(nested) = either(json, "nested", "nested_type") else {
            return Some(member(name, Type::from_json(json.get("type")?)?, json));
        };
        let nested = self.nested(nested)?;
        let ty = nested.nesting.around(nested.block.ty().clone());
        Some(Member { shape: Shape::NestedAttribute(nested), ..member(name, ty, json) })
    }

    fn block_member(&mut self, json: &Json) -> Option<Member> {
        let Some(key) = json.as_str() else {
            let nested = self.nested(json)?;
            let ty = nested.nesting.around(nested.block.ty().clone());
            return Some(Member { shape: Shape::Block(nested), ..member("", ty, json) });
        };
        if !self.shared.contains_key(key) {
            let read = self.block_member(&Json::parse((self.shared_text)(key)?).ok()?)?;
            self.shared.insert(key.to_owned(), read);
        }
        self.shared.get(key).cloned()
    }

    fn nested(&mut self, json: &Json) -> Option<Nested> {
        let nesting = match either(json, "nesting", "nesting_mode")?.as_str()? {
            "single" => Nesting::Single,
            "group" => Nesting::Group,
            "list" => Nesting::List,
            "set" => Nesting::Set,
            "map" => Nesting::Map,
            _ => return None,
        };
        let count = |ours, theirs| match either(json, ours, theirs)? {
            Json::Number(number) => number.to_usize().filter(|count| *count > 0),
            _ => None,
        };
        Some(Nested {
            nesting,
            min: count("min", "min_items").unwrap_or(0),
            max: count("max", "max_items"),
            block: Rc::new(self.block(json)?),
        })
    }
}

fn member(name: &str, ty: Type, json: &Json) -> Member {
    Member {
        required: flag(json, "required"),
        optional: flag(json, "optional"),
        computed: flag(json, "computed"),
        sensitive: flag(json, "sensitive"),
        deprecated: flag(json, "deprecated"),
        write_only: flag(json, "write_only"),
        facts: facts(json, &ty),
        ..Member::new(name, ty)
    }
}

fn facts(json: &Json, ty: &Type) -> Facts {
    let value = |json: Option<&Json>| Value::from_json(json?, ty).ok();
    let trial = |json: &Json| {
        let (from, to) = (value(json.get("from"))?, value(json.get("to"))?);
        Some(Trial { from, to, effect: effect(json, "verdict")? })
    };
    let elements = |name| json.get(name).and_then(Json::as_array).unwrap_or_default().iter();
    Facts {
        on_change: effect(json, "on_change"),
        on_add: effect(json, "on_add"),
        on_remove: effect(json, "on_remove"),
        on_grow: effect(json, "on_grow"),
        on_shrink: effect(json, "on_shrink"),
        when: elements("when").filter_map(condition).collect(),
        reported_as: texts(json, "reported_as"),
        trials: elements("depends_on_value").filter_map(trial).collect(),
        replaced_whole: flag(json, "replaced_whole"),
        default: value(json.get("default")),
        default_from_provider: flag(json, "default_from_provider"),
        null_on_create: json.get("on_create").and_then(Json::as_str) == Some("null"),
        unknown_when_absent: flag(json, "unknown_when_absent"),
        unknown_when_changed: texts(json, "unknown_when_changed"),
        unknown_on_update: flag(json, "unknown_on_update"),
        ignored: flag(json, "ignored"),
        ignores: texts(json, "ignores"),
        heeds: texts(json, "heeds"),
        stored_as: texts(json, "stored_as"),
        template: json.get("template").and_then(Json::as_str).map(Rc::from),
        rules: rules(json).map(Rc::new),
    }
}

fn condition(json: &Json) -> Option<Condition> {
    Some(Condition {
        argument: json.get("argument")?.as_str()?.into(),
        is: match json.get("is")? {
            Json::Bool(truth) => Value::bool(*truth),
            other => Value::string(other.as_str()?),
        },
        on_add: effect(json, "on_add"),
        on_change: effect(json, "on_change"),
        on_remove: effect(json, "on_remove"),
        on_grow: effect(json, "on_grow"),
        on_shrink: effect(json, "on_shrink"),
        unknown_when_changed: texts(json, "unknown_when_changed"),
    })
}

fn rules(json: &Json) -> Option<Rules> {
    let choices = json.get("refusal").and_then(Json::as_str).map(|title| Choices {
        values: texts(json, "one_of"),
        any_case: flag(json, "any_case"),
        title: title.into(),
    });
    let lists = ["conflicts_with", "required_with", "exactly_one_of", "at_least_one_of"]
        .map(|name| texts(json, name));
    let has_any = choices.is_some() || lists.iter().any(|keys| !keys.is_empty());
    let [conflicts_with, required_with, exactly_one_of, at_least_one_of] = lists;
    has_any.then_some(Rules {
        choices,
        conflicts_with,
        required_with,
        exactly_one_of,
        at_least_one_of,
    })
}

fn texts(json: &Json, name: &str) -> Vec<Rc<str>> {
    let elements = json.get(name).and_then(Json::as_array).unwrap_or_default();
    elements.iter().filter_map(Json::as_str).map(Rc::from).collect()
}

fn effect(json: &Json, name: &str) -> Option<Effect> {
    match json.get(name)?.as_str()? {
        "update" => Some(Effect::Update),
        "replace" => Some(Effect::Replace),
        _ => None,
    }
}

fn flag(json: &Json, name: &str) -> bool {
    matches!(json.get(name), Some(Json::Bool(true)))
}

fn either<'a>(json: &'a Json, ours: &str, theirs: &str) -> Option<&'a Json> {
    json.get(ours).or_else(|| json.get(theirs))
}

fn entries(json: Option<&Json>) -> &[(String, Json)] {
    json.and_then(Json::as_object).unwrap_or_default()
}
