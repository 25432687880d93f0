//! What `hashicorp/google` and `hashicorp/google-beta` do beyond their measured table.

mod identifiers;
mod labels;
mod lookups;
mod spelling;

use super::Request;
use super::chance::Chance;
use super::object::{Attributes, Object};
use super::quirks::{Finding, Query, Quirks};
use crate::diag::Diagnostic;
use crate::value::{Marks, Value};

/// For a provider block that leaves them to the environment.
const SETTINGS: [(&str, &str); 3] =
    [("project", "example-project"), ("region", "us-central1"), ("zone", "us-central1-a")];

pub struct Google;

impl Quirks for Google {
    fn derive(&self, request: &Request, prior: Option<&Value>, config: &Value) -> Attributes {
        labels::derive(request, prior, config)
    }

    fn setting(&self, name: &str) -> Option<Value> {
        default_setting(name).map(|text| Value::string(text).marked(Marks::ASSUMED))
    }

    fn same_text(&self, _: &str, name: &str, stored: &str, written: &str) -> bool {
        spelling::same(name, stored, written)
    }

    fn respells(&self, _: &str, name: &str) -> bool {
        spelling::is_link(name)
    }

    fn create(
        &self,
        request: &Request,
        planned: &Value,
        chance: &mut Chance,
    ) -> Result<Attributes, Diagnostic> {
        Ok(identifiers::of(request, planned, chance))
    }

    fn placeholder(&self, request: &Request, name: &str, chance: &mut Chance) -> Option<String> {
        identifiers::placeholder(request, name, chance)
    }

    fn read(&self, query: &Query) -> Option<Result<Finding, Diagnostic>> {
        lookups::read(query).map(Ok)
    }
}

fn default_setting(name: &str) -> Option<&'static str> {
    SETTINGS.iter().find(|(setting, _)| *setting == name).map(|(_, text)| *text)
}

/// An object's project, region or zone: its own, or else its provider's.
fn setting<'a>(request: &Request<'a>, object: &'a Value, name: &str) -> &'a str {
    let given = object.text(name).or(request.settings.text(name));
    given.or(default_setting(name)).unwrap_or_default()
}
