//! The members of a plan in JSON that are read. Values stay text until they are wanted.

use std::borrow::Cow;
use std::collections::BTreeMap;

use planground_answers::PlanFile;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::{Message, message};

#[derive(Deserialize)]
pub struct Document<'a> {
    format_version: Option<String>,
    pub terraform_version: Option<String>,
    pub timestamp: Option<String>,
    #[serde(borrow)]
    pub variables: Option<&'a RawValue>,
    #[serde(borrow)]
    pub resource_changes: Option<Vec<ResourceChange<'a>>>,
    #[serde(borrow)]
    pub resource_drift: Option<Vec<ResourceChange<'a>>>,
    pub deferred_changes: Option<Vec<Deferred>>,
    #[serde(borrow)]
    pub output_changes: Option<BTreeMap<String, Change<'a>>>,
    #[serde(borrow)]
    pub prior_state: Option<State<'a>>,
    #[serde(borrow)]
    pub configuration: Option<Configuration<'a>>,
    pub errored: Option<bool>,
    /// OpenTofu writes none, and Terraform only since 1.8.
    pub complete: Option<bool>,
    /// Only Planground's own plans have it.
    pub caveats: Option<IgnoredAny>,
    // These tell what kind of file it is.
    planned_values: Option<IgnoredAny>,
    values: Option<IgnoredAny>,
    lineage: Option<IgnoredAny>,
    encrypted_data: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub struct ResourceChange<'a> {
    #[serde(borrow)]
    pub address: Cow<'a, str>,
    pub previous_address: Option<String>,
    #[serde(borrow, default)]
    pub provider_name: Cow<'a, str>,
    pub deposed: Option<String>,
    #[serde(borrow)]
    pub change: Change<'a>,
    pub action_reason: Option<String>,
}

#[derive(Deserialize)]
pub struct Change<'a> {
    pub actions: Vec<String>,
    #[serde(borrow)]
    pub before: Option<&'a RawValue>,
    #[serde(borrow)]
    pub after: Option<&'a RawValue>,
    #[serde(borrow)]
    pub after_unknown: Option<&'a RawValue>,
    #[serde(borrow)]
    pub before_sensitive: Option<&'a RawValue>,
    #[serde(borrow)]
    pub after_sensitive: Option<&'a RawValue>,
    #[serde(borrow)]
    pub replace_paths: Option<&'a RawValue>,
    #[serde(borrow)]
    pub importing: Option<&'a RawValue>,
}

#[derive(Deserialize)]
pub struct Deferred {
    pub resource_change: Addressed,
}

#[derive(Deserialize)]
pub struct Addressed {
    pub address: String,
}

#[derive(Deserialize)]
pub struct State<'a> {
    #[serde(borrow)]
    pub values: Option<Values<'a>>,
}

#[derive(Deserialize)]
pub struct Values<'a> {
    #[serde(borrow)]
    pub root_module: Option<Module<'a>>,
}

#[derive(Deserialize)]
pub struct Module<'a> {
    #[serde(borrow, default)]
    pub resources: Vec<Resource<'a>>,
    #[serde(borrow, default)]
    pub child_modules: Vec<Module<'a>>,
}

#[derive(Deserialize)]
pub struct Resource<'a> {
    #[serde(borrow)]
    pub address: Cow<'a, str>,
    #[serde(borrow, default)]
    pub provider_name: Cow<'a, str>,
    #[serde(default)]
    pub schema_version: usize,
    #[serde(default)]
    pub tainted: bool,
    pub deposed_key: Option<IgnoredAny>,
    #[serde(default)]
    pub depends_on: Vec<String>,
    #[serde(borrow)]
    pub values: Option<&'a RawValue>,
    #[serde(borrow)]
    pub sensitive_values: Option<&'a RawValue>,
}

#[derive(Deserialize)]
pub struct Configuration<'a> {
    #[serde(borrow)]
    pub root_module: Option<&'a RawValue>,
}

impl<'a> Document<'a> {
    /// A wrapper, such as that of GitHub Actions, may print lines before the plan and after it.
    /// No error quotes the text, which holds secrets.
    pub fn parse(text: &'a str) -> Result<Self, Message> {
        let refusal = |otherwise| match PlanFile::of(text) {
            Some(PlanFile::Events) => message!("real-plan-is-events"),
            Some(PlanFile::Printed) => message!("real-plan-is-printed"),
            Some(PlanFile::Json) | None => otherwise,
        };
        let start = match text.trim_start().starts_with('{') {
            true => 0,
            false if text.trim().is_empty() => return Err(message!("real-plan-empty")),
            false => text.find("\n{").ok_or_else(|| refusal(message!("real-plan-unrecognised")))?,
        };
        let (before, json) = text.split_at(start);
        let mut documents = serde_json::Deserializer::from_str(json).into_iter::<Self>();
        let document = documents.next().transpose().map_err(|error| {
            let (line, column) = (before.matches('\n').count() + error.line(), error.column());
            refusal(message!("real-plan-damaged", line = line, column = column))
        })?;
        let document = document.ok_or(message!("real-plan-empty"))?;
        document.check_kind().map_err(refusal)?;
        // Explaining only the first would hide what the others destroy.
        let rest = json.get(documents.byte_offset()..).unwrap_or_default();
        match rest.lines().any(|line| line.trim_start().starts_with('{')) {
            true => Err(message!("real-plan-several")),
            false => Ok(document),
        }
    }

    fn check_kind(&self) -> Result<(), Message> {
        let is_plan = self.planned_values.is_some() || self.resource_changes.is_some();
        match self.format_version.as_deref() {
            _ if self.encrypted_data.is_some() => Err(message!("real-plan-is-encrypted")),
            _ if self.lineage.is_some() || self.values.is_some() => {
                Err(message!("real-plan-is-state"))
            }
            // 0.2, of Terraform 0.15, is the first to say which values are sensitive.
            Some(version) if is_plan && (version == "0.2" || version.starts_with("1.")) => Ok(()),
            Some(version) if is_plan => Err(message!("real-plan-format", version = version)),
            _ => Err(message!("real-plan-unrecognised")),
        }
    }
}
