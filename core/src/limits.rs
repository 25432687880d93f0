//! Every limit on input, each far above real use.
//!
//! WebAssembly has a small stack and cannot unwind, so depth is counted and size is charged
//! before anything is allocated.

use std::cell::Cell;

use crate::{Message, message};

/// Bytes in one file.
pub const FILE_BYTES: usize = 8 << 20;
/// Bytes in a file that is only hashed, such as a Lambda's zip.
pub const HASHED_BYTES: usize = 256 << 20;
/// Bytes in a state file.
pub const STATE_BYTES: usize = 128 << 20;
/// Depth of brackets, blocks, chained operators, values and templates that include templates.
pub const NESTING: usize = 200;
/// Syntax errors listed for one file; reading stops after so many.
pub const SYNTAX_ERRORS: usize = 25;
/// Undeclared names in one plan for which the nearest declared one is searched.
pub const SUGGESTIONS: usize = 50;
/// Depth of modules that call modules.
pub const MODULE_DEPTH: usize = 32;
/// Declarations in modules that are called more than once, counted at each further call.
pub const REPEATED_DECLARATIONS: usize = 200_000;
/// Resource and module instances in one plan.
pub const INSTANCES: usize = 100_000;
/// Dependencies of one object in the state, past which the more indirect ones are left out.
pub const RECORDED_DEPENDENCIES: usize = 100;
/// Dependencies that a state of few objects has room for. Each may have its share, if that is more.
pub const STATE_DEPENDENCIES: usize = 50_000;
/// Blocks that a plan destroys in, past which the dependencies that are left out order nothing.
pub const DESTROYED_BLOCKS: usize = 128;
/// Pairs of steps of which one waits for the other. A plan with more is not searched for a cycle.
pub const ORDER_EDGES: usize = 500_000;
/// Elements and string bytes in one value, shared parts counted each time they occur.
pub const VALUE_SIZE: usize = 32_000_000;
/// Digits of a number before its point, or zeros after it.
pub const NUMBER_DIGITS: usize = 10_000;
/// Characters, bytes, words or elements in the result of one `random_*` resource.
pub const RANDOM_LENGTH: usize = 65_536;
/// Steps of evaluation in one plan: expressions evaluated and elements built.
pub const WORK: usize = 10_000_000;
/// Further steps for the filters of `for` expressions, which keep nothing in memory.
pub const FILTER_WORK: usize = 40_000_000;
/// How many of those one round's filter may take.
const FILTER_STEPS: usize = 32;
/// Size of an object or output whose attributes are shown. A larger one shows only its action.
pub const COMPARED_SIZE: usize = 2_000_000;
/// Size of all the values in one printed plan. Further changes show only their action.
pub const PRINTED_SIZE: usize = 50_000_000;
/// Pairs of equal elements that are searched to line two lists up. With more, only the ends are.
pub const ALIGNED_PAIRS: usize = 2_000_000;
/// Expressions that are followed in search of the literals behind one plan's instances.
pub const ANALYSIS_STEPS: usize = 500_000;
/// Expressions that are looked at in one definition, in search of the cause of a change.
pub const READING_STEPS: usize = 100_000;
/// Expressions that are followed in search of the source of one unknown value.
pub const TRACE_STEPS: usize = 2_000;

/// A limit that the input went past. `try` and `can` never hide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    Nesting,
    ModuleDepth,
    RepeatedDeclarations,
    Instances,
    ValueSize,
    NumberRange,
    Work,
}

impl Exceeded {
    pub fn explain(self) -> Message {
        match self {
            Self::Nesting => message!("limit-nesting", limit = NESTING),
            Self::ModuleDepth => message!("limit-module-depth", limit = MODULE_DEPTH),
            Self::RepeatedDeclarations => {
                message!("limit-repeated-declarations", limit = REPEATED_DECLARATIONS)
            }
            Self::Instances => message!("limit-instances", limit = INSTANCES),
            Self::ValueSize => message!("limit-value-size", limit = VALUE_SIZE),
            Self::NumberRange => message!("limit-number-range", limit = NUMBER_DIGITS),
            Self::Work => message!("limit-work", limit = WORK),
        }
    }
}

/// Counts the work of one plan.
#[derive(Debug, Default)]
pub struct Budget {
    spent: Cell<usize>,
    /// The part of `spent` that counts against [`FILTER_WORK`].
    on_filters: Cell<usize>,
    /// How often what is being evaluated will be: the instances and rounds around it, multiplied.
    repetitions: Cell<usize>,
}

/// What [`Budget::end_repeat`] goes back to.
pub(crate) struct Repetitions(usize);

impl Budget {
    /// Call before doing the work.
    pub fn charge(&self, steps: usize) -> Result<(), Exceeded> {
        self.spent.set(self.spent.get().saturating_add(steps));
        if self.is_exhausted() { Err(Exceeded::Work) } else { Ok(()) }
    }

    /// Announces that what follows is done so many times over.
    #[must_use]
    pub(crate) fn repeat(&self, times: usize) -> Repetitions {
        Repetitions(self.repetitions.replace(self.repetitions.get().max(1).saturating_mul(times)))
    }

    pub(crate) fn end_repeat(&self, outer: Repetitions) {
        self.repetitions.set(outer.0);
    }

    /// Moves what a filter has taken since [`Self::counted`] was `before` to [`FILTER_WORK`].
    ///
    /// Each round gets only its share, so a billion rounds get nothing and are refused as soon as ever.
    pub(crate) fn count_as_filter(&self, before: usize) {
        let share = (FILTER_WORK / self.repetitions.get().max(1)).min(FILTER_STEPS);
        let steps = self.counted().saturating_sub(before).min(share);
        if !self.is_exhausted() {
            self.on_filters.set((self.on_filters.get() + steps).min(FILTER_WORK));
        }
    }

    /// Starts over, for a question about a plan that is already made.
    pub fn reset(&self) {
        self.spent.set(0);
        self.on_filters.set(0);
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    /// The steps that count against [`WORK`].
    pub(crate) fn counted(&self) -> usize {
        self.spent.get() - self.on_filters.get()
    }

    pub fn is_exhausted(&self) -> bool {
        self.counted() > WORK
    }
}
