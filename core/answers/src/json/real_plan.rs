//! What `explain --plan --json` adds. `docs/real-plans.md` describes it.

use planground_messages::Catalog;
use serde::Serialize;

use super::Said;
use crate::{Drift, Move, PlanFiles};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RealPlan {
    /// Whether the configuration's files gave source places.
    pub files: PlanFiles,
    pub drift: Vec<Drift>,
    pub saving_moves: Vec<SavingMoves>,
}

/// Moves that would keep objects which the plan destroys. They are not proved.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavingMoves {
    #[serde(flatten)]
    pub description: Said,
    /// In an order that `state mv` accepts.
    pub moves: Vec<Move>,
    /// The same as `moved` blocks, where those can do it.
    pub blocks: Option<String>,
}

impl crate::RealPlan {
    pub fn json(&self, catalog: &Catalog) -> RealPlan {
        let moves = |it: &crate::SavingMoves| SavingMoves {
            description: Said::new(&it.description, catalog),
            moves: it.moves.clone(),
            blocks: it.blocks.clone(),
        };
        RealPlan {
            files: self.files,
            drift: self.drift.clone(),
            saving_moves: self.saving_moves.iter().map(moves).collect(),
        }
    }
}
