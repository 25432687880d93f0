//! Functions that cut, join and reorder lists.

use super::call::{converted, element_type, known_length, string_list};
use super::fault::{Blame, Result, needs_list, needs_sequence};
use super::members::Members;
use super::signature::MarkRule::Outer;
use super::signature::Shape::{Any, List, Number, Text};
use super::signature::{any, number, of};
use super::text::grapheme_count;
use super::{Call, Function};
use crate::value::{Bound, Marks, Refinement, Type, Value, unify};
use crate::{message, sort};

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "chunklist",
        &[of("list", List(&Any)).marks(Outer), number("size").marks(Outer)],
        List(&List(&Any)),
        chunklist,
    )
    .inferring(),
    Function::new("compact", &[of("list", List(&Text))], List(&Text), compact),
    Function::new("concat", &[any("lists").marks(Outer)], Any, concat).variadic().inferring(),
    Function::new("distinct", &[of("list", List(&Any))], List(&Any), distinct).inferring(),
    Function::new("element", &[any("list").marks(Outer), number("index")], Any, element)
        .inferring()
        .nullable()
        .constant_time(),
    Function::new("flatten", &[any("list").marks(Outer)], Any, flatten),
    Function::new("length", &[any("value").or_unknown().or_untyped().marks(Outer)], Number, length)
        .constant_time(),
    Function::new("one", &[any("list")], Any, one).inferring().nullable().constant_time(),
    Function::new("reverse", &[any("list").marks(Outer)], Any, reverse).inferring(),
    Function::new(
        "slice",
        &[any("list").marks(Outer), number("start_index"), number("end_index")],
        Any,
        slice,
    )
    .inferring(),
    Function::new("sort", &[of("list", List(&Text)).or_unknown()], List(&Text), sort),
];

fn chunklist(call: &Call) -> Result<Value> {
    let chunk_type = call[0].ty().clone();
    if call.is_held_up {
        return call.unknown(Type::list(chunk_type));
    }
    let size = match call.whole(1)? {
        ..0 => return Err(message!("needs-not-negative", parameter = "size").into()),
        0 => usize::MAX,
        size => usize::try_from(size).unwrap_or(usize::MAX),
    };
    call.allow_values(call.items(0).len() / size)?;
    let chunk = |items: &[Value]| Value::list(element_type(&call[0]), items.to_vec());
    Ok(Value::list(chunk_type, call.items(0).chunks(size).map(chunk)))
}

fn compact(call: &Call) -> Result<Value> {
    if !call[0].is_wholly_known() {
        return call.pending();
    }
    let is_filled = |item: &&Value| item.as_str().is_some_and(|text| !text.is_empty());
    Ok(string_list(call.items(0).iter().filter(is_filled).cloned()))
}

/// Lists with a common type give a list; anything else gives a tuple.
fn concat(call: &Call) -> Result<Value> {
    if call.arguments.is_empty() {
        return Err(message!("needs-arguments", least = 1_usize).into());
    }
    call.charge(call.arguments.iter().map(|list| list.children().len()).sum())?;
    let types: Vec<Type> = call.arguments.iter().map(|list| list.ty().clone()).collect();
    if types.iter().all(|ty| matches!(ty, Type::List(_)))
        && let Some(ty) = unify(&types)
    {
        if call.is_held_up {
            return call.unknown(ty);
        }
        let mut items = Vec::new();
        for (position, list) in call.arguments.iter().enumerate() {
            items.extend_from_slice(converted(list, &ty).blame(position)?.children());
        }
        return Ok(
            Value::list(ty.element().cloned().unwrap_or(Type::Dynamic), []).with_children(items)
        );
    }
    let mut items = Vec::new();
    for (position, list) in call.arguments.iter().enumerate() {
        match list.ty() {
            Type::List(_) if !list.is_known() => return call.unknown(Type::Dynamic),
            Type::List(_) | Type::Tuple(_) => items.extend(elements_of(list)),
            other => return Err(needs_list(other)).blame(position),
        }
    }
    tuple_unless_held_up(call, items)
}

/// The elements of a known sequence, or stand-ins for those of an unknown tuple.
fn elements_of(sequence: &Value) -> Vec<Value> {
    match sequence.as_unknown() {
        Some(unknown) => (unknown.ty.parts().iter())
            .map(|ty| Value::unknown(ty.clone(), unknown.origin.clone()))
            .collect(),
        None => sequence.children().to_vec(),
    }
}

fn tuple_unless_held_up(call: &Call, items: impl IntoIterator<Item = Value>) -> Result<Value> {
    let tuple = Value::tuple(items);
    if call.is_held_up { call.unknown(tuple.ty().clone()) } else { Ok(tuple) }
}

fn distinct(call: &Call) -> Result<Value> {
    if !call[0].is_wholly_known() {
        return call.unknown(call[0].ty().clone());
    }
    let mut seen = Members::default();
    let firsts = call.items(0).iter().filter(|item| seen.insert(item));
    Ok(Value::list(element_type(&call[0]), firsts.cloned()))
}

fn element(call: &Call) -> Result<Value> {
    let list = &call[0];
    let position = |length: usize| match call.whole(1)?.checked_rem_euclid(length as i64) {
        Some(position) => Result::Ok(position as usize),
        None => Err(message!("list-empty").into()),
    };
    match list.ty() {
        Type::List(element) if call.is_held_up => call.unknown((**element).clone()),
        Type::Tuple(_) if !call[1].is_known() => call.unknown(Type::Dynamic),
        Type::Tuple(types) if call.is_held_up => {
            call.unknown(types[position(types.len())?].clone())
        }
        Type::List(_) | Type::Tuple(_) => Ok(call.items(0)[position(call.items(0).len())?].clone()),
        other => Err(needs_list(other).into()),
    }
}

fn flatten(call: &Call) -> Result<Value> {
    // The real tools skip this check while anything inside is unknown.
    if call[0].is_wholly_known() && call[0].as_items().is_none() {
        return Err(needs_sequence(call[0].ty()).into());
    }
    let (mut flat, mut marks) = (Vec::new(), Marks::NONE);
    let result = if gather(call, &call[0], &mut flat, &mut marks)? {
        Value::tuple(flat)
    } else {
        call.unknown(Type::Dynamic)?
    };
    Ok(result.marked(marks))
}

/// Answers whether it is known what the sequence holds.
fn gather(call: &Call, sequence: &Value, flat: &mut Vec<Value>, marks: &mut Marks) -> Result<bool> {
    *marks |= sequence.marks();
    if !sequence.is_known() || known_length(sequence).is_none() {
        return Ok(false);
    }
    call.charge(sequence.children().len())?;
    let mut is_known = true;
    for item in sequence.children() {
        let may_be_sequence = item.as_unknown().is_some_and(|unknown| {
            unknown.ty.is_sequence()
                || unknown.ty.is_dynamic() && item.marks().without(Marks::MADE_UP).is_empty()
        });
        if may_be_sequence || item.as_items().is_some() {
            is_known &= gather(call, item, flat, marks)?;
        } else {
            flat.push(item.clone());
        }
    }
    Ok(is_known)
}

fn length(call: &Call) -> Result<Value> {
    let value = &call[0];
    match (value.ty(), value.as_unknown()) {
        (Type::Bool | Type::Number, _) => {
            Err(message!("needs-length", found = value.ty().name()).into())
        }
        (Type::Dynamic, _) => call.pending(),
        (Type::String, None) => {
            call.charge(call.text(0).len() / 32)?;
            Ok(grapheme_count(call.text(0)).into())
        }
        (Type::String, Some(unknown)) => {
            let least = unknown.refinement.prefix.as_deref().map_or(0, grapheme_count);
            let lower = Some(Bound::inclusive(least));
            call.refined(Type::Number, Refinement { lower, ..Refinement::default() })
        }
        _ => Ok(known_length(value).map_or_else(|| value.length(), Value::from)),
    }
}

fn one(call: &Call) -> Result<Value> {
    let list = &call[0];
    if !list.ty().is_sequence() {
        return Err(needs_sequence(list.ty())).blame(0);
    }
    let element = list.ty().parts().first().cloned().unwrap_or(Type::Dynamic);
    match known_length(list) {
        Some(count @ 2..) => Err(message!("needs-at-most-one", count = count)).blame(0),
        Some(_) if list.is_known() => {
            Ok(list.children().first().cloned().unwrap_or(Value::null(element)))
        }
        _ => call.unknown(element),
    }
}

fn reverse(call: &Call) -> Result<Value> {
    let list = &call[0];
    match list.ty() {
        Type::Tuple(_) => tuple_unless_held_up(call, elements_of(list).into_iter().rev()),
        other if !other.is_sequence() => Err(needs_sequence(other)).blame(0),
        _ if call.is_held_up => call.unknown(Type::list(element_type(list))),
        _ => Ok(Value::list(element_type(list), list.children().iter().rev().cloned())),
    }
}

fn slice(call: &Call) -> Result<Value> {
    let list = &call[0];
    if !matches!(list.ty(), Type::List(_) | Type::Tuple(_)) {
        return Err(needs_list(list.ty())).blame(0);
    }
    let length = known_length(list);
    let bound = |position: usize| {
        if !call[position].is_known() {
            return Ok(None);
        }
        let index = usize::try_from(call.whole(position)?).ok();
        match index.filter(|index| length.is_none_or(|length| *index <= length)) {
            None => Result::Err(message!("slice-out-of-range").into()),
            index => Ok(index),
        }
    };
    match (list.ty(), bound(1).blame(1)?.zip(bound(2).blame(2)?)) {
        (_, Some((start, end))) if start > end => Err(message!("slice-reversed")).blame(1),
        (Type::Tuple(_), None) => call.unknown(Type::Dynamic),
        (Type::Tuple(types), Some((start, end))) if call.is_held_up => {
            call.unknown(Type::tuple(types[start..end].to_vec()))
        }
        (_, Some((start, end))) if !call.is_held_up => {
            Ok(list.with_children(list.children()[start..end].to_vec()))
        }
        (ty, _) => call.unknown(ty.clone()),
    }
}

fn sort(call: &Call) -> Result<Value> {
    let list = &call[0];
    if !list.is_wholly_known() {
        let count = list.children().len();
        let (least, most) = list.as_unknown().map_or((count, Some(count)), |unknown| {
            (unknown.refinement.min_length, unknown.refinement.max_length)
        });
        return call.refined(list.ty().clone(), Refinement::length(least, most));
    }
    if let Some(index) = list.children().iter().position(Value::is_null) {
        return Err(message!("element-null", index = index).into());
    }
    let mut items = list.children().to_vec();
    sort::by(&mut items, |left, right| left.as_str().cmp(&right.as_str()));
    Ok(string_list(items))
}
