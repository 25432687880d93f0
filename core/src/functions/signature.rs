//! How a function is declared: its name, what it accepts and what it gives.

use std::fmt::{self, Display};

use super::fault::Result;
use super::{Call, Phase};
use crate::Message;
use crate::dialect::{Dialect, Difference};
use crate::value::{Type, Value};

/// A type constraint that can stand in a static table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Any,
    Bool,
    Number,
    Text,
    List(&'static Shape),
    Set(&'static Shape),
    Map(&'static Shape),
}

impl Shape {
    pub fn ty(self) -> Type {
        match self {
            Self::Any => Type::Dynamic,
            Self::Bool => Type::Bool,
            Self::Number => Type::Number,
            Self::Text => Type::String,
            Self::List(element) => Type::list(element.ty()),
            Self::Set(element) => Type::set(element.ty()),
            Self::Map(element) => Type::map(element.ty()),
        }
    }
}

/// Which of an argument's marks move to the result before the body sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MarkRule {
    /// All, however deep.
    Deep,
    /// The same, for a collection that the body only searches. It is not copied to take the marks
    /// off its elements, and the body charges for what it reads of it.
    Searched,
    /// Its own. They are lost if it is null, or if an unknown argument holds up the call.
    Outer,
    /// Its own. They are lost if the call is held up, except with [`Difference::UnknownResultsKeepMarks`].
    OuterLasting,
    /// None: they are the body's business.
    Kept,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub(super) shape: Shape,
    pub(super) takes_null: bool,
    pub(super) takes_unknown: bool,
    pub(super) takes_untyped: bool,
    pub(super) marks: MarkRule,
}

pub(super) const fn of(name: &'static str, shape: Shape) -> Parameter {
    let marks = MarkRule::Deep;
    Parameter { name, shape, takes_null: false, takes_unknown: false, takes_untyped: false, marks }
}

pub(super) const fn any(name: &'static str) -> Parameter {
    of(name, Shape::Any)
}

pub(super) const fn string(name: &'static str) -> Parameter {
    of(name, Shape::Text)
}

pub(super) const fn number(name: &'static str) -> Parameter {
    of(name, Shape::Number)
}

impl Parameter {
    pub(super) const fn or_null(self) -> Self {
        Self { takes_null: true, takes_untyped: true, ..self }
    }

    /// An unknown argument does not hold up the call.
    pub(super) const fn or_unknown(self) -> Self {
        Self { takes_unknown: true, ..self }
    }

    /// An unknown of unknown type does not make the result's type unknown.
    pub(super) const fn or_untyped(self) -> Self {
        Self { takes_untyped: true, ..self }
    }

    pub(super) const fn marks(self, marks: MarkRule) -> Self {
        Self { marks, ..self }
    }

    pub fn ty(&self) -> Type {
        self.shape.ty()
    }
}

/// The functions that need the evaluator, which supplies their bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Try,
    Can,
    TemplateFile,
    TemplateString,
    Convert,
    Type,
    DecodeTfvars,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Body {
    Plain(fn(&Call<'_>) -> Result<Value>),
    Special(Special),
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// Whether the last parameter takes any number of arguments, even none.
    pub is_variadic: bool,
    pub(super) returns: Shape,
    pub(super) body: Body,
    pub(super) may_be_null: bool,
    pub(super) infers_type: bool,
    pub(super) is_constant_time: bool,
    only: Option<Difference>,
    phases: fn(Phase) -> bool,
}

impl Function {
    pub(super) const fn new(
        name: &'static str,
        parameters: &'static [Parameter],
        returns: Shape,
        body: fn(&Call<'_>) -> Result<Value>,
    ) -> Self {
        Self::with_body(name, parameters, returns, Body::Plain(body))
    }

    pub(super) const fn with_body(
        name: &'static str,
        parameters: &'static [Parameter],
        returns: Shape,
        body: Body,
    ) -> Self {
        Self {
            name,
            parameters,
            is_variadic: false,
            returns,
            body,
            may_be_null: false,
            infers_type: false,
            is_constant_time: false,
            only: None,
            phases: |_| true,
        }
    }

    pub(super) const fn variadic(self) -> Self {
        Self { is_variadic: true, ..self }
    }

    /// An unknown result comes without the promise that it is not null.
    pub(super) const fn nullable(self) -> Self {
        Self { may_be_null: true, ..self }
    }

    /// The body runs even when the call [is held up](Call::is_held_up), to check the arguments'
    /// types and to give its unknown result one.
    pub(super) const fn inferring(self) -> Self {
        Self { infers_type: true, ..self }
    }

    /// It only picks or relabels a value, so big arguments cost no more than small ones.
    pub(super) const fn constant_time(self) -> Self {
        Self { is_constant_time: true, ..self }
    }

    pub(super) const fn only(self, difference: Difference) -> Self {
        Self { only: Some(difference), ..self }
    }

    pub(super) const fn only_while(self, phases: fn(Phase) -> bool) -> Self {
        Self { phases, ..self }
    }

    pub(super) fn belongs_to(&self, dialect: Dialect) -> bool {
        self.only.is_none_or(|difference| dialect.has(difference))
    }

    /// `type` exists only in the console, and `plantimestamp` everywhere else.
    pub fn exists_in(&self, phase: Phase) -> bool {
        (self.phases)(phase)
    }

    pub fn reads_files(&self) -> bool {
        self.name.starts_with("file") || self.special() == Some(Special::TemplateFile)
    }

    pub fn special(&self) -> Option<Special> {
        if let Body::Special(special) = self.body { Some(special) } else { None }
    }

    /// The parameter that takes the argument at `position`.
    pub fn parameter(&self, position: usize) -> Option<&Parameter> {
        self.parameters.get(position).or(self.parameters.last().filter(|_| self.is_variadic))
    }

    /// One line on what it does.
    pub fn description(&self) -> Message {
        let name = self.name.rsplit(':').next().unwrap_or(self.name);
        Message { code: format!("about-{name}").into(), arguments: Vec::new() }
    }
}

/// Prints the signature: `join(separator string, lists list(string)...) string`.
impl Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let declared = |parameter: &Parameter| format!("{} {}", parameter.name, parameter.ty());
        let parameters: Vec<_> = self.parameters.iter().map(declared).collect();
        let more = if self.is_variadic { "..." } else { "" };
        write!(f, "{}({}{more}) {}", self.name, parameters.join(", "), self.returns.ty())
    }
}
