//! Ids and self links that look like Google Cloud's own.

use super::setting;
use crate::provider::Request;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object, awaits_apply};
use crate::provider::templates::{self, collection};
use crate::value::{Marks, Value};

const TEMPLATES: &str = include_str!("identifiers.txt");
const COMPUTE_API: &str = "https://www.googleapis.com/compute/v1/";

/// Of a new object, or of one that a data source finds.
pub fn of(request: &Request, object: &Value, chance: &mut Chance) -> Attributes {
    let mut found = Attributes::new();
    for name in ["project", "region", "zone"] {
        let given = request.settings.text(name);
        let marks = if given.is_some() { Marks::NONE } else { Marks::MADE_UP };
        if awaits_apply(object.field(name)) {
            found.push((name, Value::string(setting(request, object, name)).marked(marks)));
        }
    }
    let kind = kind(request);
    let fallback = match kind.rsplit_once("_iam_") {
        Some(_) => "*_iam",
        None if kind.starts_with("compute_") => "compute_*",
        None => "*",
    };
    let line = templates::line(TEMPLATES, kind).or(templates::line(TEMPLATES, fallback));
    let mut fill = |hole: &str, object: &Value| fill(request, object, hole, chance);
    found.extend(templates::identifiers(line.unwrap_or_default(), object, &mut fill));
    found
}

pub fn placeholder(request: &Request, name: &str, chance: &mut Chance) -> Option<String> {
    let project = setting(request, const { &Value::NULL }, "project");
    let path = |things: &str, chance: &mut Chance| {
        format!("projects/{project}/global/{}/example-{}", collection(things), chance.hex(8))
    };
    Some(match name {
        "project" | "project_id" => project.to_owned(),
        "project_number" => project_number(project),
        "region" | "zone" => setting(request, const { &Value::NULL }, name).to_owned(),
        "id" => path(thing(request), chance),
        "self_link" => format!("{COMPUTE_API}{}", path(thing(request), chance)),
        "network" | "subnetwork" => format!("{COMPUTE_API}{}", path(name, chance)),
        "address" | "ip_address" | "nat_ip" => format!("203.0.113.{}", 1 + chance.below(254)),
        "email" | "email_address" | "service_account_email_address" => {
            format!("service-{}@{project}.iam.gserviceaccount.com", chance.hex(8))
        }
        "unique_id" | "generated_id" | "instance_id" | "numeric_id" => digits(chance, 19),
        _ => return None,
    })
}

/// The same wherever it is asked for.
pub fn project_number(project: &str) -> String {
    digits(&mut Chance::from_text(project), 12)
}

fn digits(chance: &mut Chance, count: usize) -> String {
    chance.draw("123456789", count)
}

fn fill(request: &Request, object: &Value, hole: &str, chance: &mut Chance) -> Option<String> {
    let own = |name| setting(request, object, name);
    let kind = kind(request);
    Some(match hole {
        "project" | "region" | "zone" => own(hole).to_owned(),
        "project_number" => project_number(object.text("project_id").unwrap_or(own("project"))),
        "location" => object.text("location").or(object.text("region")).unwrap_or("global").into(),
        "scope" if object.get("zone").is_some() => format!("zones/{}", own("zone")),
        "scope" if kind.starts_with("compute_region_") || object.get("region").is_some() => {
            format!("regions/{}", own("region"))
        }
        "scope" => "global".to_owned(),
        "things" => collection(thing(request)),
        "compute" => COMPUTE_API.to_owned(),
        _ => match hole.parse() {
            Ok(count) => digits(chance, count),
            Err(_) => object.text(hole)?.to_owned(),
        },
    })
}

fn kind<'a>(request: &'a Request) -> &'a str {
    request.type_name().trim_start_matches("google_")
}

/// `google_compute_region_backend_service` is a `backend_service`, and `google_redis_instance` an
/// `instance`.
fn thing<'a>(request: &'a Request) -> &'a str {
    match kind(request).strip_prefix("compute_") {
        Some(thing) => thing.trim_start_matches("region_").trim_start_matches("global_"),
        None => kind(request).rsplit('_').next().unwrap_or_default(),
    }
}
