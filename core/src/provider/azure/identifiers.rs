//! Resource ids that look like Azure's own: `/subscriptions/…/resourceGroups/…/providers/…`.

use super::{subscription, tenant};
use crate::provider::Request;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object};
use crate::provider::templates::{self, collection, entries};
use crate::value::Value;

const TEMPLATES: &str = include_str!("identifiers.txt");

/// Of a new object, or of one that a data source finds.
pub fn of(request: &Request, object: &Value, chance: &mut Chance) -> Attributes {
    let fallback = if object.get("resource_group_name").is_some() { "*" } else { "*_child" };
    let line = templates::line(TEMPLATES, kind(request)).or(templates::line(TEMPLATES, fallback));
    let mut fill = |hole: &str, object: &Value| fill(request, object, hole, chance);
    templates::identifiers(line.unwrap_or_default(), object, &mut fill)
}

pub fn placeholder(request: &Request, name: &str, chance: &mut Chance) -> Option<String> {
    match name {
        "subscription_id" => Some(subscription(request).to_owned()),
        "tenant_id" => Some(tenant(request).to_owned()),
        "ip_address" => Some(format!("203.0.113.{}", 1 + chance.below(254))),
        "id" => any_id(request, kind(request), chance).or_else(|| any_id(request, "*", chance)),
        // `principal_id` and the like name no type, and are UUIDs.
        _ => any_id(request, name.strip_suffix("_id")?, chance),
    }
}

/// The id of an object of which only the type is known.
fn any_id(request: &Request, kind: &str, chance: &mut Chance) -> Option<String> {
    let (_, template) =
        entries(templates::line(TEMPLATES, kind)?).find(|(name, _)| *name == "id")?;
    let name = Value::string(format!("example-{}", chance.hex(8)));
    let object = Value::object([("resource_group_name", "example".into()), ("name", name)]);
    templates::expand(template, &mut |hole, so_far| {
        let other_name = || (!so_far.is_empty()).then(|| "example".to_owned());
        fill(request, &object, hole, chance).or_else(other_name)
    })
}

fn fill(request: &Request, object: &Value, hole: &str, chance: &mut Chance) -> Option<String> {
    let scope = || format!("/subscriptions/{}", subscription(request));
    Some(match hole {
        "subscription" => scope(),
        "group" => {
            format!("{}/resourceGroups/{}/providers", scope(), object.text("resource_group_name")?)
        }
        "parent" => {
            let mut arguments =
                object.as_fields()?.iter().filter(|(name, _)| name.ends_with("_id"));
            let is_id = |text: &&str| text.starts_with("/subscriptions/");
            arguments.find_map(|(_, value)| value.as_str().filter(is_id))?.to_owned()
        }
        "things" => collection(kind(request).rsplit('_').next()?),
        "below_parent" => below_parent(object.text("type")?),
        "vault" => object.text("key_vault_id")?.rsplit('/').next()?.to_owned(),
        "uuid" => chance.uuid(),
        "32" => chance.hex(32),
        _ => object.text(hole)?.to_owned(),
    })
}

/// What stands between the parent's id and the name, for a type such as
/// `Microsoft.Network/virtualNetworks/subnets@2024-05-01`.
fn below_parent(api_type: &str) -> String {
    let path = api_type.split('@').next().unwrap_or_default();
    match path.split('/').collect::<Vec<_>>()[..] {
        [_, last @ "resourceGroups"] | [_, _, .., last] => last.to_owned(),
        _ => format!("providers/{path}"),
    }
}

fn kind<'a>(request: &'a Request) -> &'a str {
    request.type_name().trim_start_matches("azurerm_")
}
