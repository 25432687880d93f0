//! What `hashicorp/kubernetes` does beyond its measured table.

use super::chance::Chance;
use super::object::{Attributes, Object};
use super::quirks::{Finding, Query, Quirks};
use super::{Basis, Request};
use crate::diag::Diagnostic;
use crate::message;
use crate::value::{Marks, Value};

/// Maps whose values are quantities, such as `500m` or `1Gi`.
const QUANTITIES: [&str; 8] =
    ["capacity", "default", "default_request", "hard", "limits", "max", "min", "requests"];

pub struct Kubernetes;

impl Quirks for Kubernetes {
    fn same_text(&self, _: &str, name: &str, stored: &str, written: &str) -> bool {
        QUANTITIES.contains(&name)
            && thousandths(stored).is_some_and(|it| thousandths(written) == Some(it))
    }

    fn create(
        &self,
        _: &Request,
        planned: &Value,
        chance: &mut Chance,
    ) -> Result<Attributes, Diagnostic> {
        let named = |metadata: &Value| {
            let suffix = chance.draw("bcdfghjklmnpqrstvwxz2456789", 5);
            let name = format!("{}{suffix}", metadata.text("generate_name").unwrap_or_default());
            metadata.filled([
                ("name", Value::string(name).marked(Marks::INVENTED)),
                ("generation", Value::number(1).marked(Marks::ASSUMED)),
            ])
        };
        let blocks = planned.field("metadata");
        let blocks = blocks.with_children(blocks.children().iter().map(named).collect());
        Ok(id(&blocks).map(|id| ("id", id)).into_iter().chain([("metadata", blocks)]).collect())
    }

    fn placeholder(&self, _: &Request, name: &str, chance: &mut Chance) -> Option<String> {
        Some(match name {
            "uid" => chance.uuid(),
            "resource_version" => chance.draw("123456789", 6),
            "cluster_ip" => format!("10.96.{}.{}", chance.below(256), 1 + chance.below(254)),
            _ => return None,
        })
    }

    fn read(&self, query: &Query) -> Option<Result<Finding, Diagnostic>> {
        query.config.is_wholly_known().then_some(())?;
        let attributes = vec![("id", id(query.config.field("metadata"))?)];
        let assumption = Some(Basis::Assumed(message!("basis-placeholders")));
        Some(Ok(Finding { attributes, assumption }))
    }
}

/// `NAMESPACE/NAME`, or the name alone of what is in no namespace.
fn id(metadata: &Value) -> Option<Value> {
    let metadata = metadata.children().first()?;
    let name = metadata.text("name")?;
    let id = match metadata.get("namespace") {
        Some(namespace) if namespace.is_null() => format!("default/{name}"),
        Some(namespace) => format!("{}/{name}", namespace.as_str()?),
        None => name.to_owned(),
    };
    Some(Value::string(id).marked(metadata.field("name").marks()))
}

/// The cluster rewrites `0.5` as `500m`, and `1024Mi` as `1Gi`.
fn thousandths(quantity: &str) -> Option<u128> {
    let digits = quantity.trim_end_matches(|it: char| it.is_ascii_alphabetic());
    let unit = quantity.strip_prefix(digits)?;
    let power = |letter: &str| Some("KMGTPE".find(&letter.to_ascii_uppercase())? as u32 + 1);
    let factor = match (unit, unit.strip_suffix('i')) {
        ("", _) => 1000,
        ("m", _) => 1,
        (_, Some(letter)) => 1000 * 1024_u128.pow(power(letter)?),
        _ => 1000 * 1000_u128.pow(power(unit)?),
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let scaled = format!("{whole}{fraction}").parse::<u128>().ok()?.checked_mul(factor)?;
    Some(scaled.div_ceil(10_u128.checked_pow(u32::try_from(fraction.len()).ok()?)?))
}
