//! Rewrites that keep existing objects. Each is checked by planning it before it is offered.

mod counted;
mod for_each;
mod harm;
mod keying;
mod moved;
mod proof;
mod references;
mod renames;

pub use for_each::{convertible_blocks, to_for_each};
pub use harm::harm;
pub use moved::{Move, moved_blocks};
pub(super) use renames::pairs as renamed_pairs;
pub use renames::renames;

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
