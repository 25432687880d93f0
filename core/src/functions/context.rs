//! Everything from outside that a function may depend on.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::converted::Conversions;
use super::regex::Patterns;
use crate::dialect::Dialect;
use crate::limits::Budget;
use crate::source::{Sources, Span};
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
pub(crate) struct Remembered {
    pub expression: Expression,
    pub inputs: Vec<Value>,
    pub result: Value,
}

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
    pub(crate) memo: RefCell<HashMap<Span, Remembered>>,
    pub(crate) conversions: Conversions,
    pub(crate) demands: Demands,
    draws: Cell<u64>,
}

impl Context {
    pub fn new(sources: Rc<Sources>, dialect: Dialect, phase: Phase, now: i64, seed: u64) -> Self {
        let (budget, patterns, memo, conversions, demands, draws) = Default::default();
        Self {
            sources,
            dialect,
            phase,
            now,
            seed,
            budget,
            patterns,
            memo,
            conversions,
            demands,
            draws,
        }
    }

    pub(crate) fn draws(&self) -> u64 {
        self.draws.get()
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
