//! What a particular provider does beyond its measured table.

use super::chance::Chance;
use super::object::Attributes;
use super::table::Change;
use super::validate::Complaint;
use super::{Basis, Request, aws, azure, google, kubernetes, utility};
use crate::Message;
use crate::diag::Diagnostic;
use crate::schema::{Block, Effect};
use crate::value::Value;

/// The quirks of the provider with this source, which has no public registry's host.
pub fn of(source: &str) -> &'static dyn Quirks {
    match source.split_once('/') {
        Some(("hashicorp" | "opentofu", name)) => match name {
            "aws" => &aws::Aws,
            "azurerm" => &azure::Azure,
            "google" | "google-beta" => &google::Google,
            "kubernetes" => &kubernetes::Kubernetes,
            "local" => &utility::Local,
            "null" => &utility::Null,
            "random" => &utility::Random,
            "time" => &utility::Time,
            "tls" => &utility::Tls,
            _ => &Plain,
        },
        Some(("azure", "azapi")) => &azure::Azure,
        _ => &Plain,
    }
}

/// Values arrive without sensitive marks, and may hold unknowns.
pub trait Quirks: Sync {
    fn validate(&self, _type_name: &str, _config: &Value) -> Option<Complaint> {
        None
    }

    /// Attributes that the provider works out while planning, and treats as if they were written.
    fn derive(&self, _request: &Request, _prior: Option<&Value>, _config: &Value) -> Attributes {
        Vec::new()
    }

    /// The value of an argument that the provider block leaves to the environment.
    fn setting(&self, _name: &str) -> Option<Value> {
        None
    }

    /// Whether the provider sees no difference between two strings in this attribute.
    fn same_text(&self, _type_name: &str, _name: &str, _stored: &str, _written: &str) -> bool {
        false
    }

    /// What [`Self::same_text`] takes for granted about this attribute, if there is more to say
    /// than that the spelling differs.
    fn spelling_rule(&self, _type_name: &str, _name: &str) -> Option<Message> {
        None
    }

    /// Whether [`Self::same_text`] can hold of two different strings in this attribute.
    fn respells(&self, _type_name: &str, _name: &str) -> bool {
        false
    }

    /// Whether the cloud supplies this member when it is left out, though the schema does not say.
    fn supplies(&self, _type_name: &str, _name: &str, _stored: &Value) -> bool {
        false
    }

    /// The effect of a change, where that depends on more than the table can tell.
    fn effect(&self, _type_name: &str, _change: &Change, _config: &Value) -> Option<Effect> {
        None
    }

    /// Values for what a plan left unknown. The rest is made up from names and types.
    fn create(
        &self,
        _request: &Request,
        _planned: &Value,
        _chance: &mut Chance,
    ) -> Result<Attributes, Diagnostic> {
        Ok(Vec::new())
    }

    /// All of an imported object that is not null, if its id alone tells that.
    fn import(&self, _type_name: &str, _id: &str) -> Option<Attributes> {
        None
    }

    /// A believable string for an attribute of this name.
    fn placeholder(&self, _request: &Request, _name: &str, _chance: &mut Chance) -> Option<String> {
        None
    }

    /// What a data source finds, if more can be said than placeholders do.
    fn read(&self, _query: &Query) -> Option<Result<Finding, Diagnostic>> {
        None
    }
}

pub struct Query<'a> {
    pub request: &'a Request<'a>,
    pub schema: &'a Block,
    pub config: &'a Value,
    pub files: &'a dyn crate::source::Files,
}

pub struct Finding {
    pub attributes: Attributes,
    /// `None` if the real provider finds exactly this, wherever it runs.
    pub assumption: Option<Basis>,
}

impl Finding {
    pub fn exact(attributes: Attributes) -> Self {
        Self { attributes, assumption: None }
    }
}

/// A provider that has only its table.
pub struct Plain;

impl Quirks for Plain {}
