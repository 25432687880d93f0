//! `fix --json`. `docs/fixes.md` describes it.

use std::collections::BTreeMap;

use planground_messages::Catalog;
use serde::Serialize;

use super::Said;
use crate::{Message, Move};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fixes {
    pub format_version: &'static str,
    pub fixes: Vec<Rewrite>,
    pub declined: Vec<Declined>,
    pub patch: String,
    /// The new texts, by path.
    pub files: BTreeMap<String, String>,
    pub written: bool,
    /// What the plan of the rewritten files does not know.
    pub caveats: Vec<super::Caveat>,
}

/// What the command line adds, since it can look at states, git and other root modules.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CheckedFixes {
    #[serde(flatten)]
    pub fixes: Fixes,
    /// There is a rewrite, and there are no assumptions, caveats, errors or remaining shifts.
    pub proved: bool,
    pub applied: Applied,
    pub assumptions: Vec<Said>,
    pub others: Vec<OtherDeployment>,
}

/// What `fix --plan` gives when it has no files to rewrite.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SuggestedFixes {
    #[serde(flatten)]
    pub checked: CheckedFixes,
    /// The `moved` blocks, for those moves that can be written so.
    pub blocks: String,
}

/// What the moves were checked against.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Applied {
    /// `state`, `simulated_state`, `plan`, `commit` or `assumed`.
    pub source: &'static str,
    /// The state's path, or the commit's id.
    pub name: Option<String>,
}

/// A root module, variable file or state that shares a rewritten file.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OtherDeployment {
    pub path: String,
    /// Why a rewrite was declined for its sake.
    pub risk: Option<Said>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rewrite {
    #[serde(flatten)]
    pub description: SaidWithText,
    pub moves: Vec<Move>,
    pub needs_commands: bool,
    pub notes: Vec<Said>,
    pub remaining_shift: Option<Said>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Declined {
    pub address: String,
    #[serde(flatten)]
    pub reason: SaidWithText,
    pub keys: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SaidWithText {
    #[serde(flatten)]
    pub said: Said,
    /// The same as `detail`, for programs that read it under this name.
    pub text: String,
}

impl SaidWithText {
    fn new(message: &Message, catalog: &Catalog) -> Self {
        let said = Said::new(message, catalog);
        Self { text: said.detail.clone(), said }
    }
}

impl crate::Fixes {
    pub fn json(&self, patch: String, written: bool, catalog: &Catalog) -> Fixes {
        let made = |it: &crate::Rewrite| Rewrite {
            description: SaidWithText::new(&it.description, catalog),
            moves: it.moves.clone(),
            needs_commands: it.needs_commands,
            notes: it.notes.iter().map(|note| Said::new(note, catalog)).collect(),
            remaining_shift: it.remaining_shift.as_ref().map(|shift| Said::new(shift, catalog)),
        };
        let declined = |it: &crate::Declined| Declined {
            address: it.block.clone(),
            reason: SaidWithText::new(&it.reason, catalog),
            keys: it.keys.clone(),
        };
        let caveats = self.made.last().into_iter().flat_map(|last| &last.caveats);
        Fixes {
            format_version: "1.0",
            fixes: self.made.iter().map(made).collect(),
            declined: self.declined.iter().map(declined).collect(),
            patch,
            files: self.files.iter().map(|it| (it.path.clone(), it.after.clone())).collect(),
            written,
            caveats: caveats.map(|it| it.json(catalog)).collect(),
        }
    }
}
