//! Why each object changes: chains back to the edits, grouped by edit, and drawn as a graph.

use serde::{Deserialize, Serialize};

use crate::{Message, PlannedAction, Range, Span};

/// One step on the way from a change back to its root cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CauseStep {
    /// A clause that can follow "because": `service_name is known only after apply`.
    pub text: Message,
    /// The object, block or named value that the step is about.
    pub address: Option<String>,
    pub span: Option<Span>,
    pub range: Option<Range>,
}

/// Why one instance changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    /// From the change back to the edit.
    pub steps: Vec<CauseStep>,
    /// Whole sentences on how it changes, such as who spread `create_before_destroy` to it.
    pub remarks: Vec<CauseStep>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Causes {
    /// The worst first. All that only creates is in one last group.
    pub groups: Vec<CauseGroup>,
    pub graph: Cascade,
}

/// The changes that have one root cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CauseGroup {
    /// `One edit (tags of aws_vpc.core) replaces 1 object and updates 1.` It counts `effects`.
    pub headline: Message,
    /// The worst first, creates last.
    pub effects: Vec<Effect>,
}

/// The instances of one block that change in the same way, for the same kind of reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// A [`crate::Block::address`].
    pub block: String,
    pub action: PlannedAction,
    /// The action is an update, and the real plan may replace the objects instead.
    pub may_replace: bool,
    pub is_collateral: bool,
    /// Each is a [`crate::Row::address`].
    pub addresses: Vec<String>,
    /// That of the first address.
    pub chain: Chain,
    /// Its position in [`Cascade::nodes`], if it is drawn.
    pub node: Option<u32>,
}

/// The union of the chains, with instances folded by block. Creates are left out unless something
/// follows from them. If any change is collateral, so are the groups that have no such change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cascade {
    pub nodes: Vec<CascadeNode>,
    pub edges: Vec<CascadeEdge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CascadeNode {
    pub kind: NodeKind,
    /// `tags of aws_vpc.core`, `local.zones`, or a block's address.
    pub label: Message,
    /// Only an [`NodeKind::Object`] has one.
    pub action: Option<PlannedAction>,
    pub may_replace: bool,
    /// How many instances it stands for. 0 unless it is an object.
    pub count: usize,
    pub is_collateral: bool,
    pub span: Option<Span>,
    pub range: Option<Range>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NodeKind {
    /// An edit, a flag, a taint or drift. No edge leads to it.
    Root,
    /// A local, variable, output, function or `depends_on` that passes a change on.
    Carrier,
    /// The instances of one block that have the same action, and are all collateral or all not.
    Object,
}

/// From a cause to its effect. Both are positions in [`Cascade::nodes`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CascadeEdge {
    pub from: u32,
    pub to: u32,
    /// What it reaches in an object: `service_name`, `replace_triggered_by`, `shifted index`.
    pub label: Option<Message>,
}
