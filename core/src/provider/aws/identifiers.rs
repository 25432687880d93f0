//! Ids, ARNs and names that look like AWS's own.

use super::{ACCOUNT, partition, region};
use crate::addr::Mode;
use crate::provider::Request;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object, awaits_apply};
use crate::provider::templates::{self, entries};
use crate::value::{Marks, Value};

const TEMPLATES: &str = include_str!("identifiers.txt");

/// Arguments that can be left to the provider, which then builds on the second of the pair.
const GENERATED_NAMES: [(&str, &str); 4] = [
    ("name", "name_prefix"),
    ("bucket", "bucket_prefix"),
    ("identifier", "identifier_prefix"),
    ("key_name", "key_name_prefix"),
];

pub fn create(request: &Request, planned: &Value, chance: &mut Chance) -> Attributes {
    let mut created = Attributes::new();
    for (name, prefix) in
        GENERATED_NAMES.into_iter().filter(|(_, prefix)| planned.get(prefix).is_some())
    {
        let prefix = planned.text(prefix).unwrap_or("terraform-");
        created.push((name, format!("{prefix}{}", chance.draw("0123456789", 26)).into()));
    }
    let mut object = planned.filled(created.clone());
    let kind = kind(request);
    // The many resources that configure a bucket go by its name.
    let fallback = if kind.starts_with("s3_bucket_") { "id={bucket}" } else { "" };
    for (name, template) in entries(templates(kind).unwrap_or(fallback)) {
        if awaits_apply(object.field(name))
            && let Some(text) = expand(template, name, request, &object, chance)
            && let Ok(value) = Value::string(&*text).convert(object.field(name).ty())
        {
            // The rest has the very form of a real id, so a check that fails on it is a real error.
            let marks = if text.contains(ACCOUNT) { Marks::INVENTED } else { Marks::NONE };
            let value = value.marked(marks);
            object = object.with([(name, value.clone())]);
            created.push((name, value));
        }
    }
    created
}

/// What a data source finds of the type's templates, given its arguments.
pub fn find(request: &Request, config: &Value, chance: &mut Chance) -> Attributes {
    let mut object = config.clone();
    let mut found = Attributes::new();
    for (name, template) in entries(templates(kind(request)).unwrap_or_default()) {
        // A fixed word is a new object's first state, which says nothing of an existing one.
        if template.contains('{')
            && object
                .get(name)
                .is_some_and(|value| value.is_null() && *value.ty() == crate::value::Type::String)
            && let Some(text) = expand(template, name, request, &object, chance)
        {
            object = object.with([(name, Value::string(&*text))]);
            found.push((name, text.into()));
        }
    }
    found
}

pub fn placeholder(request: &Request, name: &str, chance: &mut Chance) -> Option<String> {
    let region = region(request, const { &Value::NULL });
    let (service, thing) = kind(request).split_once('_').unwrap_or(("ec2", kind(request)));
    match name {
        "account_id" | "owner_id" => Some(ACCOUNT.to_owned()),
        "region" => Some(region.to_owned()),
        "availability_zone" => Some(format!("{region}a")),
        "id" if request.address.resource.mode == Mode::Managed => Some(chance.hex(17)),
        _ if name == "arn" || name.ends_with("_arn") => {
            let resource = format!("{service}:{}/{}", thing.replace('_', "-"), chance.hex(17));
            Some(arn(&resource, region))
        }
        _ => {
            // `default_route_table_id` is the id of a `route_table`.
            let words = name.strip_suffix("_id")?;
            let tails = words.match_indices('_').map(|(at, _)| &words[at + 1..]);
            std::iter::once(words).chain(tails).find_map(|kind| {
                let (_, template) = entries(templates(kind)?).find(|(name, _)| *name == "id")?;
                expand(template, "id", request, &Value::NULL, chance)
            })
        }
    }
}

fn kind<'a>(request: &'a Request) -> &'a str {
    request.type_name().trim_start_matches("aws_")
}

fn templates(kind: &str) -> Option<&'static str> {
    templates::line(TEMPLATES, kind)
}

/// `None` if the template names an attribute that has no value.
fn expand(
    template: &str,
    name: &str,
    request: &Request,
    object: &Value,
    chance: &mut Chance,
) -> Option<String> {
    let region = region(request, object);
    let is_short_arn =
        name.contains("arn") && !template.starts_with('{') && !template.starts_with("arn:");
    let text = templates::expand(template, &mut |hole, text| {
        Some(match (hole, hole.trim_start_matches('U').parse()) {
            (_, Ok(count)) if hole.starts_with('U') => {
                chance.draw("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", count)
            }
            (_, Ok(17)) => format!("0{}", chance.hex(16)),
            (_, Ok(count)) => chance.hex(count),
            ("uuid", _) => chance.uuid(),
            ("region", _) => region.to_owned(),
            ("account", _) => ACCOUNT.to_owned(),
            ("partition", _) => partition(region).0.to_owned(),
            ("path", _) => object.text("path").unwrap_or("/").to_owned(),
            _ if text.ends_with("parameter/") => {
                object.text(hole)?.trim_start_matches('/').to_owned()
            }
            _ => object.text(hole)?.to_owned(),
        })
    })?;
    Some(if is_short_arn { arn(&text, region) } else { text })
}

fn arn(short: &str, region: &str) -> String {
    let (service, resource) = short.split_once(':').unwrap_or((short, ""));
    let partition = partition(region).0;
    match resource.strip_prefix(':') {
        Some(global) => format!("arn:{partition}:{service}::{ACCOUNT}:{global}"),
        None => format!("arn:{partition}:{service}:{region}:{ACCOUNT}:{resource}"),
    }
}
