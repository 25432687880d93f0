//! What `plan --json` and `explain --json` both say of how far they can be trusted.

use planground_messages::Catalog;
use serde::Serialize;

use super::Said;

/// What a verdict rests on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Basis {
    Language,
    Measured { provider: String, version: String },
    Assumed(Said),
    Observed,
}

/// An existing object of which the plan cannot say what happens, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Unjudged {
    pub address: String,
    #[serde(flatten)]
    pub why: Said,
}

/// One way in which the real plan may do more than this one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caveat {
    #[serde(flatten)]
    pub text: Said,
    pub addresses: Vec<String>,
}

impl crate::Basis {
    pub fn json(&self, catalog: &Catalog) -> Basis {
        match self {
            Self::Language => Basis::Language,
            Self::Observed => Basis::Observed,
            Self::Measured { provider, version } => {
                Basis::Measured { provider: provider.clone(), version: version.clone() }
            }
            Self::Assumed(assumption) => Basis::Assumed(Said::new(assumption, catalog)),
        }
    }
}

impl crate::Unjudged {
    pub fn json(&self, catalog: &Catalog) -> Unjudged {
        Unjudged { address: self.address.clone(), why: Said::new(&self.why, catalog) }
    }
}

impl crate::Caveat {
    pub fn json(&self, catalog: &Catalog) -> Caveat {
        Caveat { text: Said::new(&self.text(), catalog), addresses: self.addresses.clone() }
    }
}
