//! `checks`: how validations, preconditions, postconditions and `check` blocks fared.

use serde::Serialize;

use super::{Key, Mode};

/// One block that has conditions, in all its instances.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Check {
    pub address: CheckedBlock,
    pub status: CheckStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instances: Option<Vec<CheckedInstance>>,
}

/// Of several, the greatest stands for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum CheckStatus {
    Pass,
    /// Also what rests on a value that is not simulated.
    Unknown,
    Fail,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckedBlock {
    /// `resource`, `output_value`, `check` or `var`.
    pub kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    pub name: String,
    pub to_display: String,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub type_name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckedInstance {
    pub address: CheckedAddress,
    pub status: CheckStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problems: Option<Vec<CheckProblem>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CheckedAddress {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance_key: Option<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    pub to_display: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckProblem {
    pub message: String,
}
