//! Functions of numbers.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

use super::call::converted;
use super::fault::{Blame, Result, needs_sequence};
use super::signature::MarkRule::Outer;
use super::signature::Shape::{self, List};
use super::signature::{any, number};
use super::{Call, Function, float};
use crate::value::{Number, NumberError, Type, Value};
use crate::{limits, message};

const NUMBER: Shape = Shape::Number;
/// The most numbers that the real tools let `range` make.
const LONGEST_RANGE: usize = 1024;

pub const FUNCTIONS: &[Function] = &[
    Function::new("abs", &[number("number").marks(Outer)], NUMBER, |call| {
        Ok(call.number(0).abs().into())
    }),
    Function::new("ceil", &[number("number")], NUMBER, |call| round(call, Ordering::Greater)),
    Function::new("floor", &[number("number")], NUMBER, |call| round(call, Ordering::Less)),
    Function::new("log", &[number("number"), number("base")], NUMBER, |call| {
        in_floats(call, |number, base| float::ln(number) / float::ln(base))
    }),
    Function::new("max", &[number("numbers")], NUMBER, |call| extreme(call, Ordering::Greater))
        .variadic(),
    Function::new("min", &[number("numbers")], NUMBER, |call| extreme(call, Ordering::Less))
        .variadic(),
    Function::new("parseint", &[any("digits"), number("base")], NUMBER, parseint).inferring(),
    Function::new("pow", &[number("number"), number("power")], NUMBER, |call| {
        in_floats(call, float::pow)
    }),
    Function::new("range", &[number("start_limit_step")], List(&NUMBER), range).variadic(),
    Function::new("signum", &[number("number")], NUMBER, |call| Ok(call.whole(0)?.signum().into())),
    Function::new("sum", &[any("list")], NUMBER, sum),
];

/// Works by subtraction, so that the result has the argument's precision.
fn round(call: &Call, towards: Ordering) -> Result<Value> {
    let number = call.number(0);
    if number.is_integer() || number.is_infinite() {
        return Ok(if number.is_zero() { number.abs() } else { number }.into());
    }
    let step = Number::from_f64(if towards.is_gt() { 1.0 } else { -1.0 })?;
    let fraction = number.modulo(&step)?;
    let whole = number.minus(&fraction)?;
    Ok(if fraction.compare(&Number::ZERO) == towards { whole.plus(&step)? } else { whole }.into())
}

fn in_floats(call: &Call, operation: fn(f64, f64) -> f64) -> Result<Value> {
    let float = |number: Number| match number.to_f64() {
        float if float.is_infinite() && !number.is_infinite() => Err(message!("needs-float")),
        float => Ok(float),
    };
    Ok(Number::from_f64(operation(float(call.number(0))?, float(call.number(1))?))?.into())
}

fn extreme(call: &Call, towards: Ordering) -> Result<Value> {
    let numbers = call.arguments.iter().filter_map(Value::as_number);
    let best = numbers.reduce(|best, next| if next.compare(best) == towards { next } else { best });
    Ok(best.ok_or(message!("needs-arguments", least = 1_usize))?.clone().into())
}

fn parseint(call: &Call) -> Result<Value> {
    if *call[0].ty() != Type::String {
        return Err(message!("needs-string", found = call[0].ty().name())).blame(0);
    }
    if call.is_held_up {
        return call.pending();
    }
    let base = Some(call.whole(1).blame(1)?).filter(|base| (2..=62).contains(base));
    let base = base.ok_or(message!("parseint-base")).blame(1)? as u8;
    let text = call.text(0);
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let digit = |character: u8| match character {
        b'A'..=b'Z' if base > 36 => Some(character - b'A' + 36),
        _ => char::from(character).to_digit(36).map(|digit| digit as u8),
    };
    let digits: Option<Vec<u8>> = digits.bytes().map(digit).collect();
    if digits.as_ref().is_some_and(|digits| digits.len() > limits::NUMBER_DIGITS * 4) {
        return Err(NumberError::OutOfRange.into());
    }
    let sign = if text.starts_with('-') { Sign::Minus } else { Sign::Plus };
    let integer = (digits.filter(|digits| !digits.is_empty()))
        .and_then(|digits| BigInt::from_radix_be(sign, &digits, base.into()))
        .ok_or_else(|| message!("parseint-digits", text = call.shown(text)));
    Ok(Number::from_bigint(integer.blame(0)?)?.into())
}

fn range(call: &Call) -> Result<Value> {
    let (start, limit) = match call.arguments.len() {
        0 => return Err(message!("needs-arguments", least = 1_usize).into()),
        1 => (Number::from_f64(0.0)?, call.number(0)),
        2 | 3 => (call.number(0), call.number(1)),
        _ => return Err(message!("takes-at-most", most = 3_usize).into()),
    };
    let step = match call.arguments.len() {
        3 => call.number(2),
        _ => Number::from(if limit.compare(&start).is_lt() { -1 } else { 1 }),
    };
    let forward = if step.is_negative() { Ordering::Less } else { Ordering::Greater };
    if start.compare(&limit) == forward {
        return Err(message!("range-wrong-way")).blame(1);
    }
    let mut numbers = Vec::new();
    let mut next = start;
    while limit.compare(&next) == forward && next != limit {
        if numbers.len() == LONGEST_RANGE {
            return Err(message!("range-too-long", limit = LONGEST_RANGE).into());
        }
        let after = next.plus(&step)?;
        numbers.push(Value::from(std::mem::replace(&mut next, after)));
    }
    Ok(Value::list(Type::Number, numbers))
}

fn sum(call: &Call) -> Result<Value> {
    let items = call[0].as_items().ok_or_else(|| needs_sequence(call[0].ty())).blame(0)?;
    if !call[0].is_wholly_known() {
        return call.pending();
    }
    let mut total: Option<Number> = None;
    for (index, item) in items.iter().enumerate() {
        let item = converted(item, &Type::Number).blame(0)?;
        let number =
            item.as_number().ok_or_else(|| message!("element-null", index = index)).blame(0)?;
        total = Some(total.map_or_else(|| Ok(number.clone()), |total| total.plus(number))?);
    }
    Ok(total.ok_or(message!("list-empty")).blame(0)?.into())
}
