//! Functions of maps and objects.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::call::{converted, element_type, known_length, string_list};
use super::fault::{Blame, Result, needs_list, needs_map};
use super::signature::MarkRule::{Kept, Outer, OuterLasting};
use super::signature::Shape::{self, Any, List, Map, Text};
use super::signature::{any, of, string};
use super::{Call, Fault, Function};
use crate::dialect::Difference;
use crate::message;
use crate::value::{Type, Value};

const LISTS_BY_NAME: Shape = Map(&List(&Text));

pub const FUNCTIONS: &[Function] = &[
    Function::new("keys", &[any("map").or_unknown().marks(Outer)], Any, keys),
    Function::new(
        "lookup",
        &[
            any("map").marks(OuterLasting),
            string("key").marks(OuterLasting),
            any("default").or_null().or_unknown().marks(Kept),
        ],
        Any,
        lookup,
    )
    .variadic()
    .inferring()
    .nullable()
    .constant_time(),
    Function::new("merge", &[any("maps").or_null().marks(Outer)], Any, merge)
        .variadic()
        .inferring(),
    Function::new("transpose", &[of("map", LISTS_BY_NAME)], LISTS_BY_NAME, transpose),
    Function::new("values", &[any("map").marks(Outer)], Any, values).inferring(),
    Function::new(
        "zipmap",
        &[of("keys", List(&Text)).marks(Outer), any("values").marks(Outer)],
        Any,
        zipmap,
    )
    .inferring(),
];

fn keys(call: &Call) -> Result<Value> {
    match (call[0].ty(), call[0].as_fields()) {
        (Type::Object(object), _) => {
            Ok(Value::tuple(object.names().iter().cloned().map(Value::from)))
        }
        (Type::Map(_), Some(fields)) => Ok(string_list(fields.names().iter().cloned())),
        (Type::Map(_), None) => call.unknown(Type::list(Type::String)),
        (other, _) => Err(needs_map(other)).blame(0),
    }
}

fn values(call: &Call) -> Result<Value> {
    let map = &call[0];
    match map.ty() {
        Type::Object(object) if call.is_held_up => {
            call.unknown(Type::tuple(object.types().to_vec()))
        }
        Type::Object(_) => Ok(Value::tuple(map.children().to_vec())),
        Type::Map(_) if call.is_held_up => call.unknown(Type::list(element_type(map))),
        Type::Map(_) => Ok(Value::list(element_type(map), map.children().to_vec())),
        other => Err(needs_map(other).into()),
    }
}

fn lookup(call: &Call) -> Result<Value> {
    if call.arguments.len() > 3 {
        return Err(message!("takes-at-most", most = 3_usize).into());
    }
    let (map, key, default) = (&call[0], call.text(1), call.arguments.get(2));
    let missing = || message!("lookup-no-key", key = call.shown(key));
    match map.ty() {
        Type::Object(_) if !call[1].is_known() => call.unknown(Type::Dynamic),
        Type::Object(object) if call.is_held_up => {
            let ty = object.get(key).or(default.map(Value::ty));
            call.unknown(ty.ok_or_else(missing).blame(0)?.clone())
        }
        Type::Object(_) => {
            let found = map.get(key).cloned().or_else(|| map.absent_attribute(key));
            found.or(default.cloned()).ok_or_else(missing).blame(0)
        }
        Type::Map(element) => {
            let default =
                default.map(|default| converted(default, element)).transpose().blame(2)?;
            if call.is_held_up {
                return call.unknown((**element).clone());
            }
            Ok(map.get(key).cloned().or(default).ok_or_else(missing)?)
        }
        other => Err(needs_map(other)).blame(0),
    }
}

/// Arguments all of one type give that type; any others give an object.
fn merge(call: &Call) -> Result<Value> {
    let maps = &call.arguments;
    // The real tools check types only up to the first untyped argument, such as `null`.
    let mut typed = maps.iter().map(Value::ty).take_while(|ty| !ty.is_dynamic());
    if let Some(other) = typed.find(|ty| !ty.is_mapping()) {
        return Err(needs_map(other).into());
    }
    let shared = maps.first().map(Value::ty).filter(|ty| maps.iter().all(|map| map.ty() == *ty));
    if call.is_held_up {
        return call
            .unknown(shared.cloned().or_else(|| merged_type(maps)).unwrap_or(Type::Dynamic));
    }
    call.charge(maps.iter().map(|map| map.children().len()).sum())?;
    let mut entries = Vec::new();
    for map in maps.iter().filter(|map| !map.is_null()) {
        if map.ty().is_primitive() {
            return Err(needs_map(map.ty()).into());
        }
        for (key, value) in map.entries() {
            entries
                .push((key.as_string().ok_or_else(|| needs_map(map.ty()))?.clone(), value.clone()));
        }
    }
    match shared {
        Some(Type::Map(element)) => Ok(Value::map((**element).clone(), entries)),
        Some(Type::Object(object)) if entries.len() < object.names().len() => {
            Err(message!("merge-only-null-objects").into())
        }
        _ => Ok(Value::object(entries)),
    }
}

/// The type of the merged object, if all its attributes' names are known.
fn merged_type(maps: &[Value]) -> Option<Type> {
    let mut attributes: Vec<(Rc<str>, Type)> = Vec::new();
    for map in maps {
        match map.ty() {
            Type::Dynamic => return None,
            _ if map.is_null() => {}
            Type::Object(object) => {
                attributes.extend(object.iter().map(|(name, ty)| (name.clone(), ty.clone())));
            }
            _ => {
                let names = map.as_fields()?.names().iter();
                attributes.extend(names.map(|name| (name.clone(), element_type(map))));
            }
        }
    }
    Some(Type::object(attributes))
}

fn transpose(call: &Call) -> Result<Value> {
    if !call[0].is_wholly_known() {
        return call.pending();
    }
    let mut keys_by_item = BTreeMap::<&str, Vec<Value>>::new();
    for (key, list) in call[0].entries() {
        if list.is_null() || list.children().iter().any(Value::is_null) {
            let reason =
                message!("transpose-null", key = call.shown(key.as_str().unwrap_or_default()));
            let blames_argument = call.context.dialect.has(Difference::TransposeBlamesArgument);
            return Err(if blames_argument { Fault::Argument(0, reason) } else { reason.into() });
        }
        for item in list.children().iter().filter_map(Value::as_str) {
            keys_by_item.entry(item).or_default().push(key.clone());
        }
    }
    let entries = keys_by_item.into_iter().map(|(item, keys)| (item, string_list(keys)));
    Ok(Value::map(Type::list(Type::String), entries))
}

/// A list of values gives a map, and a tuple an object.
fn zipmap(call: &Call) -> Result<Value> {
    let (keys, values) = (call.items(0), &call[1]);
    match values.ty() {
        Type::List(_) if call.is_held_up || !call[0].is_wholly_known() => {
            return call.unknown(Type::map(element_type(values)));
        }
        Type::Tuple(_) if !call[0].is_wholly_known() => return call.unknown(Type::Dynamic),
        Type::List(_) | Type::Tuple(_) => {}
        other => return Err(needs_list(other).into()),
    }
    if let Some(count) = known_length(values).filter(|count| *count != keys.len()) {
        return Err(message!("keys-and-values-differ", keys = keys.len(), values = count).into());
    }
    if let Some(index) = keys.iter().position(Value::is_null) {
        return Err(message!("element-null", index = index).into());
    }
    let names = keys.iter().filter_map(Value::as_string).cloned();
    if call.is_held_up {
        return call.unknown(Type::object(names.zip(values.ty().parts().to_vec())));
    }
    let entries = names.zip(values.children().to_vec());
    let result = match values.ty() {
        Type::Tuple(_) => Value::object(entries),
        _ => Value::map(element_type(values), entries),
    };
    Ok(result.marked(call[0].deep_marks()))
}
