//! The `change` of a resource instance or output: two values, and masks that mark places in them.

use planground_answers::json::{self, Change};

use crate::addr::{Path, PathStep};
use crate::plan::{Action, Importing, OutputChange, ResourceChange};
use crate::value::{Json, Origin, Value};

const NO: Json = Json::Bool(false);

pub fn resource<V: From<String>>(change: &ResourceChange) -> Change<V> {
    let null = Value::NULL;
    let sides = [&change.before, &change.after].map(|side| side.as_ref().unwrap_or(&null));
    let secrets = sides.map(sensitive_mask);
    let paths = &change.replace_paths;
    Change {
        replace_paths: (!paths.is_empty()).then(|| paths.iter().map(path).collect()),
        importing: change.importing.as_ref().map(|importing| match importing {
            Importing::Id(id) => json::Importing::Id(id.to_string()),
            Importing::Identity(identity) => json::Importing::Identity(held(identity.to_json())),
        }),
        ..values(change.action, sides, secrets, Json::Object(Vec::new()))
    }
}

/// As in the real tools, an output that is sensitive on one side is so on both.
pub fn output<V: From<String>>(change: &OutputChange) -> Change<V> {
    let sensitive = (change.before.deep_marks() | change.after.deep_marks()).sensitive();
    values(change.action, [&change.before, &change.after], [sensitive; 2].map(Json::Bool), NO)
}

/// An ephemeral resource's values are in no plan.
pub fn opening<V: From<String>>() -> Change<V> {
    let blank = values(Action::NoOp, [&Value::NULL; 2], [NO; 2], Json::Object(Vec::new()));
    Change { actions: &[json::Action::Open], ..blank }
}

pub fn held<V: From<String>>(json: Json) -> V {
    json.to_string().into()
}

fn values<V: From<String>>(
    action: Action,
    [before, after]: [&Value; 2],
    [before_sensitive, after_sensitive]: [Json; 2],
    all_known: Json,
) -> Change<V> {
    let unknown =
        if after.is_wholly_known() { all_known } else { mask(after, &|part| !part.is_known()) };
    let not_simulated = holds_not_simulated(after).then(|| mask(after, &is_not_simulated));
    let assumed = after.deep_marks().assumed().then(|| mask(after, &|part| part.marks().assumed()));
    Change {
        actions: actions(action),
        before: held(known_parts(before)),
        after: after.is_known().then(|| held(known_parts(after))),
        after_unknown: held(unknown),
        after_not_simulated: not_simulated.map(held),
        after_assumed: assumed.map(held),
        before_sensitive: held(before_sensitive),
        after_sensitive: held(after_sensitive),
        replace_paths: None,
        importing: None,
    }
}

fn actions(action: Action) -> &'static [json::Action] {
    use json::Action::*;
    match action {
        Action::NoOp => &[NoOp],
        Action::Create => &[Create],
        Action::Read => &[Read],
        Action::Update => &[Update],
        Action::DeleteThenCreate => &[Delete, Create],
        Action::CreateThenDelete => &[Create, Delete],
        Action::Delete => &[Delete],
        Action::Forget => &[Forget],
    }
}

/// An unknown field is left out, and an unknown element is null.
pub fn known_parts(value: &Value) -> Json {
    if let Some(fields) = value.as_fields() {
        let known = fields.iter().filter(|(_, field)| field.is_known());
        Json::object(known.map(|(name, field)| (&**name, known_parts(field))))
    } else if let Some(items) = value.as_items() {
        Json::Array(items.iter().map(known_parts).collect())
    } else {
        value.to_json()
    }
}

pub fn sensitive_mask(value: &Value) -> Json {
    mask(value, &|part| part.marks().sensitive())
}

/// The value's structure, with `true` where `test` holds. A field that would be `false` is left out.
fn mask(value: &Value, test: &dyn Fn(&Value) -> bool) -> Json {
    if test(value) {
        Json::Bool(true)
    } else if let Some(fields) = value.as_fields() {
        let masks = fields.iter().map(|(name, field)| (&**name, mask(field, test)));
        Json::object(masks.filter(|(_, mask)| *mask != NO))
    } else if !value.is_null() && value.ty().is_mapping() {
        Json::Object(Vec::new())
    } else if !value.is_null() && value.ty().is_sequence() {
        Json::Array(value.children().iter().map(|item| mask(item, test)).collect())
    } else {
        NO
    }
}

fn is_not_simulated(value: &Value) -> bool {
    value.as_unknown().is_some_and(|unknown| matches!(unknown.origin, Origin::NotSimulated(_)))
}

fn holds_not_simulated(value: &Value) -> bool {
    !value.is_wholly_known()
        && (is_not_simulated(value) || value.children().iter().any(holds_not_simulated))
}

fn path(path: &Path) -> Vec<json::Key> {
    let steps = path.0.iter().map(|step| match step {
        PathStep::Attribute(name) | PathStep::Key(name) => json::Key::Name(name.to_string()),
        PathStep::Index(index) => json::Key::Index(*index),
    });
    steps.collect()
}
