//! `format` and `formatlist`.

use super::call::{converted, known_length, string_list};
use super::fault::{Blame, Result};
use super::signature::Shape::{List, Text};
use super::signature::{Parameter, any, string};
use super::text::{grapheme_count, split_graphemes};
use super::{Call, Fault, Function, json};
use crate::message;
use crate::value::{Data, Number, Origin, Refinement, Type, Value};

const PARAMETERS: &[Parameter] = &[string("format"), any("values").or_null().or_unknown()];

pub const FUNCTIONS: &[Function] = &[
    Function::new("format", PARAMETERS, Text, format).variadic(),
    Function::new("formatlist", PARAMETERS, List(&Text), formatlist).variadic(),
];

fn format(call: &Call) -> Result<Value> {
    let values: Vec<&Value> = call.arguments[1..].iter().collect();
    if !values.iter().all(|value| value.is_wholly_known()) {
        let start = call.text(0).split_once('%').map_or("", |(start, _)| start);
        return call.refined(Type::String, Refinement::prefix(start));
    }
    Ok(fill(call, &values)?.into())
}

fn formatlist(call: &Call) -> Result<Value> {
    let values = &call.arguments[1..];
    let is_sequence = |value: &Value| value.ty().is_sequence() && !value.is_null();
    let (mut rows, mut is_open) = (None, false);
    for (position, value) in values.iter().enumerate() {
        is_open |= !value.is_known() && (is_sequence(value) || value.ty().is_dynamic());
        match known_length(value) {
            _ if !is_sequence(value) => {}
            Some(length) if *rows.get_or_insert(length) != length => {
                return Err(message!("formatlist-lengths")).blame(position + 1);
            }
            length => is_open |= length.is_none(),
        }
    }
    if is_open {
        return call.pending();
    }
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for row in 0..rows.unwrap_or(1) {
        call.charge(values.len() + call.text(0).len() / 32)?;
        let cells: Vec<&Value> = values
            .iter()
            .map(|value| value.as_items().map_or(value, |items| &items[row]))
            .collect();
        let text = match Origin::strongest(cells.iter().filter_map(|cell| cell.origin())) {
            Some(origin) => Value::unknown(Type::String, origin.clone()).not_null(),
            None => Value::from(fill(call, &cells).map_err(|fault| match fault {
                Fault::Argument(_, reason) => Fault::Call(reason),
                other => other,
            })?),
        };
        bytes += text.size();
        call.allow_text(bytes)?;
        texts.push(text);
    }
    Ok(string_list(texts))
}

fn fill(call: &Call, values: &[&Value]) -> Result<String> {
    let (mut rest, mut output) = (call.text(0), String::new());
    let (mut latest, mut used) = (0, 0);
    while let Some((literal, after)) = rest.split_once('%') {
        output.push_str(literal);
        if let Some(after) = after.strip_prefix('%') {
            output.push('%');
            rest = after;
            continue;
        }
        let verb;
        (verb, rest) = Verb::read(after).ok_or(message!("format-malformed"))?;
        let written = || call.shown(&format!("%{}", &after[..after.len() - rest.len()]));
        latest = verb.position.unwrap_or(latest + 1);
        used = used.max(latest);
        let value = values.get(latest - 1);
        let value = value.ok_or_else(|| message!("format-too-few", verb = written()))?;
        call.allow_text(verb.width.max(verb.digits_asked()))?;
        output += &verb.apply(value).map_err(|fault| match fault {
            Fault::Call(reason) => {
                message!("format-verb", verb = written(), reason = reason).into()
            }
            other => other,
        })?;
        call.allow_text(output.len())?;
    }
    if used < values.len() {
        return Err(message!("format-too-many", used = used)).blame(used + 1);
    }
    Ok(output + rest)
}

/// One `%…` of a format.
struct Verb<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    /// Which value it takes, counting from 1, if not the next.
    position: Option<usize>,
    letter: char,
}

/// Reads digits, if any. A number too big to hold is as good as the biggest.
fn count(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) }, rest)
}

impl<'a> Verb<'a> {
    /// Reads what follows a `%`.
    fn read(text: &'a str) -> Option<(Self, &'a str)> {
        let rest = text.trim_start_matches(['0', '#', '-', '+', ' ']);
        let flags = &text[..text.len() - rest.len()];
        let (width, rest) = count(rest);
        let (precision, rest) =
            rest.strip_prefix('.').map(count).map_or((None, rest), |(n, rest)| (Some(n), rest));
        let (position, rest) = match rest.strip_prefix('[') {
            Some(inside) if inside.starts_with(|first| ('1'..='9').contains(&first)) => {
                let (position, rest) = count(inside);
                (Some(position), rest.strip_prefix(']')?)
            }
            _ => (None, rest),
        };
        let letter = rest.chars().next().filter(char::is_ascii_alphabetic)?;
        Some((Self { flags, width, precision, position, letter }, &rest[1..]))
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    /// The precision, where it adds digits instead of cutting.
    fn digits_asked(&self) -> usize {
        self.precision.filter(|_| "bdoxXeEf".contains(self.letter)).unwrap_or(0)
    }

    fn apply(&self, value: &Value) -> Result<String> {
        let ty = match self.letter {
            'v' => return self.any_value(value),
            's' | 'q' => Type::String,
            't' => Type::Bool,
            'b' | 'd' | 'o' | 'x' | 'X' | 'e' | 'E' | 'f' | 'g' | 'G' => Type::Number,
            _ => return Err(message!("format-unknown-verb").into()),
        };
        match converted(value, &ty)?.data() {
            Data::Bool(truth) => Ok(truth.to_string()),
            Data::String(text) => self.text(text),
            Data::Number(number) if "bdoxX".contains(self.letter) => self.integer(number),
            Data::Number(number) => Ok(self.fraction(number)),
            _ => Err(message!("function-argument-null").into()),
        }
    }

    fn any_value(&self, value: &Value) -> Result<String> {
        Ok(self.pad_text(&match value.data() {
            Data::String(text) if !self.has('#') => text.to_string(),
            Data::Number(number) if !self.has('#') => number.format('g', None),
            _ => json::encode(value)?,
        }))
    }

    fn text(&self, text: &str) -> Result<String> {
        let text = match self.precision {
            Some(most @ 1..) => split_graphemes(text, most).0,
            _ => text,
        };
        Ok(self.pad_text(&if self.letter == 'q' {
            json::encode(&text.into())?
        } else {
            text.to_owned()
        }))
    }

    fn pad_text(&self, text: &str) -> String {
        let missing =
            if self.width == 0 { 0 } else { self.width.saturating_sub(grapheme_count(text)) };
        let padding = if self.has('0') { "0" } else { " " }.repeat(missing);
        if self.has('-') { text.to_owned() + &padding } else { padding + text }
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match is_negative {
            true => "-",
            false if self.has('+') => "+",
            false if self.has(' ') => " ",
            false => "",
        }
    }

    fn integer(&self, number: &Number) -> Result<String> {
        let integer = number.to_bigint().ok_or(message!("format-needs-whole"))?;
        if self.precision == Some(0) && number.is_zero() {
            return Ok(String::new());
        }
        let (radix, base_mark) = match self.letter {
            'b' => (2, "0b"),
            'o' => (8, "0"),
            'd' => (10, ""),
            _ => (16, "0x"),
        };
        let digits = integer.magnitude().to_str_radix(radix);
        let zeros = "0".repeat(self.digits_asked().saturating_sub(digits.len()));
        let lead = [self.sign(number.is_negative()), if self.has('#') { base_mark } else { "" }];
        let with_zeros = self.has('0') && !self.has('-') && self.precision.is_none();
        let text = self.pad_number(&lead.concat(), &(zeros + &digits), with_zeros);
        Ok(if self.letter == 'X' { text.to_ascii_uppercase() } else { text })
    }

    fn fraction(&self, number: &Number) -> String {
        let usual = (!matches!(self.letter, 'g' | 'G')).then_some(6);
        let text = number.format(self.letter, self.precision.or(usual));
        let sign = match &*text {
            "+Inf" if self.has(' ') => " ",
            "+Inf" => "+",
            _ => self.sign(text.starts_with('-')),
        };
        let with_zeros = self.has('0') && !number.is_infinite();
        self.pad_number(sign, text.trim_start_matches(['+', '-']), with_zeros)
    }

    fn pad_number(&self, lead: &str, digits: &str, with_zeros: bool) -> String {
        let missing = self.width.saturating_sub(lead.len() + digits.len());
        if with_zeros {
            [lead, &"0".repeat(missing), digits].concat()
        } else if self.has('-') {
            [lead, digits, &" ".repeat(missing)].concat()
        } else {
            [&" ".repeat(missing), lead, digits].concat()
        }
    }
}
