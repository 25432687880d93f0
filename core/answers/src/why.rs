//! Why keys or values are unknown.

use serde::{Deserialize, Serialize};

use crate::{Fix, Message, Range, Span};

/// Why a block's `count` or `for_each` cannot be expanded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnknownKeys {
    pub block: String,
    pub obstacle: Obstacle,
    /// The keys that are known, as HCL writes them: `"static"`.
    pub known: Vec<String>,
    pub unknown: Vec<UnknownKey>,
    /// The parts of the expression that are unknown, or sensitive.
    pub spans: Vec<Span>,
    pub ranges: Vec<Range>,
    pub trace: Trace,
    /// The rewrite to a map with known keys, once a plan has shown that it works.
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    #[default]
    KnownAfterApply,
    /// The real tool would know these keys; only Planground does not.
    NotSimulated,
    /// The keys are secret, so none is listed.
    Sensitive,
}

/// One key that is unknown, or the whole collection or count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnknownKey {
    /// `terraform_data.worker["primary"].id`
    pub waits_for: String,
    /// The block that computes it.
    pub source: Option<Span>,
    /// The key as HCL writes it, when all that is unknown is whether it passes a filter.
    pub candidate: Option<String>,
}

/// The way back from an expression to what makes it unknown or sensitive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// From the use to the source.
    pub links: Vec<Link>,
    /// What would help, and what would not.
    pub notes: Vec<Message>,
    /// The address at which the chain ends. A secret has none.
    pub waits_for: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub text: Message,
    pub span: Option<Span>,
    pub range: Option<Range>,
    /// This is the step at which the keys were lost.
    pub loses_keys: bool,
}
