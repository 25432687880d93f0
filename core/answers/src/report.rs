//! A plan in summary: all that the page draws before anything is opened.

use serde::{Deserialize, Serialize};

use crate::{Addition, Attribute, Caveat, Edit, Hint, Message, Shown, Span, UnknownKeys};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub outcome: Outcome,
    /// The real tool made the plan.
    pub is_observed: bool,
    /// Causes, hints and removable elements are yet to come: plan again for them.
    pub is_sketch: bool,
    pub totals: Totals,
    /// What the totals leave open.
    pub caveats: Vec<Caveat>,
    /// What happened, in a sentence or two under the totals.
    pub story: Vec<Message>,
    /// Some change is collateral, so [`crate::Causes`] has a cascade to draw.
    pub has_cascade: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub hints: Vec<Hint>,
    /// In source order, a module's blocks after its call; blocks that only the state has come last.
    pub blocks: Vec<Block>,
    /// The root module's outputs: each at depth 0, followed by its parts.
    pub outputs: Vec<Attribute>,
    pub removables: Vec<Removable>,
    /// The root module's variables that neither a default nor a tfvars file gives a value,
    /// including those that [`crate::Step::variables`] sets.
    pub inputs: Vec<Input>,
    /// The module instances in which the console can evaluate. The root is the empty address.
    pub scopes: Vec<String>,
    /// The configuration reads `terraform.workspace`.
    pub reads_workspace: bool,
    /// The project's variable files that this plan did not read.
    pub unread_var_files: Vec<String>,
    /// What each of [`crate::Project::applied`] did.
    pub steps: Vec<Totals>,
    /// The files of provider data that could not be fetched. Planning again tries again.
    pub failed_downloads: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The plan is whole, and can be applied.
    #[default]
    Planned,
    /// Some blocks have errors; the results of the others stand.
    Partial,
    /// A syntax error: only the diagnostics count, and the page keeps its last result as stale.
    /// The worker likewise goes on answering questions from the last plan that parsed.
    Unparsed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    pub add: usize,
    pub change: usize,
    pub destroy: usize,
    pub import: usize,
    pub forget: usize,
    pub moved: usize,
    /// Outputs that change.
    pub outputs: usize,
}

/// A project planned from scratch, as the reader of a link to it would.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rehearsal {
    pub outcome: Outcome,
    pub totals: Totals,
    /// The same for two plans that print the same.
    pub digest: u64,
    /// The paths of the files that any step reads.
    pub files_read: Vec<String>,
}

/// A `resource`, `data` or `module` block, with its instances in all module instances.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// Without instance keys, and unique in a report: `module.net.aws_subnet.private`.
    pub address: String,
    pub kind: BlockKind,
    pub repetition: Repetition,
    /// Its keys are positions in a list, so they shift.
    pub is_positional: bool,
    /// The whole block. One that is no longer in the configuration has none.
    pub span: Option<Span>,
    /// In the order of their keys.
    pub rows: Vec<Row>,
    /// The `dynamic` blocks of the first instance; [`crate::Details`] has those of each.
    pub dynamics: Vec<Dynamic>,
    pub unknown_keys: Option<UnknownKeys>,
    /// The skeleton of the mock that would make its keys known.
    pub mock: Option<Addition>,
    /// The first few things that the verdicts on its instances take for granted.
    pub assumptions: Vec<Message>,
    /// An error here, or in something that it needs, left it wholly or partly unplanned.
    pub failed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlockKind {
    #[default]
    Resource,
    Data,
    Module,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Repetition {
    #[default]
    Single,
    Count,
    ForEach,
}

/// One instance, before and after.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// In full, and unique in a report: `module.net["a"].aws_subnet.private[0]`.
    pub address: String,
    pub action: Action,
    pub before: Option<Cell>,
    pub after: Option<Cell>,
    /// The row that will stand for this row's element: remove "a" from `["a", "b"]`, and row 1's
    /// "b" goes to row 0. None if the element is gone.
    pub went_to: Option<u32>,
    /// The address that the instance had, if it moves.
    pub moved_from: Option<String>,
    /// It changes by way of a shift, an unknown value, a deferred read, a trigger or a replacement.
    pub collateral: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// What tells it from its block's other instances, enclosing modules' keys first:
    /// `[0]`, `["a"][0]`, or nothing.
    pub key: String,
    /// The element that it stands for, or else its most telling argument.
    /// Short, and a string has no quotes: `alpha`.
    pub label: Option<Shown>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    #[default]
    None,
    Create,
    Update,
    Replace,
    /// Nothing says which of the two the provider would choose.
    UpdateOrReplace,
    Destroy,
    /// Only the address changes.
    Move,
    /// A data source that is read during apply.
    Read,
    Import,
    Forget,
    /// It exists, and the plan cannot say what happens to it. Its details say why.
    Unjudged,
}

/// What a `dynamic` block unfolds into.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dynamic {
    /// The generated blocks' type, after those of enclosing dynamic blocks: `rule[0].header`.
    pub name: String,
    pub span: Span,
    /// One for each generated block; none if the collection is unknown.
    pub items: Option<Vec<Cell>>,
}

/// An element of a literal that feeds a `count` or `for_each`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Removable {
    /// The element, or its key in a map, short and as HCL writes it: `"beta"`.
    pub name: String,
    /// The control is drawn at this span's end.
    pub span: Span,
    pub edit: Edit,
    /// The positions in [`Report::blocks`] of the blocks that it feeds.
    pub feeds: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    /// Its type constraint as HCL writes it.
    pub ty: String,
    pub description: Option<String>,
    pub sensitive: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The real tool's title, always in English.
    pub title: String,
    pub detail: Message,
    pub span: Option<Span>,
    /// The line on which `span` starts, from 1.
    pub line: u32,
    /// The position in [`Report::blocks`] of the block that it concerns.
    pub block: Option<u32>,
    /// The first few instances in which it arose, of `instance_count`.
    pub instances: Vec<String>,
    pub instance_count: usize,
    /// Puts the nearest valid name in place of one that does not exist.
    pub suggestion: Option<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    /// Planground's own advice, which the real tool does not give.
    #[cfg_attr(test, ts(skip))]
    Hint,
}
