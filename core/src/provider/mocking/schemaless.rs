//! An object in a test, when Planground has no schema for its type.
//!
//! An attribute that is not written may be computed, null or a default. So it is not simulated,
//! where an ordinary plan calls it unknown: a test must not fail on that guess.

use super::{Mock, Stage};
use crate::addr::Path;
use crate::provider::Request;
use crate::provider::object::{Object, awaits_apply};
use crate::value::{Origin, Type, Value};

/// `made_up_id` is absent while computed attributes wait for the apply.
pub fn answer(
    mock: Option<&Mock>,
    request: &Request,
    stage: Stage,
    made_up_id: Option<Value>,
    object: &Value,
) -> Value {
    let given = mock.filter(|_| made_up_id.is_some()).map(|mock| &mock.values);
    let unknown_id = |origin| Value::unknown(Type::String, origin).not_null();
    let id = match (stage, made_up_id) {
        (_, None) => unknown_id(request.after_apply(Path::attribute("id"))),
        _ if mock.is_none() => unknown_id(request.not_simulated(Path::attribute("id"))),
        (Stage::Plan(Some(prior)), _) => prior.field("id").clone(),
        (_, Some(id)) => id,
    };
    let fields = given.into_iter().chain([object]).filter_map(Value::as_fields);
    let set = fields.flat_map(|fields| fields.iter()).filter(|(name, value)| {
        !(value.is_null()
            || matches!(stage, Stage::Apply) && &***name == "id" && awaits_apply(value))
    });
    let origin = request.not_simulated(Path::default());
    let set = set.map(|(name, value)| (name.clone(), reopened(value, &origin)));
    Value::object([("id".into(), id)].into_iter().chain(set)).opened(origin.clone())
}

/// Nested blocks are open objects too.
fn reopened(value: &Value, origin: &Origin) -> Value {
    let inside = match value.children() {
        [] => value.clone(),
        _ => value.map_children(|_, child| reopened(child, origin)),
    };
    if value.other_attributes().is_some() { inside.opened(origin.clone()) } else { inside }
}
