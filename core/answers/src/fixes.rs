//! Rewrites that keep existing objects.

use planground_messages::message;
use serde::{Deserialize, Serialize};

use crate::{Caveat, Edit, Message, Totals};

/// Every rewrite that applies, each made on the result of the one before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fixes {
    pub made: Vec<Rewrite>,
    pub declined: Vec<Declined>,
    /// What all the rewrites together come to.
    pub files: Vec<RewrittenFile>,
}

/// A change to the text that a plan has borne out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rewrite {
    pub description: Message,
    /// Empty in [`Fixes`], which gives whole files instead.
    pub edits: Vec<Edit>,
    pub moves: Vec<Move>,
    /// What the plan adds, changes and destroys afterwards.
    pub totals: Totals,
    /// What that plan does not know. While there is any, the rewrite is not proved.
    /// In [`Fixes`], each has those of the plan after the last.
    pub caveats: Vec<Caveat>,
    /// That plan still has errors. In [`Fixes`], it is the plan after the last.
    pub has_errors: bool,
    /// What it would do in another workspace, or with a variable file that is not read.
    /// Never in [`Fixes`], where the host checks those.
    pub harm_elsewhere: Option<Message>,
    /// None of its moves starts at an existing object, so they take the list as it stands to be the
    /// one that was applied.
    pub moves_nothing: bool,
    /// What was tried, and what to mind from now on.
    pub notes: Vec<Message>,
    /// What removing an element would still shift, or why that could not be planned.
    pub remaining_shift: Option<Message>,
    /// No `moved` block can make its moves, so they have to be run as commands.
    pub needs_commands: bool,
}

impl Rewrite {
    /// The weightiest reason not to call it proved.
    pub fn doubt(&self) -> Option<Message> {
        let errors = self.has_errors.then(|| message!("pitfall-errors-left"));
        let caveat = self.caveats.first().map(Caveat::text);
        self.harm_elsewhere.clone().or(errors).or(self.remaining_shift.clone()).or(caveat)
    }

    /// What the plan does afterwards. Its totals are given only if it is proved.
    pub fn outcome(&self) -> Message {
        let Totals { add, change, destroy, .. } = self.totals;
        match self.doubt() {
            Some(reason) => message!("pitfall-unproved", reason = reason),
            None => message!("pitfall-proved", add = add, change = change, destroy = destroy),
        }
    }

    /// The moves as `state mv` commands, one a line.
    pub fn commands(&self) -> String {
        self.moves.iter().map(|it| &*it.command).collect::<Vec<_>>().join("\n")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    pub from: String,
    pub to: String,
    /// The `state mv` command that does the same as its `moved` block.
    pub command: String,
}

/// Why a block is left as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declined {
    /// Empty for what lies in no resource block or module call.
    pub block: String,
    pub reason: Message,
    /// Attributes of which any could be the key. Ask again with one.
    pub keys: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RewrittenFile {
    /// From the root module.
    pub path: String,
    pub before: String,
    pub after: String,
}
