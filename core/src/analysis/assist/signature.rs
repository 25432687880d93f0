//! The parameters of the function being called.

use super::language;
use crate::dialect::Dialect;
use crate::functions::{self, Function};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub name: String,
    /// Each with its type: `index number`. One that repeats ends in `...`.
    pub parameters: Vec<String>,
    /// The parameter that the cursor is at.
    pub active: usize,
}

/// The innermost call that is open at `offset`. The text need not parse.
pub fn signature(dialect: Dialect, text: &str, offset: usize) -> Option<Signature> {
    let (name, arguments) = language::cursor(text, offset)?.call?;
    let parameters = parameters(functions::find(name, dialect)?);
    let active = arguments.min(parameters.len().saturating_sub(1));
    Some(Signature { name: name.to_owned(), parameters, active })
}

pub(super) fn parameters(function: &Function) -> Vec<String> {
    let declared = function.parameters.iter().map(|it| format!("{} {}", it.name, it.ty()));
    let mut declared: Vec<String> = declared.collect();
    if let Some(last) = declared.last_mut().filter(|_| function.is_variadic) {
        last.push_str("...");
    }
    declared
}
