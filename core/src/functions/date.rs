//! Functions of dates and times.

use super::fault::{Blame, Result};
use super::signature::Shape::{Number, Text};
use super::signature::string;
use super::timestamp::{Spelling, Timestamp};
use super::{Call, Function};
use crate::message;
use crate::value::Value;

pub const FUNCTIONS: &[Function] = &[
    Function::new("formatdate", &[string("format"), string("timestamp")], Text, formatdate),
    Function::new("timeadd", &[string("timestamp"), string("duration")], Text, timeadd).nullable(),
    Function::new("timecmp", &[string("first"), string("second")], Number, timecmp),
];

fn timestamp(call: &Call, position: usize, spelling: Spelling) -> Result<Timestamp> {
    let text = call.text(position);
    let malformed = || message!("timestamp-malformed", text = call.shown(text));
    Ok(Timestamp::parse(text, spelling).ok_or_else(malformed)?)
}

fn timecmp(call: &Call) -> Result<Value> {
    let instant = |at| timestamp(call, at, Spelling::Lenient).blame(at).map(Timestamp::instant);
    Ok((instant(0)?.cmp(&instant(1)?) as i32).into())
}

fn timeadd(call: &Call) -> Result<Value> {
    let start = timestamp(call, 0, Spelling::Strict)?;
    let malformed = || message!("duration-malformed", text = call.shown(call.text(1)));
    Ok(start.plus_nanoseconds(nanoseconds(call.text(1)).ok_or_else(malformed)?).to_string().into())
}

/// Reads a duration such as `-1.5h30m`.
fn nanoseconds(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let is_numeric = |character: char| character.is_ascii_digit() || character == '.';
    let mut total: i128 = 0;
    loop {
        let (amount, after) = rest.split_at(rest.find(|character| !is_numeric(character))?);
        let unit;
        (unit, rest) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        total += amount_of(amount, unit)?;
        if rest.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
    }
}

fn amount_of(amount: &str, unit: &str) -> Option<i128> {
    let unit: i64 = match unit {
        "ns" => 1,
        "us" | "µs" | "μs" => 1_000,
        "ms" => 1_000_000,
        "s" => 1_000_000_000,
        "m" => 60_000_000_000,
        "h" => 3_600_000_000_000,
        _ => return None,
    };
    let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
    if whole.is_empty() && fraction.is_empty() || fraction.contains('.') {
        return None;
    }
    let read =
        |digits: &str| format!("0{digits}").parse::<u64>().ok().filter(|read| *read <= 1 << 63);
    let fraction = &fraction[..fraction.len().min(19)];
    let fraction = if read(fraction).is_some() { fraction } else { &fraction[..18] };
    let part = read(fraction)? as f64 * (unit as f64 / 10_u64.pow(fraction.len() as u32) as f64);
    Some(i128::from(read(whole)?) * i128::from(unit) + part as i128)
}

fn formatdate(call: &Call) -> Result<Value> {
    let time = timestamp(call, 1, Spelling::Strict).blame(1)?;
    let (mut rest, mut output) = (call.text(0), String::new());
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = if first == '\'' {
            quoted(after, &mut output).ok_or(message!("formatdate-open-quote")).blame(0)?
        } else if first.is_ascii_alphabetic() {
            let after = after.trim_start_matches(first);
            let code = &rest[..rest.len() - after.len()];
            let unknown = || message!("formatdate-code", code = call.shown(code));
            output += &field(time, code).ok_or_else(unknown).blame(0)?;
            after
        } else {
            output.push(first);
            after
        };
    }
    Ok(output.into())
}

/// Copies the text after an opening quote, in which `''` is a quote, and answers with the rest.
fn quoted<'a>(mut text: &'a str, output: &mut String) -> Option<&'a str> {
    if let Some(rest) = text.strip_prefix('\'') {
        output.push('\'');
        return Some(rest);
    }
    loop {
        let (literal, rest) = text.split_once('\'')?;
        output.push_str(literal);
        let Some(rest) = rest.strip_prefix('\'') else { return Some(rest) };
        output.push('\'');
        if rest.is_empty() {
            return Some(rest);
        }
        text = rest;
    }
}

fn field(time: Timestamp, code: &str) -> Option<String> {
    let clock = time.clock;
    let padded = |number: i32| format!("{number:0width$}", width = code.len());
    let name = |full: String| if code.len() == 3 { full[..3].to_owned() } else { full };
    Some(match code {
        "YYYY" => padded(clock.year()),
        "YY" => padded(clock.year() % 100),
        "MMMM" | "MMM" => name(clock.month().to_string()),
        "MM" | "M" => padded(clock.month() as i32),
        "DD" | "D" => padded(clock.day().into()),
        "EEEE" | "EEE" => name(clock.weekday().to_string()),
        "hh" | "h" => padded(clock.hour().into()),
        "HH" | "H" => padded(((clock.hour() + 11) % 12 + 1).into()),
        "AA" => if clock.hour() < 12 { "AM" } else { "PM" }.to_owned(),
        "aa" => if clock.hour() < 12 { "am" } else { "pm" }.to_owned(),
        "mm" | "m" => padded(clock.minute().into()),
        "ss" | "s" => padded(clock.second().into()),
        "ZZZZZ" => time.offset(":", None),
        "ZZZZ" => time.offset("", None),
        "ZZZ" => time.offset("", Some("UTC")),
        "Z" => time.offset(":", Some("Z")),
        _ => return None,
    })
}
