//! Everything that a plan depends on.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Dialect;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Project {
    pub dialect: Dialect,
    pub seed: u32,
    /// The time of the first step, in seconds since 1970.
    pub clock: i64,
    /// A state file's text, which the first step starts from. Never stored and never in a link.
    pub imported_state: Option<Arc<str>>,
    /// Set if `imported_state` is a real plan in JSON: `current` as it was when the plan came.
    pub planned_step: Option<Arc<Step>>,
    /// Applied in order, these make the state that `current` is planned against.
    pub applied: Vec<Step>,
    pub current: Step,
    /// How many of the last applied steps the plan leaves out.
    pub steps_back: usize,
    /// The plan starts from empty state, whatever was imported or applied.
    pub fresh: bool,
    /// Files came from the user's disk, so its tfvars may hold real secrets.
    pub imported: bool,
    /// It had an imported state, which saving or sharing left out.
    pub lacks_state: bool,
    /// The sensitive variables whose typed values stay in memory.
    pub secret_variables: Vec<String>,
}

impl Project {
    /// How many of the applied steps make the state that `current` is planned against.
    pub fn position(&self) -> usize {
        if self.fresh { 0 } else { self.applied.len().saturating_sub(self.steps_back) }
    }
}

/// One version of the configuration, with the options that it is planned or applied with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub files: Vec<File>,
    /// The root module's folder; empty for the project's top.
    pub root: String,
    /// Values by variable name, as `-var` takes them.
    pub variables: BTreeMap<String, String>,
    /// Paths from the project's top, read in order after the files that load automatically.
    pub var_files: Vec<String>,
    /// Empty for `default`. Each workspace has a state of its own.
    pub workspace: String,
    pub targets: Vec<String>,
    pub excludes: Vec<String>,
    pub replacements: Vec<String>,
    pub destroy: bool,
    pub left_out: LeftOut,
}

/// What saving or sharing took out of a step. The plan ignores it: a page asks for these again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeftOut {
    /// Paths. A folder's ends with a slash.
    pub files: Vec<String>,
    pub variables: Vec<String>,
    /// One of them was not as the current step had it.
    pub differed: bool,
}

impl LeftOut {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.variables.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    /// From the project's top, with forward slashes.
    pub path: String,
    pub text: Arc<str>,
}
