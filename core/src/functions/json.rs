//! `jsonencode` and `jsondecode`.

use std::collections::HashMap;

use super::fault::{Blame, Result};
use super::signature::Shape::{Any, Text};
use super::signature::any;
use super::text::TEXT;
use super::{Call, Fault, Function};
use crate::limits::{self, Exceeded};
use crate::message;
use crate::value::{Json, Number, Refinement, Type, Value};

pub const FUNCTIONS: &[Function] = &[
    Function::new("jsondecode", TEXT, Any, jsondecode).inferring().nullable(),
    Function::new("jsonencode", &[any("value").or_null().or_unknown()], Text, |call| {
        if call[0].is_wholly_known() {
            Ok(encode(&call[0])?.into())
        } else {
            pending_encoding(call)
        }
    }),
];

pub fn encode(value: &Value) -> Result<String> {
    if holds_infinity(value) {
        return Err(message!("json-infinity").into());
    }
    Ok(value.to_json().to_string())
}

fn holds_infinity(value: &Value) -> bool {
    value.as_number().is_some_and(Number::is_infinite)
        || value.children().iter().any(holds_infinity)
}

/// The encoding of a first argument that is not wholly known. Its type may tell how it starts.
pub fn pending_encoding(call: &Call) -> Result<Value> {
    let start = match call[0].ty() {
        _ if call[0].as_unknown().is_some_and(|unknown| !unknown.refinement.not_null) => "",
        Type::String => "\"",
        ty if ty.is_mapping() => "{",
        ty if ty.is_sequence() => "[",
        _ => "",
    };
    call.refined(Type::String, Refinement::prefix(start))
}

fn jsondecode(call: &Call) -> Result<Value> {
    if let Some(unknown) = call[0].as_unknown() {
        let start = unknown.refinement.prefix.as_deref().unwrap_or_default();
        return call.unknown(match start.trim_start().chars().next() {
            None | Some('{' | '[' | 'n') => Type::Dynamic,
            Some('"') => Type::String,
            Some('t' | 'f') => Type::Bool,
            Some('-' | '.' | '0'..='9') => Type::Number,
            Some(_) => return Err(message!("json-bad-start")).blame(0),
        });
    }
    call.allow_values(call.text(0).matches([',', '[', '{']).count())?;
    let json = Json::parse(document(call.text(0))?).map_err(|reason| match reason {
        _ if reason == Exceeded::NumberRange.explain() => Fault::Limit(Exceeded::NumberRange),
        _ => reason.into(),
    })?;
    decoded(call, &json)
}

/// Checks the depth, and drops a surplus closing bracket with all after it, as the real tools do.
fn document(text: &str) -> Result<&str> {
    let (mut bytes, mut depth, mut in_string) = (text.bytes().enumerate(), 0, false);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            _ if in_string => {}
            b'[' | b'{' if depth == limits::NESTING => return Err(Exceeded::Nesting.into()),
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 0 => return Ok(&text[..at]),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    Ok(text)
}

/// A name may repeat, but only with a value of the same type.
fn decoded(call: &Call, json: &Json) -> Result<Value> {
    match json {
        Json::Array(items) => {
            let items = items.iter().map(|item| decoded(call, item));
            Ok(Value::tuple(items.collect::<Result<Vec<_>>>()?))
        }
        Json::Object(entries) => {
            let mut attributes = HashMap::<&str, Value>::with_capacity(entries.len());
            for (name, json) in entries {
                let value = decoded(call, json)?;
                if attributes.insert(name, value.clone()).is_some_and(|old| old.ty() != value.ty())
                {
                    return Err(message!("json-name-repeats", name = call.shown(name)).into());
                }
            }
            Ok(Value::object(
                entries.iter().map(|(name, _)| (&**name, attributes[&**name].clone())),
            ))
        }
        _ => Ok(Value::from_json_implied(json)),
    }
}
