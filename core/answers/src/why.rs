//! Why keys or values are unknown.

use serde::{Deserialize, Serialize};

use crate::{Fix, Message, Span};

/// Why a block's `count` or `for_each` cannot be expanded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UnknownKeys {
    /// The keys that are known, as HCL writes them: `"static"`.
    pub known: Vec<String>,
    pub unknown: Vec<UnknownKey>,
    /// The parts of the expression that are unknown, or sensitive.
    pub spans: Vec<Span>,
    /// The real tool would know these keys; only Planground does not.
    pub not_simulated: bool,
    /// The keys are secret, so none is listed.
    pub sensitive: bool,
    pub trace: Trace,
    /// The rewrite to a map with known keys, once a plan has shown that it works.
    pub fix: Option<Fix>,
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub text: Message,
    pub span: Option<Span>,
    /// This is the step at which the keys were lost.
    pub loses_keys: bool,
}
