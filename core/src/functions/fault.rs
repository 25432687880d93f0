//! Why a call failed.

use super::Function;
use crate::diag::Diagnostic;
use crate::limits::Exceeded;
use crate::source::Span;
use crate::value::{NumberError, Type};
use crate::{Message, message};

pub(super) type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// With the number of arguments given.
    TooFewArguments(usize),
    TooManyArguments,
    /// The argument at this position is to blame.
    Argument(usize, Message),
    /// The call as a whole is.
    Call(Message),
    Limit(Exceeded),
}

impl Fault {
    /// `arguments` has a span for each argument; those that `...` spread share theirs.
    pub fn diagnostic(self, function: &Function, call: Span, arguments: &[Span]) -> Diagnostic {
        let name = function.name;
        let span_of = |position: usize| arguments.get(position).copied().unwrap_or(call);
        let parameter = |position| function.parameter(position).map_or("", |found| found.name);
        match self {
            Self::TooFewArguments(given) => {
                let (missing, signature) = (parameter(given), function.to_string());
                let detail = message!("call-too-few", missing = missing, signature = signature);
                let closing_bracket = Span { start: call.end.saturating_sub(1), ..call };
                Diagnostic::error("Not enough function arguments", detail).at(closing_bracket)
            }
            Self::TooManyArguments => {
                let most = function.parameters.len();
                let detail =
                    message!("call-too-many", most = most, signature = function.to_string());
                Diagnostic::error("Too many function arguments", detail).at(span_of(most))
            }
            Self::Argument(position, reason) => {
                let parameter = parameter(position);
                let detail =
                    message!("call-argument", name = name, parameter = parameter, reason = reason);
                Diagnostic::error("Invalid function argument", detail).at(span_of(position))
            }
            Self::Call(reason) => {
                let detail = message!("call-failed", name = name, reason = reason);
                Diagnostic::error("Error in function call", detail).at(call)
            }
            Self::Limit(exceeded) => Diagnostic::limit(exceeded).at(call),
        }
    }
}

impl From<Message> for Fault {
    fn from(reason: Message) -> Self {
        Self::Call(reason)
    }
}

impl From<Exceeded> for Fault {
    fn from(exceeded: Exceeded) -> Self {
        Self::Limit(exceeded)
    }
}

impl From<NumberError> for Fault {
    fn from(error: NumberError) -> Self {
        match error {
            NumberError::NotANumber => message!("result-not-a-number").into(),
            NumberError::OutOfRange => Exceeded::NumberRange.into(),
        }
    }
}

/// The real tools lay some faults to the call and some to an argument, and title them accordingly.
pub(super) trait Blame<T> {
    fn blame(self, position: usize) -> Result<T>;
}

impl<T, E: Into<Fault>> Blame<T> for std::result::Result<T, E> {
    fn blame(self, position: usize) -> Result<T> {
        self.map_err(|fault| match fault.into() {
            Fault::Call(reason) => Fault::Argument(position, reason),
            other => other,
        })
    }
}

pub(super) fn needs_sequence(found: &Type) -> Message {
    message!("needs-sequence", found = found.name())
}

pub(super) fn needs_list(found: &Type) -> Message {
    match found {
        Type::Set(_) => message!("needs-list-not-set"),
        _ => message!("needs-list", found = found.name()),
    }
}

pub(super) fn needs_map(found: &Type) -> Message {
    message!("needs-map", found = found.name())
}
