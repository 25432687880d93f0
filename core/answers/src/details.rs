//! What lies behind one row, fetched when it is opened.

use serde::{Deserialize, Serialize};

use crate::{Chain, Dynamic, Message};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    /// Why this action was chosen, and what the verdict rests on.
    pub notes: Vec<Message>,
    /// Empty if the instance does not change.
    pub cause: Chain,
    pub attributes: Vec<Attribute>,
    pub dynamics: Vec<Dynamic>,
}

/// One line of a diff. A collection or nested block has neither `before` nor `after`,
/// and its parts follow it, one level deeper. Attributes that stay null are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub depth: u16,
    /// `tags`, `"Name"` or `[0]`; empty for a set's element.
    pub name: String,
    pub change: Change,
    /// Given only for what is changed or removed.
    pub before: Option<Shown>,
    pub after: Option<Shown>,
    pub forces_replacement: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    #[default]
    Same,
    Added,
    Changed,
    Removed,
}

/// A value as far as it may be shown. A sensitive value's text never crosses to the page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shown {
    /// As HCL writes it.
    Text(String),
    /// A text that rests on a placeholder.
    Assumed(String),
    KnownAfterApply,
    /// The real tool would know it.
    NotSimulated,
    /// An error left it without a value.
    Failed,
    Sensitive,
    Ephemeral,
}
