//! Functions of sets.

use super::call::{converted, element_type, known_length};
use super::fault::{Blame, Result, needs_sequence};
use super::members::Members;
use super::signature::MarkRule::{Outer, Searched};
use super::signature::Shape::{Any, Set};
use super::signature::{Parameter, any, of};
use super::{Call, Function, LONG_LIST};
use crate::value::{Refinement, Type, Value, unify};
use crate::{message, sort};

const fn set(name: &'static str) -> Parameter {
    of(name, Set(&Any))
}

const fn sifted(name: &'static str) -> Parameter {
    set(name).marks(Searched)
}

pub const FUNCTIONS: &[Function] = &[
    Function::new("setintersection", &[sifted("first"), sifted("others")], Set(&Any), |call| {
        sift(call, true)
    })
    .variadic()
    .inferring(),
    Function::new("setproduct", &[any("sets").or_unknown().marks(Outer)], Any, setproduct)
        .variadic(),
    Function::new("setsubtract", &[sifted("set"), sifted("removed")], Set(&Any), |call| {
        sift(call, false)
    })
    .inferring(),
    Function::new("setunion", &[set("first"), set("others")], Set(&Any), setunion)
        .variadic()
        .inferring(),
];

/// The type that the members of all arguments share. An untyped empty set has no say.
fn member_type(call: &Call) -> Result<Type> {
    let has_say = |set: &&Value| known_length(set) != Some(0) || !element_type(set).is_dynamic();
    let types: Vec<Type> = call.arguments.iter().filter(has_say).map(element_type).collect();
    if types.is_empty() {
        return Ok(Type::Dynamic);
    }
    Ok(unify(&types).ok_or(message!("arguments-no-common-type"))?)
}

fn as_sets_of(call: &Call, member: &Type) -> Result<Vec<Value>> {
    let ty = Type::set(member.clone());
    let sets = call.arguments.iter().enumerate().map(|(at, set)| converted(set, &ty).blame(at));
    let sets = sets.collect::<Result<Vec<_>>>()?;
    // Untyped members, as in `[null]`, can leave the type open and the sets unlike each other.
    if sets.iter().any(|set| set.ty() != sets[0].ty()) {
        return Err(message!("arguments-no-common-type").into());
    }
    Ok(sets)
}

fn setunion(call: &Call) -> Result<Value> {
    let member = member_type(call)?;
    if call.is_held_up {
        return call.unknown(Type::set(member));
    }
    let sets = as_sets_of(call, &member)?;
    Ok(Value::set(member, sets.iter().flat_map(Value::children).cloned()))
}

/// Keeps the members of the first set that all others have, or that none has.
fn sift(call: &Call, keep_shared: bool) -> Result<Value> {
    let member = member_type(call)?;
    if !call.arguments.iter().all(Value::is_wholly_known) {
        return call.unknown(Type::set(member));
    }
    let mut sets = as_sets_of(call, &member)?;
    for (set, _) in sets.iter().zip(&call.arguments).filter(|(it, given)| !it.is_identical(given)) {
        call.charge(set.children().len())?;
    }
    // A few members are then looked up in a long set, whichever of the two was written first.
    if keep_shared && sets[0].children().len() >= LONG_LIST {
        sort::by_key(&mut sets, |set| set.children().len());
    }
    let mut kept: Vec<&Value> = sets[0].children().iter().collect();
    for other in &sets[1..] {
        call.charge_reading(sets[0].size())?;
        let members = other.children();
        if let Some(positions) = call.positions_in(other)? {
            let has = |item: &Value| positions.like(item).any(|at| members.get(at) == Some(item));
            kept.retain(|item| has(item) == keep_shared);
        } else {
            call.charge_reading(other.size())?;
            let members = Members::of(members);
            kept.retain(|item| members.contains(item) == keep_shared);
        }
    }
    Ok(Value::set(member, kept.into_iter().cloned()))
}

/// A set if any factor is one; otherwise a list.
fn setproduct(call: &Call) -> Result<Value> {
    let factors = &call.arguments;
    if factors.len() < 2 {
        return Err(message!("needs-arguments", least = 2_usize).into());
    }
    let types = factors.iter().enumerate().map(|(at, factor)| factor_type(factor.ty()).blame(at));
    let row_type = Type::tuple(types.collect::<Result<Vec<_>>>()?);
    let is_set = factors.iter().any(|factor| matches!(factor.ty(), Type::Set(_)));
    if factors.iter().any(|factor| !factor.is_known() || known_length(factor).is_none()) {
        let ty = if is_set { Type::set(row_type) } else { Type::list(row_type) };
        let bounded = |most: usize| Refinement::length(most.min(1), Some(most));
        return call.refined(ty, most_rows(factors).map(bounded).unwrap_or_default());
    }
    let count =
        factors.iter().fold(1, |count, factor| factor.children().len().saturating_mul(count));
    call.allow_values(count.saturating_mul(factors.len() + 2))?;
    let mut columns = Vec::new();
    for (factor, ty) in factors.iter().zip(row_type.parts()) {
        let column = factor.children().iter().map(|item| converted(item, ty));
        columns.push(column.collect::<Result<Vec<_>>>()?);
    }
    let rows: Vec<Value> = (0..count).map(|number| row(&columns, number)).collect();
    // A set writes out each member to order it, so the size must be checked first.
    let list = Value::list(row_type.clone(), rows);
    list.check_limits()?;
    Ok(if is_set { Value::set(row_type, list.children().to_vec()) } else { list })
}

/// Reads `number` as digits, one for each column; the last column changes fastest.
fn row(columns: &[Vec<Value>], mut number: usize) -> Value {
    let mut row = Vec::with_capacity(columns.len());
    for column in columns.iter().rev() {
        row.push(column[number % column.len()].clone());
        number /= column.len();
    }
    row.reverse();
    Value::tuple(row)
}

fn factor_type(ty: &Type) -> Result<Type> {
    match ty {
        Type::List(element) | Type::Set(element) => Ok((**element).clone()),
        Type::Tuple(types) if types.is_empty() => Ok(Type::Dynamic),
        Type::Tuple(types) => Ok(unify(types).ok_or(message!("elements-no-common-type"))?),
        other => Err(needs_sequence(other).into()),
    }
}

/// An upper bound on the product's length. The real tools keep only a small one.
fn most_rows(factors: &[Value]) -> Option<usize> {
    factors.iter().try_fold(1, |rows, factor| {
        let most = known_length(factor).or_else(|| factor.as_unknown()?.refinement.max_length);
        Some(rows * most.filter(|most| *most <= 1024)?).filter(|rows| *rows <= 2048)
    })
}
