//! Functions that look through values for one that fits.

use super::call::{converted, element_type};
use super::fault::{Result, needs_list, needs_sequence};
use super::members::Members;
use super::signature::MarkRule::Searched;
use super::signature::Shape::{Any, Bool, List, Number};
use super::signature::{any, of};
use super::{Call, Function};
use crate::message;
use crate::value::{Type, Value, may_be_alike, unify};

pub const FUNCTIONS: &[Function] = &[
    Function::new("alltrue", &[of("list", List(&Bool))], Bool, alltrue),
    Function::new("anytrue", &[of("list", List(&Bool))], Bool, anytrue),
    Function::new("coalesce", &[any("values").or_null().or_unknown()], Any, coalesce)
        .variadic()
        .constant_time(),
    Function::new("coalescelist", &[any("lists").or_null().or_unknown()], Any, coalescelist)
        .variadic()
        .constant_time(),
    Function::new("contains", &[any("list").marks(Searched), any("value")], Bool, contains),
    Function::new("index", &[any("list").marks(Searched), any("value")], Number, index),
    Function::new(
        "matchkeys",
        &[of("values", List(&Any)), of("keys", List(&Any)), of("searchset", List(&Any))],
        List(&Any),
        matchkeys,
    )
    .inferring(),
];

/// Stops at the first unknown, even if a `false` follows.
fn alltrue(call: &Call) -> Result<Value> {
    match call.items(0).iter().find(|item| item.as_bool() != Some(true)) {
        Some(item) if !item.is_known() => call.pending(),
        other => Ok(other.is_none().into()),
    }
}

fn anytrue(call: &Call) -> Result<Value> {
    let found = call.items(0).iter().any(|item| item.as_bool() == Some(true));
    if found || call[0].is_wholly_known() { Ok(found.into()) } else { call.pending() }
}

fn coalesce(call: &Call) -> Result<Value> {
    if call.arguments.is_empty() {
        return Err(message!("needs-arguments", least = 1_usize).into());
    }
    let types: Vec<Type> = call.arguments.iter().map(|value| value.ty().clone()).collect();
    let is_open = may_be_alike(&call.arguments.iter().collect::<Vec<_>>());
    let ty = if is_open { Some(Type::Dynamic) } else { unify(&types) };
    let ty = ty.ok_or(message!("arguments-no-common-type"))?;
    for value in &call.arguments {
        // The real tools take an argument that does not convert for a null.
        let Ok(value) = value.convert(&ty) else { continue };
        if let Some(unknown) = value.as_unknown() {
            return Ok(Value::unknown(ty, unknown.origin.clone()));
        }
        if !(value.is_null() || ty == Type::String && value.as_str() == Some("")) {
            return Ok(value);
        }
    }
    Err(message!("coalesce-nothing").into())
}

fn coalescelist(call: &Call) -> Result<Value> {
    let mut known = call.arguments.iter().take_while(|list| list.is_known());
    if let Some(other) = known.find(|list| !matches!(list.ty(), Type::List(_) | Type::Tuple(_))) {
        return Err(needs_list(other.ty()).into());
    }
    match call.arguments.iter().find(|list| !list.is_known() || !list.children().is_empty()) {
        Some(list) if list.is_known() => Ok(list.clone()),
        Some(_) => call.unknown(Type::Dynamic),
        None => Err(message!("coalesce-nothing").into()),
    }
}

fn contains(call: &Call) -> Result<Value> {
    call[0].as_items().ok_or_else(|| needs_sequence(call[0].ty()))?;
    match search(call)? {
        Found { equal: None, undecided: Some(_) } => call.pending(),
        Found { equal, .. } => Ok(equal.is_some().into()),
    }
}

/// The positions of the first element that is known to equal a value, and of the first that may.
struct Found {
    equal: Option<usize>,
    undecided: Option<usize>,
}

/// Looks for the second argument in the first.
fn search(call: &Call) -> Result<Found> {
    const COMPARISONS_PER_STEP: usize = 8;
    let (list, items, wanted) = (&call[0], call.items(0), &call[1]);
    let (mut compared, mut size) = (0, 0);
    let mut first = |positions: &mut dyn Iterator<Item = usize>, verdict: Option<bool>| {
        let mut candidates = positions.filter_map(|at| Some((at, items.get(at)?)));
        let found = candidates.find(|(_, item)| {
            (compared, size) = (compared + 1, size + item.size());
            item.equality(wanted) == verdict
        });
        found.map(|(at, _)| at)
    };
    let all = || 0..items.len();
    let found = if !wanted.is_wholly_known() {
        Found { equal: None, undecided: first(&mut all(), None) }
    } else if let Some(positions) = call.positions_in(list)? {
        let equal = first(&mut positions.like(wanted), Some(true));
        Found { equal, undecided: first(&mut positions.doubtful.iter().copied(), None) }
    } else {
        let equal = first(&mut all(), Some(true));
        let undecided = (!list.is_wholly_known()).then(|| first(&mut all(), None));
        Found { equal, undecided: undecided.flatten() }
    };
    call.charge(compared / COMPARISONS_PER_STEP)?;
    call.charge_reading(size).map(|()| found)
}

/// The first position at which `items` is not known to differ from `wanted`, and whether it is
/// known to be equal there.
fn first_candidate(items: &[Value], wanted: &Value) -> Option<(usize, bool)> {
    let verdicts = items.iter().map(|item| item.equals(wanted).as_bool());
    let (position, verdict) = verdicts.enumerate().find(|(_, verdict)| *verdict != Some(false))?;
    Some((position, verdict.is_some()))
}

fn index(call: &Call) -> Result<Value> {
    if !matches!(call[0].ty(), Type::List(_) | Type::Tuple(_)) {
        return Err(needs_list(call[0].ty()).into());
    }
    match search(call)? {
        Found { equal: Some(at), undecided } if undecided.is_none_or(|it| at < it) => Ok(at.into()),
        Found { undecided: Some(_), .. } => call.pending(),
        Found { .. } => Err(message!("index-not-found").into()),
    }
}

fn matchkeys(call: &Call) -> Result<Value> {
    let key_type = unify(&[call[1].ty().clone(), call[2].ty().clone()]);
    let key_type = key_type.ok_or(message!("arguments-no-common-type"))?;
    let values = call.items(0);
    if call.is_held_up {
        return call.unknown(call[0].ty().clone());
    }
    if values.len() != call.items(1).len() {
        let keys = call.items(1).len();
        return Err(message!("keys-and-values-differ", keys = keys, values = values.len()).into());
    }
    let (keys, wanted) = (converted(&call[1], &key_type)?, converted(&call[2], &key_type)?);
    let nothing = Ok(Value::list(element_type(&call[0]), []));
    if wanted.children().is_empty() {
        return nothing;
    }
    if !(call[0].is_wholly_known() && keys.is_wholly_known()) {
        return call.unknown(call[0].ty().clone());
    }
    if !wanted.is_wholly_known() {
        call.charge(values.len().saturating_mul(wanted.children().len()))?;
        // The real tools answer with an empty list as soon as one comparison is unknown.
        let in_doubt = |key| matches!(first_candidate(wanted.children(), key), Some((_, false)));
        if keys.children().iter().any(in_doubt) {
            return nothing;
        }
    }
    let wanted = Members::of(wanted.children());
    let matches = keys.children().iter().zip(values).filter(|(key, _)| wanted.contains(key));
    Ok(Value::list(element_type(&call[0]), matches.map(|(_, value)| value.clone())))
}
