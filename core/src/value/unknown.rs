//! What is known about a value that is not known, and why it is not.

use std::rc::Rc;

use super::text::{is_combining_mark, stands_alone};
use super::{Number, Symbol, Type};
use crate::addr::{ModuleInstance, Path, ResourceInstance};

#[derive(Clone, Debug)]
pub struct Unknown {
    pub ty: Type,
    pub refinement: Refinement,
    pub origin: Origin,
    /// Blank unless it is not simulated.
    pub(crate) symbol: Symbol,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// An error was reported: errors that follow from it are silenced.
    Failed,
    /// The real tool would not know it either.
    AfterApply(Rc<Cause>),
    /// The real tool would know it: ask the user, and never quote an error it would not give.
    NotSimulated(Rc<Cause>),
    /// A placeholder of the validate pass.
    Unset,
}

/// What an unknown value waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// An empty path stands for the whole instance.
    Attribute { instance: ResourceInstance, path: Path },
    /// A function whose result differs between plan and apply, such as `timestamp`. With dots, a
    /// reference whose made-up value is of no use.
    Function(Rc<str>),
    /// A module whose source is not in the project.
    Module(ModuleInstance),
    /// A root variable without a value.
    Variable(Rc<str>),
}

impl Origin {
    pub fn after_apply(cause: Cause) -> Self {
        Self::AfterApply(Rc::new(cause))
    }

    pub fn not_simulated(cause: Cause) -> Self {
        Self::NotSimulated(Rc::new(cause))
    }

    pub fn cause(&self) -> Option<&Cause> {
        match self {
            Self::AfterApply(cause) | Self::NotSimulated(cause) => Some(cause),
            Self::Failed | Self::Unset => None,
        }
    }

    /// The origin of a value computed from unknowns of these origins; the first wins a tie.
    ///
    /// `AfterApply` beats `NotSimulated`, because the real tool would not know the result either.
    pub fn strongest<'a>(origins: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        origins.into_iter().min_by_key(|origin| match origin {
            Self::Failed => 0,
            Self::AfterApply(_) => 1,
            Self::NotSimulated(_) => 2,
            Self::Unset => 3,
        })
    }
}

/// Facts that will hold of the value once it is known, unless it turns out null.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Refinement {
    pub not_null: bool,
    /// How a string starts.
    pub prefix: Option<Rc<str>>,
    /// Bounds of a number.
    pub lower: Option<Bound>,
    pub upper: Option<Bound>,
    /// Inclusive bounds of a collection's length.
    pub min_length: usize,
    pub max_length: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub number: Number,
    pub inclusive: bool,
}

impl Bound {
    pub fn inclusive(number: impl Into<Number>) -> Self {
        Self { number: number.into(), inclusive: true }
    }
}

impl Refinement {
    pub fn not_null() -> Self {
        Self { not_null: true, ..Self::default() }
    }

    /// Of a collection that is not null.
    pub fn length(min_length: usize, max_length: Option<usize>) -> Self {
        Self { min_length, max_length, ..Self::not_null() }
    }

    /// Of a string that is not null and continues `start` in an unknown way.
    ///
    /// The last character is left out unless nothing that follows could combine with it.
    pub fn prefix(start: &str) -> Self {
        const DELIMITERS: &str = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";
        let start = super::normalize(start);
        let mut safe = &*start;
        if !safe.ends_with(|last| DELIMITERS.contains(last)) {
            safe = safe.trim_end_matches(|it| !stands_alone(it) && is_combining_mark(it));
            safe = safe.char_indices().next_back().map_or("", |(last, _)| &safe[..last]);
        }
        Self { prefix: (!safe.is_empty()).then(|| safe.into()), ..Self::not_null() }
    }
}
