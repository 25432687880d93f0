//! What a simulated apply knows about its values that format 4 has no place for.
//!
//! It is kept in an extra member, which the real tools ignore:
//! `"planground": {"assumed": [["tags", "Zone"]], "not_simulated": [["ids", 0]]}`.

use std::collections::HashSet;

use crate::addr::{Path, PathStep, ResourceInstance};
use crate::value::{Cause, Json, Marks, Origin, Value};

pub const MEMBER: &str = "planground";
const ASSUMED: &str = "assumed";
const NOT_SIMULATED: &str = "not_simulated";

/// `None` for a value that the real tools could have written.
pub fn describe(value: &Value) -> Option<Json> {
    if value.is_wholly_known() && !value.deep_marks().assumed() {
        return None;
    }
    let (mut assumed, mut unknown) = (Vec::new(), Vec::new());
    value.walk(&mut |path, part| {
        assumed.extend(part.marks().assumed().then(|| write_path(path)));
        unknown.extend((!part.is_known()).then(|| write_path(path)));
        true
    });
    Some(Json::object([(ASSUMED, Json::Array(assumed)), (NOT_SIMULATED, Json::Array(unknown))]))
}

pub fn restore(value: Value, notes: Option<&Json>, instance: &ResourceInstance) -> Value {
    let cause = |path: &Path| Cause::Attribute { instance: instance.clone(), path: path.clone() };
    restore_with(value, notes, &cause)
}

pub fn restore_output(value: Value, notes: Option<&Json>, name: &str) -> Value {
    restore_with(value, notes, &|_| Cause::Variable(name.into()))
}

fn restore_with(value: Value, notes: Option<&Json>, cause: &dyn Fn(&Path) -> Cause) -> Value {
    let Some(notes) = notes else { return value };
    let listed = |name| notes.get(name).and_then(Json::as_array).unwrap_or_default();
    let unknown: HashSet<String> = listed(NOT_SIMULATED).iter().map(Json::to_string).collect();
    let value = value.transform(&mut |path, part| {
        let is_listed = part.is_null() && unknown.contains(&write_path(path).to_string());
        is_listed.then(|| Value::unknown(part.ty().clone(), Origin::not_simulated(cause(path))))
    });
    let assumed: Vec<_> =
        listed(ASSUMED).iter().map(|path| (read_path(path), Marks::ASSUMED)).collect();
    value.with_marked_paths(&assumed)
}

fn write_path(path: &Path) -> Json {
    let step = |step: &PathStep| match step {
        PathStep::Attribute(name) | PathStep::Key(name) => Json::from(&**name),
        PathStep::Index(index) => Json::Number((*index).into()),
    };
    Json::Array(path.0.iter().map(step).collect())
}

fn read_path(path: &Json) -> Path {
    let step = |step: &Json| match step {
        Json::Number(index) => index.to_usize().map(PathStep::Index),
        name => Some(PathStep::Attribute(name.as_str()?.into())),
    };
    Path(path.as_array().unwrap_or_default().iter().map_while(step).collect())
}
