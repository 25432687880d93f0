//! `regex`, `regexall`, and `replace` with a pattern.

mod class;
mod translate;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use regex_lite::{Captures, Regex, RegexBuilder};

use super::fault::{Blame, Result};
use super::signature::Shape::{Any, List};
use super::signature::{Parameter, string};
use super::{Call, Function};
use crate::limits::{self, Exceeded};
use crate::message;
use crate::value::{Type, Value};

const PARAMETERS: &[Parameter] = &[string("pattern"), string("text")];

pub const FUNCTIONS: &[Function] = &[
    Function::new("regex", PARAMETERS, Any, regex).inferring(),
    Function::new("regexall", PARAMETERS, List(&Any), regexall).inferring(),
];

/// Patterns compiled for ASCII texts, since every instance of a block uses the same few.
#[derive(Default)]
pub struct Patterns(RefCell<HashMap<String, Rc<Pattern>>>);

pub struct Pattern {
    pub engine: Regex,
    groups: Vec<Option<String>>,
    /// The work of stepping over one character, roughly.
    weight: usize,
}

impl Pattern {
    /// Compiles a pattern for searching `text`, and charges for one search.
    pub fn for_text(call: &Call, source: &str, text: &str) -> Result<Rc<Self>> {
        const MOST_KEPT: usize = 256;
        let kept = &call.context.patterns.0;
        let known = kept.borrow().get(source).filter(|_| text.is_ascii()).cloned();
        let pattern = known.map_or_else(|| Self::compile(call, source, text).map(Rc::new), Ok)?;
        if text.is_ascii() && kept.borrow().len() < MOST_KEPT && Rc::strong_count(&pattern) == 1 {
            kept.borrow_mut().insert(source.to_owned(), pattern.clone());
        }
        call.charge(text.len().saturating_mul(pattern.weight) / 64)?;
        Ok(pattern)
    }

    fn compile(call: &Call, source: &str, text: &str) -> Result<Self> {
        let mut alphabet: Vec<char> =
            ('\0'..='\x7f').chain(text.chars().filter(|c| !c.is_ascii())).collect();
        alphabet.sort_unstable();
        alphabet.dedup();
        call.charge(source.len())?;
        let translation = translate::translate(source, &alphabet, &call.context.budget)?;
        // The engine keeps every group's place for each of its states.
        call.charge(translation.states.saturating_mul(translation.groups.len() + 1))?;
        let engine =
            RegexBuilder::new(&translation.pattern).nest_limit(limits::NESTING as u32).build();
        let engine = engine.map_err(|error| match error.to_string().contains("nest") {
            true => Exceeded::Nesting,
            false => Exceeded::ValueSize,
        })?;
        Ok(Self { engine, groups: translation.groups, weight: translation.states.min(64) + 8 })
    }

    /// A string without groups, a tuple of unnamed ones, or an object of named ones.
    fn shaped(&self, captures: Option<&Captures<'_>>) -> Value {
        let group = |number| match captures.and_then(|captures| captures.get(number)) {
            Some(found) => found.as_str().into(),
            None => Value::null(Type::String),
        };
        let groups = (1..=self.groups.len()).map(group);
        match self.groups.first() {
            None => group(0),
            Some(None) => Value::tuple(groups),
            Some(Some(_)) => {
                Value::object(self.groups.iter().flatten().map(String::as_str).zip(groups))
            }
        }
    }

    /// What `$1` or `$name` stands for in a replacement; nothing, if there is no such group.
    fn referent<'t>(&self, name: &str, captures: &Captures<'t>) -> &'t str {
        let found = match name.parse() {
            Ok(number) if name == "0" || !name.starts_with('0') => captures.get(number),
            _ => (self.groups.iter().zip(1..))
                .filter(|(group, _)| group.as_deref() == Some(name))
                .find_map(|(_, number)| captures.get(number)),
        };
        found.map_or("", |found| found.as_str())
    }
}

fn pattern_argument(call: &Call) -> Result<Rc<Pattern>> {
    let pattern = Pattern::for_text(call, call.text(0), call.text(1)).blame(0)?;
    if pattern.groups.iter().any(Option::is_some) && pattern.groups.contains(&None) {
        return Err(message!("regex-mixed-groups")).blame(0);
    }
    Ok(pattern)
}

fn regex(call: &Call) -> Result<Value> {
    if !call[0].is_known() {
        return call.pending();
    }
    let pattern = pattern_argument(call)?;
    if call.is_held_up {
        return call.unknown(pattern.shaped(None).ty().clone());
    }
    let captures = pattern.engine.captures(call.text(1)).ok_or(message!("regex-no-match"))?;
    Ok(pattern.shaped(Some(&captures)))
}

fn regexall(call: &Call) -> Result<Value> {
    if !call[0].is_known() {
        return call.pending();
    }
    let pattern = pattern_argument(call)?;
    let ty = pattern.shaped(None).ty().clone();
    if call.is_held_up {
        return call.unknown(Type::list(ty));
    }
    let mut matches = Vec::new();
    for captures in pattern.engine.captures_iter(call.text(1)) {
        call.allow_values(captures.len())?;
        matches.push(pattern.shaped(Some(&captures)));
    }
    Ok(Value::list(ty, matches))
}

pub fn replace(call: &Call, source: &str, text: &str, template: &str) -> Result<Value> {
    let pattern = Pattern::for_text(call, source, text)?;
    let (mut output, mut copied) = (String::new(), 0);
    for captures in pattern.engine.captures_iter(text) {
        call.charge(1 + template.len() / 8)?;
        let found = captures.get(0).map_or(0..0, |found| found.range());
        output.push_str(&text[copied..found.start]);
        copied = found.end;
        let mut rest = template;
        while let Some((literal, after)) = rest.split_once('$') {
            let (piece, after) = match reference(after) {
                Some((name, after)) => (pattern.referent(name, &captures), after),
                None => ("$", after.strip_prefix('$').unwrap_or(after)),
            };
            output.extend([literal, piece]);
            call.allow_text(output.len())?;
            rest = after;
        }
        output.push_str(rest);
        call.allow_text(output.len())?;
    }
    Ok((output + &text[copied..]).into())
}

/// Reads the `name` or `{name}` that follows a `$`.
fn reference(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{').unwrap_or(text);
    let rest = inside.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let name = &inside[..inside.len() - rest.len()];
    let rest = if text.starts_with('{') { rest.strip_prefix('}')? } else { rest };
    (!name.is_empty()).then_some((name, rest))
}
