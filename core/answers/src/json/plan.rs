//! `plan --json`: Terraform's plan format, with a few members of our own.
//!
//! `V` holds a value of the configuration, which can be any JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;

use super::{Basis, Caveat, Check, Diagnostic, PriorState, Unjudged, Values};
use crate::{Dialect, Severity};

/// JSON kept as text, since a Terraform number can have more digits than any of Rust's.
#[derive(Clone, Debug, Serialize)]
pub struct Raw(pub Box<RawValue>);

impl From<String> for Raw {
    fn from(json: String) -> Self {
        Self(RawValue::from_string(json).unwrap_or_default())
    }
}

/// Like the real tools' plan JSON, it holds sensitive values in the clear.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
pub struct Plan<V = Raw> {
    pub format_version: &'static str,
    pub terraform_version: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub variables: Option<BTreeMap<String, Variable<V>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub planned_values: Option<Values<V>>,
    pub resource_changes: Vec<ResourceChange<V>>,
    pub output_changes: BTreeMap<String, Change<V>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub prior_state: Option<PriorState<V>>,
    /// What is written, unevaluated: constants and references.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub configuration: Option<V>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub relevant_attributes: Option<Vec<RelevantAttribute>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub checks: Option<Vec<Check>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub timestamp: Option<String>,
    /// The data sources that were read while planning.
    pub data_reads: Vec<DataRead>,
    /// Existing objects of which the plan cannot say what happens.
    pub unjudged: Vec<Unjudged>,
    /// Unless this is empty, the real plan may do more than `resource_changes` says.
    pub caveats: Vec<Caveat>,
    pub applyable: bool,
    /// No error, targeting, missing module or value that is not simulated has left an object out.
    pub complete: bool,
    pub errored: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl<V> Plan<V> {
    /// A plan of nothing, with these errors and warnings.
    pub fn empty(dialect: Dialect, diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            format_version: "1.2",
            terraform_version: dialect.version(),
            variables: None,
            planned_values: None,
            resource_changes: Vec::new(),
            output_changes: BTreeMap::new(),
            prior_state: None,
            configuration: None,
            relevant_attributes: None,
            checks: None,
            timestamp: None,
            data_reads: Vec::new(),
            unjudged: Vec::new(),
            caveats: Vec::new(),
            applyable: false,
            complete: false,
            errored: diagnostics.iter().any(|it| it.severity == Severity::Error),
            diagnostics,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
pub struct Variable<V = Raw> {
    pub value: V,
}

/// An attribute of a resource, which some change is made from.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RelevantAttribute {
    pub resource: String,
    pub attribute: Vec<Key>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Instance {
    pub address: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub module_address: Option<String>,
    pub mode: Mode,
    #[serde(rename = "type")]
    pub type_name: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub index: Option<Key>,
    pub provider_name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Managed,
    Data,
    Ephemeral,
}

/// An instance's key, or a step into a value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Key {
    Index(usize),
    Name(String),
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
pub struct ResourceChange<V = Raw> {
    #[serde(flatten)]
    pub instance: Instance,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub previous_address: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub deposed: Option<String>,
    pub change: Change<V>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub action_reason: Option<&'static str>,
    pub basis: Basis,
}

/// Two values, and masks of the same shape that mark places in them with `true`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
pub struct Change<V = Raw> {
    pub actions: &'static [Action],
    pub before: V,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub after: Option<V>,
    pub after_unknown: V,
    /// The unknown values that the real tool would know.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub after_not_simulated: Option<V>,
    /// The values that rest on a placeholder.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub after_assumed: Option<V>,
    pub before_sensitive: V,
    pub after_sensitive: V,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub replace_paths: Option<Vec<Vec<Key>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub importing: Option<Importing<V>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    NoOp,
    Create,
    Read,
    Update,
    Delete,
    Forget,
    /// Of an ephemeral resource, in OpenTofu.
    Open,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
#[serde(rename_all = "lowercase")]
pub enum Importing<V = Raw> {
    Id(String),
    Identity(V),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DataRead {
    #[serde(flatten)]
    pub instance: Instance,
    pub basis: Basis,
}
