//! What `explain` says of a plan, or of one address in it.

use serde::{Deserialize, Serialize};

use crate::{Basis, Causes, Caveat, Chain, Hint, Message, Trace, Unjudged, UnknownKeys};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// The resource or module that was asked about, if it is not the whole plan.
    pub address: Option<String>,
    /// A sentence or two, if an element was removed or some change is collateral.
    pub summary: Option<Message>,
    pub removed: Vec<Element>,
    pub inserted: Vec<Element>,
    /// The resource instances that change.
    pub changes: Vec<ExplainedChange>,
    /// The same changes, by root cause.
    pub causes: Causes,
    pub unjudged: Vec<Unjudged>,
    /// Those of the whole plan, or of the address that was asked about.
    pub caveats: Vec<Caveat>,
    pub unknown_keys: Vec<UnknownKeys>,
    /// Only what was asked about is traced.
    pub unknown_values: Vec<UnknownValue>,
    pub hints: Vec<Hint>,
    /// Set if the real tool made the plan.
    pub real_plan: Option<crate::RealPlan>,
}

/// An element of the list behind a `count` or `for_each`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Element {
    /// `beta`
    pub name: String,
    /// As HCL writes it: `"beta"`.
    pub written: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExplainedChange {
    pub address: String,
    pub action: PlannedAction,
    /// The action is an update, and the real plan may replace the object instead.
    pub may_replace: bool,
    pub basis: Basis,
    /// Why the change is collateral. An intended one has none.
    pub collateral: Option<Message>,
    pub cause: Chain,
    pub element_before: Option<Element>,
    pub element_after: Option<Element>,
    /// The address of the instance that will stand for `element_before`.
    pub element_went_to: Option<String>,
}

/// What the real tool would do with an instance, both orders of a replacement counting as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum PlannedAction {
    Create,
    Read,
    Update,
    Replace,
    Delete,
    Forget,
}

impl PlannedAction {
    pub fn name(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Read => "read",
            Self::Update => "update",
            Self::Replace => "replace",
            Self::Delete => "delete",
            Self::Forget => "forget",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnknownValue {
    /// An attribute's address, or the expression that was asked about.
    pub address: String,
    pub trace: Trace,
}
