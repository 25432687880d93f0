//! Rewrites that keep existing objects.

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
    /// What it would do in another workspace, or with a variable file that is not read.
    /// Never in [`Fixes`], where the host checks those.
    pub harm_elsewhere: Option<Message>,
    /// None of its moves starts at an existing object, so they take the list as it stands to be the
    /// one that was applied.
    pub moves_nothing: bool,
}

impl Rewrite {
    /// The moves as `state mv` commands, one a line.
    pub fn commands(&self) -> String {
        self.moves.iter().map(|it| &*it.command).collect::<Vec<_>>().join("\n")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub from: String,
    pub to: String,
    /// The `state mv` command that does the same as its `moved` block.
    pub command: String,
}

/// Why a block is left as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declined {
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
