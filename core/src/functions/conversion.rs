//! Functions that change a value's type or marks.

use super::call::converted;
use super::fault::{Blame, Result};
use super::signature::MarkRule::{Kept, OuterLasting};
use super::signature::Shape::{self, Any, Bool, List, Map, Number, Set, Text};
use super::signature::{Parameter, any};
use super::{Call, Function};
use crate::dialect::Difference;
use crate::message;
use crate::value::{Marks, Value};

const AS_IT_IS: &[Parameter] = &[any("value").or_null().or_unknown().marks(Kept)];

const fn conversion(name: &'static str, shape: Shape) -> Function {
    const VALUE: &[Parameter] = &[any("value").or_null().marks(OuterLasting)];
    Function::new(name, VALUE, shape, to_declared_type).inferring().nullable().constant_time()
}

pub const FUNCTIONS: &[Function] = &[
    conversion("tobool", Bool),
    conversion("tolist", List(&Any)),
    conversion("tomap", Map(&Any)),
    conversion("tonumber", Number),
    conversion("toset", Set(&Any)),
    conversion("tostring", Text),
    Function::new("ephemeralasnull", AS_IT_IS, Any, ephemeralasnull).nullable(),
    Function::new("issensitive", AS_IT_IS, Bool, issensitive).nullable().constant_time(),
    Function::new("nonsensitive", AS_IT_IS, Any, nonsensitive).nullable().constant_time(),
    Function::new("sensitive", AS_IT_IS, Any, |call| Ok(call[0].clone().marked(Marks::SENSITIVE)))
        .nullable()
        .constant_time(),
];

/// Names that old tutorials use. They only say what to write instead.
pub const RETIRED: &[Function] = &[
    retired("list", |_| Err(message!("function-retired", instead = "tolist([ … ])").into())),
    retired("map", |_| Err(message!("function-retired", instead = "tomap({ … })").into())),
];

const fn retired(name: &'static str, body: fn(&Call<'_>) -> Result<Value>) -> Function {
    Function::new(name, AS_IT_IS, Any, body).variadic()
}

fn to_declared_type(call: &Call) -> Result<Value> {
    let (value, ty) = (&call[0], call.function.returns.ty());
    if value.ty().keyword() != ty.keyword() {
        call.charge(value.children().len())?;
    }
    if !value.ty().converts_to(&ty) && (value.is_null() || !value.is_known()) {
        return Err(message!(
            "needs-convertible",
            found = value.ty().name(),
            wanted = ty.keyword()
        ))
        .blame(0);
    }
    if call.is_held_up { call.pending() } else { converted(value, &ty).blame(0) }
}

fn nonsensitive(call: &Call) -> Result<Value> {
    Ok(call[0].unmarked().marked(call[0].marks().without(Marks::SENSITIVE)))
}

fn issensitive(call: &Call) -> Result<Value> {
    let is_sensitive = call[0].marks().sensitive();
    match call.context.dialect.has(Difference::UnknownCanBeSensitive) {
        _ if call[0].is_known() => Ok(is_sensitive.into()),
        true if is_sensitive => Ok(true.into()),
        true => call.pending(),
        false => call.pending().map(Value::not_null),
    }
}

fn ephemeralasnull(call: &Call) -> Result<Value> {
    let drops_refinements = call.context.dialect.has(Difference::EphemeralAsNullForgets);
    Ok(call[0].transform(&mut |_, value| {
        let marks = value.marks();
        let blank = match value.as_unknown() {
            Some(unknown) if marks.ephemeral() || drops_refinements => {
                Value::unknown(unknown.ty.clone(), unknown.origin.clone())
            }
            None if marks.ephemeral() => Value::null(value.ty().clone()),
            _ => return None,
        };
        Some(blank.marked(marks.without(Marks::EPHEMERAL)))
    }))
}
