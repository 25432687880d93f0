//! Hints, risks and iterations: what Planground says beyond the plan.

use serde::{Deserialize, Serialize};

use crate::{Edit, Hunk, Message, Range, Rewrite, RewrittenFile, Shown, Span};

/// Planground's own opinion, which the real tool does not give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub text: Message,
    pub span: Span,
    pub range: Range,
    /// The [`crate::Block::address`] of the block that it concerns.
    pub block: Option<String>,
    pub remedy: Remedy,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    None,
    Edits(Vec<Edit>),
    /// Rewriting `count` as `for_each` takes several plans, so it waits to be asked for.
    ToForEach,
    /// A cure that waits to be proved, and the number by which to ask for it.
    Cure(u32),
    /// The same, for a cure that is commands to run and no edit.
    Commands(u32),
    /// In an explanation, the cure has been asked for: this is what came of it.
    Tried(Box<Result<Cure, Message>>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cure {
    pub rewrite: Rewrite,
    /// The edits, before the files are formatted.
    pub hunks: Vec<Hunk>,
    pub files: Vec<RewrittenFile>,
}

impl Hint {
    /// Not if it concerns a block that has been deleted.
    pub fn has_place(&self) -> bool {
        self.span.from != self.span.to
    }
}

/// The next few of a block's `total` elements. There are none while the plan has errors.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Risks {
    pub risks: Vec<Risk>,
    pub total: u32,
}

/// What removing one element would do, once the configuration as it stands is applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Risk {
    /// As [`crate::Removable::name`].
    pub name: String,
    pub span: Span,
    pub destroyed: Addresses,
    pub replaced: Addresses,
    pub updated: Addresses,
    /// The title of the error that the plan would end in.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Addresses {
    pub first: Vec<String>,
    pub count: usize,
}

/// The rounds of a `for` or a `dynamic` block, in one instance and one round of those around it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Iterations {
    /// The instance's address, then the keys of the enclosing rounds.
    pub context: Vec<String>,
    /// The collection, if it is unknown and so has no rounds.
    pub unknown: Option<Shown>,
    pub rounds: Vec<Round>,
    /// How many rounds are left out.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub key: Shown,
    pub value: Shown,
    /// Of the `if` clause, if there is one.
    pub verdict: Option<Shown>,
    /// Where the result is a map.
    pub result_key: Option<Shown>,
    /// None for an element that the filter drops.
    pub result: Option<Shown>,
}
