//! What a YAML scalar means. The real tools mix the rules of YAML 1.1 and 1.2.

use crate::functions::encoding::from_base64;
use crate::functions::fault::Result;
use crate::functions::timestamp::{Spelling, Timestamp};
use crate::message;
use crate::value::{Number, NumberError, Value};

pub const STANDARD_TAG: &str = "tag:yaml.org,2002:";

pub fn resolve(text: &str, tag: Option<&str>, is_quoted: bool) -> Result<Value> {
    const TAGS: [&str; 7] = ["str", "binary", "bool", "int", "float", "null", "timestamp"];
    let known =
        |tag: &str| TAGS.into_iter().find(|known| tag.strip_prefix(STANDARD_TAG) == Some(known));
    let tag = tag.map(|tag| known(tag).ok_or(message!("yaml-tag"))).transpose()?;
    // A text that starts like something other than a string is read so, whatever its tag asks for.
    let looks_typed =
        text.chars().next().is_none_or(|first| "+-.0123456789yYnNtTfFoO~".contains(first));
    if looks_typed && !matches!(tag, Some("str" | "binary")) {
        if is_quoted {
            return Ok(text.into());
        }
        if let Some(value) = keyword(text) {
            return Ok(value);
        }
        if let Some(number) = is_number(text).then(|| number(text)) {
            return Ok(number?.ok_or(message!("yaml-number"))?.into());
        }
    }
    let timestamp = || Timestamp::parse(text, Spelling::Yaml).map(|time| time.to_string().into());
    let value = match tag {
        None if matches!(text, ".nan" | ".NaN" | ".NAN") => {
            return Err(message!("yaml-number").into());
        }
        None => timestamp().or(Some(text.into())),
        Some("timestamp") => timestamp(),
        Some("int" | "float") => number(&text.replace('_', ""))?.map(Value::from),
        Some("null") => Some(Value::NULL),
        Some("str") => Some(text.into()),
        Some("binary") => from_base64(text).ok().map(|_| text.into()),
        Some(_) => None,
    };
    Ok(value.ok_or(message!("yaml-tag-mismatch"))?)
}

fn keyword(text: &str) -> Option<Value> {
    Some(match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => {
            true.into()
        }
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
            false.into()
        }
        "" | "~" | "null" | "Null" | "NULL" => Value::NULL,
        _ if matches!(unsigned(text), ".inf" | ".Inf" | ".INF") => {
            Number::infinity(text.starts_with('-')).into()
        }
        _ => return None,
    })
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn is_number(text: &str) -> bool {
    let are_digits =
        |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    let (mantissa, exponent) =
        unsigned(text).split_once(['e', 'E']).unwrap_or((unsigned(text), "0"));
    are_digits(&mantissa.replacen('.', "", 1), 10) && are_digits(unsigned(exponent), 10)
        || text.strip_prefix("0x").is_some_and(|digits| are_digits(digits, 16))
        || text.strip_prefix("0o").is_some_and(|digits| are_digits(digits, 8))
}

fn number(text: &str) -> Result<Option<Number>> {
    let (radix, digits) = match unsigned(text).split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ => {
            return match text.parse() {
                Err(NumberError::NotANumber) => Ok(None),
                other => Ok(Some(other?)),
            };
        }
    };
    let Ok(magnitude) = u64::from_str_radix(digits, radix) else { return Ok(None) };
    let sign = if text.starts_with('-') { -1 } else { 1 };
    Ok(Some(Number::from_bigint((sign * i128::from(magnitude)).into())?))
}
