//! Rewrites that keep existing objects. Each is checked by planning it before it is offered.

mod alike;
mod conversion;
mod counted;
mod draft;
mod for_each;
mod frozen;
mod harm;
mod keying;
mod moved;
mod observed;
mod parallel;
mod proof;
mod references;
mod removal;
mod renames;
mod state_moves;
mod ties;

pub(super) use for_each::{Batch, convert_together};
pub use for_each::{convert, convertible_blocks, to_for_each};
pub(super) use frozen::FrozenNumbers;
pub use harm::harm;
pub(super) use moved::root_block;
pub use moved::{Move, containers, moved_blocks, moved_text};
pub use observed::{Saving, saving_reindexing, saving_renames};
pub(super) use proof::{Trial, stored_at};
pub(super) use renames::pairs as renamed_pairs;
pub use renames::{likely_renames, renames};
pub use state_moves::Reindexing;

use std::rc::Rc;

use super::TextEdit;
use crate::plan::Summary;
use crate::{Message, message};

#[derive(Clone, Debug)]
pub struct Rewrite {
    /// One for each file that changes. The `moved` blocks are among them.
    pub edits: Vec<TextEdit>,
    pub moves: Vec<Move>,
    /// What the rewrite does, in a sentence.
    pub description: Message,
    /// The figures of the plan after the rewrite.
    pub summary: Summary,
}

impl Rewrite {
    /// One that moves nothing, and has not been planned yet.
    pub(super) fn of_edits(edits: Vec<TextEdit>, description: Message) -> Self {
        Self { edits, description, moves: Vec::new(), summary: Summary::default() }
    }
}

/// What else there is to know about a [`Rewrite`].
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// What was tried, and what to mind from now on.
    pub notes: Vec<Message>,
    /// What removing an element would still shift, or why that could not be planned.
    pub remaining_shift: Option<Message>,
    /// No `moved` block can make its moves, so they have to be run as commands.
    pub needs_commands: bool,
    /// A cure's edits before formatting, which touch nothing around them.
    pub bare_edits: Vec<TextEdit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Declined {
    /// Any of these attributes could be the key. Ask again with one.
    ChooseKey(Vec<Rc<str>>),
    Because(Message),
}

impl Declined {
    pub fn explain(&self) -> Message {
        match self {
            Self::ChooseKey(names) => message!("rewrite-choose-key", names = names.join(", ")),
            Self::Because(reason) => reason.clone(),
        }
    }
}

impl From<Message> for Declined {
    fn from(reason: Message) -> Self {
        Self::Because(reason)
    }
}
