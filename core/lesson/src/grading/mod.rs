//! Grades exercises and answers questions, by planning.

mod check;
mod facts;
mod fence;
mod question;
mod stage;
mod verify;

use planground_core::dialect::Dialect;
use planground_core::engine::Needs;
use planground_core::provider::Shards;

use crate::Mistake;

pub struct Grader<'a> {
    pub shards: &'a Shards,
    pub dialect: Dialect,
}

/// Why there is no verdict.
#[derive(Debug)]
pub enum Stop {
    Mistake(Mistake),
    Needs(Needs),
}

impl From<Mistake> for Stop {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}
