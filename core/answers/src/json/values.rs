//! `planned_values` and `prior_state`: objects and outputs by module, as `show -json` has a state.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Instance, Raw};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
pub struct PriorState<V = Raw> {
    pub format_version: &'static str,
    pub terraform_version: &'static str,
    pub values: Values<V>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
pub struct Values<V = Raw> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub outputs: Option<BTreeMap<String, OutputValue<V>>>,
    pub root_module: ModuleValues<V>,
}

/// It has no `type` and `value` while any part is unknown.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
pub struct OutputValue<V = Raw> {
    pub sensitive: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub deprecated: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ty: Option<V>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub value: Option<V>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
pub struct ModuleValues<V = Raw> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub resources: Option<Vec<ResourceValues<V>>>,
    /// The root module has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub address: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub child_modules: Option<Vec<ModuleValues<V>>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(concrete(V = super::typescript::Json)))]
pub struct ResourceValues<V = Raw> {
    #[serde(flatten)]
    pub instance: Instance,
    pub schema_version: usize,
    /// What is unknown or not simulated is left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub values: Option<V>,
    pub sensitive_values: V,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub depends_on: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub tainted: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub deposed_key: Option<String>,
}
