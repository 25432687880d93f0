//! Everything from outside that a function may depend on.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use super::converted::Conversions;
use super::positions::{Positions, Searched};
use super::regex::Patterns;
use crate::dialect::Dialect;
use crate::limits::Budget;
use crate::source::{Source, Sources, Span};
use crate::syntax::Expression;
use crate::value::{Demands, Value};

/// Which pass is evaluating. It decides what `timestamp`, `uuid` and their like can know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    Validate,
    #[default]
    Plan,
    Apply,
    Console,
}

/// A costly result that the evaluator may reuse, and the values that it was computed from.
pub(crate) struct Remembered<T> {
    pub expression: Expression,
    pub inputs: Vec<Value>,
    pub result: T,
}

impl<T> Remembered<T> {
    pub fn is_of(&self, expression: &Expression, inputs: &[Value]) -> bool {
        self.expression.is(expression)
            && inputs.iter().zip(&self.inputs).all(|(now, then)| now.is_identical(then))
    }
}

/// The last thing that was worked out at each place in the text.
type ByPlace<T> = RefCell<HashMap<Span, T>>;

/// The surroundings of one pass.
pub struct Context {
    pub sources: Rc<Sources>,
    pub dialect: Dialect,
    pub phase: Phase,
    /// The time of the plan, in seconds since 1970.
    pub now: i64,
    /// Where chance starts. Give each apply its own, or `uuid()` repeats itself.
    pub seed: u64,
    pub budget: Budget,
    pub(super) patterns: Patterns,
    pub(super) searched: Searched,
    pub(crate) memo: ByPlace<Remembered<Value>>,
    /// Of `for` expressions. One that has run only once has no index yet.
    pub(crate) filters: ByPlace<Remembered<Option<Rc<Positions>>>>,
    /// Parsed: a file under its own start, and a string under the call that renders it.
    pub(crate) templates: ByPlace<(Rc<Source>, Expression)>,
    pub(crate) conversions: Conversions,
    pub(crate) argument_conversions: Conversions,
    pub(crate) demands: Demands,
    draws: Cell<u64>,
}

impl Context {
    pub fn new(sources: Rc<Sources>, dialect: Dialect, phase: Phase, now: i64, seed: u64) -> Self {
        Self {
            sources,
            dialect,
            phase,
            now,
            seed,
            budget: Budget::default(),
            patterns: Patterns::default(),
            searched: Searched::default(),
            memo: ByPlace::default(),
            filters: ByPlace::default(),
            templates: ByPlace::default(),
            conversions: Conversions::default(),
            argument_conversions: Conversions::default(),
            demands: Demands::default(),
            draws: Cell::default(),
        }
    }

    pub(crate) fn draws(&self) -> u64 {
        self.draws.get()
    }

    /// Lets a trial leave later random values as they would have been. Says how many it drew.
    pub(crate) fn take_back_draws(&self, before: u64) -> u64 {
        self.draws.replace(before) - before
    }

    /// How many random values have been drawn, counting this one.
    pub(super) fn next_draw(&self) -> u64 {
        self.draws.set(self.draws.get() + 1);
        self.draws.get()
    }
}

/// A Terraform plan of no files, at the start of 1970.
impl Default for Context {
    fn default() -> Self {
        Self::new(Rc::default(), Dialect::default(), Phase::default(), 0, 0)
    }
}
