//! What `hashicorp/aws` does beyond its measured table.

mod identifiers;
mod load_balancer;
mod lookups;
mod planning;
mod policy_document;
mod spelling;

use self::spelling::Rule;
use super::Request;
use super::chance::Chance;
use super::object::{Attributes, Object};
use super::quirks::{Finding, Query, Quirks};
use super::table::Change;
use crate::Message;
use crate::diag::Diagnostic;
use crate::schema::Effect;
use crate::value::{Marks, Value};

/// The account that AWS's own documentation uses.
const ACCOUNT: &str = "123456789012";
const DEFAULT_REGION: &str = "us-east-1";

pub struct Aws;

impl Quirks for Aws {
    fn derive(&self, request: &Request, prior: Option<&Value>, config: &Value) -> Attributes {
        let of_load_balancer = load_balancer::derive(request.type_name(), prior, config);
        [planning::derive(request, prior, config), of_load_balancer].concat()
    }

    fn setting(&self, name: &str) -> Option<Value> {
        (name == "region").then(|| Value::string(DEFAULT_REGION).marked(Marks::ASSUMED))
    }

    fn same_text(&self, type_name: &str, name: &str, stored: &str, written: &str) -> bool {
        Rule::of(type_name, name).is_some_and(|rule| rule.equates(stored, written))
    }

    fn spelling_rule(&self, type_name: &str, name: &str) -> Option<Message> {
        Some(Rule::of(type_name, name)?.assumption(name))
    }

    fn respells(&self, type_name: &str, name: &str) -> bool {
        Rule::of(type_name, name).is_some()
    }

    fn supplies(&self, type_name: &str, name: &str, stored: &Value) -> bool {
        planning::is_supplied(type_name, name, stored)
            || load_balancer::is_supplied(type_name, name, stored)
    }

    fn effect(&self, type_name: &str, change: &Change, config: &Value) -> Option<Effect> {
        planning::effect(type_name, change, config)
    }

    fn create(
        &self,
        request: &Request,
        planned: &Value,
        chance: &mut Chance,
    ) -> Result<Attributes, Diagnostic> {
        let mut created = identifiers::create(request, planned, chance);
        created.push(("tags_all", planning::all_tags(request, planned)));
        Ok(created)
    }

    fn placeholder(&self, request: &Request, name: &str, chance: &mut Chance) -> Option<String> {
        identifiers::placeholder(request, name, chance)
    }

    fn read(&self, query: &Query) -> Option<Result<Finding, Diagnostic>> {
        match query.request.type_name() {
            "aws_iam_policy_document" => Some(policy_document::read(query.config)),
            _ => lookups::read(query).map(Ok),
        }
    }
}

/// The region of an object: its own, or else its provider's.
fn region<'a>(request: &Request<'a>, object: &'a Value) -> &'a str {
    object.text("region").or(request.settings.text("region")).unwrap_or(DEFAULT_REGION)
}

/// A region's partition, and the DNS suffix of that.
fn partition(region: &str) -> (&'static str, &'static str) {
    match region {
        _ if region.starts_with("cn-") => ("aws-cn", "amazonaws.com.cn"),
        _ if region.starts_with("us-gov-") => ("aws-us-gov", "amazonaws.com"),
        _ => ("aws", "amazonaws.com"),
    }
}
