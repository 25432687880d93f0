//! Typical answers to the look-ups that most configurations make.

use super::identifiers::{self, project_number};
use super::setting;
use crate::message;
use crate::provider::Basis;
use crate::provider::chance::Chance;
use crate::provider::object::{Attributes, Object};
use crate::provider::quirks::{Finding, Query};
use crate::value::{Type, Value};

pub fn read(query: &Query) -> Option<Finding> {
    let Query { request, config, .. } = query;
    // What is made up goes by the arguments, and would not tell one symbol from another.
    config.is_wholly_known().then_some(())?;
    let own = |name| setting(request, config, name);
    let project = config.text("project_id").unwrap_or(own("project"));
    let (region, number) = (own("region"), project_number(project));
    let texts = |pairs: &[(&'static str, &str)]| -> Attributes {
        pairs.iter().map(|(name, text)| (*name, (*text).into())).collect()
    };
    let account = |email: &str| {
        let member = format!("serviceAccount:{email}");
        texts(&[("email", email), ("email_address", email), ("member", &member)])
    };
    let mut assumption = message!("placeholder-project", project = project);
    let mut attributes = match request.type_name() {
        "google_client_config" => {
            texts(&[("project", project), ("region", region), ("zone", own("zone"))])
        }
        "google_project" => {
            let id = format!("projects/{project}");
            texts(&[("id", &id), ("project_id", project), ("number", &number)])
        }
        "google_compute_zones" => {
            assumption = message!("basis-zones", region = region);
            let zones = ['a', 'b', 'c'].map(|letter| Value::from(format!("{region}-{letter}")));
            vec![("names", Value::list(Type::String, zones))]
        }
        "google_compute_default_service_account" => {
            account(&format!("{number}-compute@developer.gserviceaccount.com"))
        }
        "google_storage_project_service_account" => {
            account(&format!("service-{number}@gs-project-accounts.iam.gserviceaccount.com"))
        }
        "google_compute_image" => {
            assumption = message!("basis-placeholders");
            let newest = config.text("family").map(|family| format!("{family}-v20250101"));
            let name = config.text("name").or(newest.as_deref())?;
            let id = format!("projects/{project}/global/images/{name}");
            let link = format!("https://www.googleapis.com/compute/v1/{id}");
            texts(&[("name", name), ("id", &id), ("self_link", &link)])
        }
        _ => {
            assumption = message!("basis-placeholders");
            identifiers::of(request, config, &mut Chance::from_text(&request.query(config)))
        }
    };
    attributes.push(("project", project.into()));
    Some(Finding { attributes, assumption: Some(Basis::Assumed(assumption)) })
}
