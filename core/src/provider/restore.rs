//! Fits an object from a state file to its schema.

use super::request::not_simulated;
use crate::addr::{Path, ResourceInstance};
use crate::schema::{Block, Member};
use crate::value::{Marks, Type, Value};

/// Unless `is_typed`, the file did not say whether an array was a list, a set or a tuple.
pub fn fit(schema: &Block, address: &ResourceInstance, stored: &Value, is_typed: bool) -> Value {
    schema.object(|member| {
        let fitted = fit_member(member, stored).unwrap_or_else(|| {
            let path = Path::attribute(member.name.clone());
            Value::unknown(member.ty.clone(), not_simulated(address, path))
        });
        let is_guess =
            !is_typed && member.ty.is_dynamic() && !fitted.is_null() && !fitted.ty().is_primitive();
        fitted.marked(if is_guess { Marks::ASSUMED } else { Marks::NONE })
    })
}

/// `None` if the member had another shape in the release that wrote the state.
fn fit_member(member: &Member, object: &Value) -> Option<Value> {
    let Some(stored) = object.get(&member.name) else {
        return Some(member.facts.default.clone().unwrap_or_else(|| member.absent()));
    };
    let Some(nested) = member.nested().filter(|_| stored.is_known()) else {
        return convert_loosely(stored, &member.ty);
    };
    if stored.is_null() {
        return Some(member.absent());
    }
    let mut objects = Vec::new();
    for (position, object) in nested.objects(stored).iter().enumerate() {
        let mut fits = object.as_fields().is_some();
        let fitted = nested.block.object(|inner| {
            fit_member(inner, object).unwrap_or_else(|| {
                fits = false;
                Value::NULL
            })
        });
        let key = stored.as_fields().and_then(|fields| fields.names().get(position));
        objects.push((key.unwrap_or(&member.name).clone(), fits.then_some(fitted)?));
    }
    Some(nested.collect(objects).marked(stored.marks()))
}

/// Converts a value whose objects may lack attributes.
pub fn convert_loosely(value: &Value, ty: &Type) -> Option<Value> {
    value.convert(ty).or_else(|_| value.convert(&all_optional(ty))).ok()
}

fn all_optional(ty: &Type) -> Type {
    match ty {
        Type::Object(object) => Type::object_with_optional(
            object.iter().map(|(name, ty)| (name.clone(), all_optional(ty))),
            object.names().iter().cloned(),
        ),
        _ => ty.with_parts(ty.parts().iter().map(all_optional)),
    }
}
