//! The `change` of a resource instance or output: two values, and masks that mark places in them.

use super::{number, object, text};
use crate::addr::{Path, PathStep};
use crate::plan::{Action, Importing, OutputChange, ResourceChange};
use crate::value::{Json, Origin, Value};

const NO: Json = Json::Bool(false);

pub fn resource(change: &ResourceChange) -> Json {
    let null = Value::NULL;
    let [before, after] =
        [&change.before, &change.after].map(|side| side.as_ref().unwrap_or(&null));
    let secrets = |side| mask(side, &|part| part.marks().sensitive());
    let paths = Json::Array(change.replace_paths.iter().map(path).collect());
    let importing = change.importing.as_ref().map(|importing| match importing {
        Importing::Id(id) => Json::object([("id", text(id))]),
        Importing::Identity(identity) => Json::object([("identity", identity.to_json())]),
    });
    object(values(change.action, before, after, Json::Object(Vec::new())).into_iter().chain([
        ("before_sensitive", Some(secrets(before))),
        ("after_sensitive", Some(secrets(after))),
        ("replace_paths", (!change.replace_paths.is_empty()).then_some(paths)),
        ("importing", importing),
    ]))
}

/// As in the real tools, an output that is sensitive on one side is so on both.
pub fn output(change: &OutputChange) -> Json {
    let sensitive =
        Json::Bool((change.before.deep_marks() | change.after.deep_marks()).sensitive());
    object(values(change.action, &change.before, &change.after, NO).into_iter().chain([
        ("before_sensitive", Some(sensitive.clone())),
        ("after_sensitive", Some(sensitive)),
    ]))
}

fn values(
    action: Action,
    before: &Value,
    after: &Value,
    all_known: Json,
) -> [(&'static str, Option<Json>); 6] {
    let unknown =
        if after.is_wholly_known() { all_known } else { mask(after, &|part| !part.is_known()) };
    let not_simulated = holds_not_simulated(after).then(|| mask(after, &is_not_simulated));
    let assumed = after.deep_marks().assumed().then(|| mask(after, &|part| part.marks().assumed()));
    [
        ("actions", Some(Json::Array(actions(action).iter().map(text).collect()))),
        ("before", Some(known_parts(before))),
        ("after", after.is_known().then(|| known_parts(after))),
        ("after_unknown", Some(unknown)),
        ("after_not_simulated", not_simulated),
        ("after_assumed", assumed),
    ]
}

fn actions(action: Action) -> &'static [&'static str] {
    match action {
        Action::NoOp => &["no-op"],
        Action::Create => &["create"],
        Action::Read => &["read"],
        Action::Update => &["update"],
        Action::DeleteThenCreate => &["delete", "create"],
        Action::CreateThenDelete => &["create", "delete"],
        Action::Delete => &["delete"],
        Action::Forget => &["forget"],
    }
}

/// An unknown field is left out, and an unknown element is null.
fn known_parts(value: &Value) -> Json {
    if let Some(fields) = value.as_fields() {
        let known = fields.iter().filter(|(_, field)| field.is_known());
        Json::object(known.map(|(name, field)| (&**name, known_parts(field))))
    } else if let Some(items) = value.as_items() {
        Json::Array(items.iter().map(known_parts).collect())
    } else {
        value.to_json()
    }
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

fn path(path: &Path) -> Json {
    let steps = path.0.iter().map(|step| match step {
        PathStep::Attribute(name) | PathStep::Key(name) => text(name),
        PathStep::Index(index) => number(*index),
    });
    Json::Array(steps.collect())
}
