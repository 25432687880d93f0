//! What `hashicorp/azurerm` and `azure/azapi` do beyond a measured table.

mod identifiers;

use super::chance::Chance;
use super::object::{Attributes, Object};
use super::quirks::{Finding, Query, Quirks};
use super::{Basis, Request};
use crate::diag::Diagnostic;
use crate::message;
use crate::value::Value;

const SUBSCRIPTION: &str = "12345678-1234-4321-8765-123456789012";
const TENANT: &str = "87654321-4321-4321-8765-210987654321";

pub struct Azure;

impl Quirks for Azure {
    fn same_text(&self, _: &str, name: &str, stored: &str, written: &str) -> bool {
        let plain = |location: &str| location.replace(' ', "").to_ascii_lowercase();
        name == "location" && plain(stored) == plain(written)
    }

    fn respells(&self, _: &str, name: &str) -> bool {
        name == "location"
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
        read(query).map(Ok)
    }
}

#[inline(never)] // Named in app/worker/parts.txt.
fn read(Query { request, config, .. }: &Query) -> Option<Finding> {
    // What is made up goes by the arguments, and would not tell one symbol from another.
    config.is_wholly_known().then_some(())?;
    let mut chance = Chance::from_text(&request.query(config));
    let of_alias = (request.generation != 0)
        .then(|| Chance::from_text(&request.generation.to_string()).uuid());
    let given = config.text("subscription_id").or(request.settings.text("subscription_id"));
    let subscription = given.or(of_alias.as_deref()).unwrap_or(SUBSCRIPTION);
    let scope = format!("/subscriptions/{subscription}");
    let mut attributes: Attributes = match request.type_name() {
        "azurerm_subscription" => vec![("id", scope.into())],
        "azurerm_client_config" => {
            vec![("client_id", chance.uuid().into()), ("object_id", chance.uuid().into())]
        }
        "azapi_client_config" => {
            vec![("subscription_resource_id", scope.into()), ("object_id", chance.uuid().into())]
        }
        _ => {
            let attributes = identifiers::of(request, config, &mut chance);
            let assumption = Some(Basis::Assumed(message!("basis-placeholders")));
            return (!attributes.is_empty()).then_some(Finding { attributes, assumption });
        }
    };
    attributes.push(("subscription_id", subscription.into()));
    attributes.push(("tenant_id", tenant(request).into()));
    let assumption = message!("placeholder-subscription", subscription = subscription);
    Some(Finding { attributes, assumption: Some(Basis::Assumed(assumption)) })
}

fn subscription<'a>(request: &Request<'a>) -> &'a str {
    request.settings.text("subscription_id").unwrap_or(SUBSCRIPTION)
}

fn tenant<'a>(request: &Request<'a>) -> &'a str {
    request.settings.text("tenant_id").unwrap_or(TENANT)
}
