//! `terraform_labels` and `effective_labels`, which the provider works out while planning.

use crate::provider::Request;
use crate::provider::object::{Attributes, Object};
use crate::value::{Fingerprint, Marks, Type, Value};

const ATTRIBUTION: &str = "goog-terraform-provisioned";

pub fn derive(request: &Request, prior: Option<&Value>, config: &Value) -> Attributes {
    let mut derived = Attributes::new();
    let stored = |name| prior.map_or(const { &Value::NULL }, |prior| prior.field(name));
    if config.get("terraform_labels").is_some() {
        let own = config.get("resource_labels").unwrap_or(config.field("labels"));
        let defaults = request.settings.field("default_labels").without_marks(Marks::SENSITIVE);
        let is_attributed = match prior {
            Some(prior) if prior.field("effective_labels").is_known() => {
                prior.field("effective_labels").get(ATTRIBUTION).is_some()
            }
            _ => request.settings.field("add_terraform_attribution_label").as_bool() != Some(false),
        };
        let attribution =
            Value::map(Type::String, is_attributed.then(|| (ATTRIBUTION, Value::string("true"))));
        let managed = merged(&[&attribution, &defaults, own]);
        let others = unmanaged(stored("effective_labels"), stored("terraform_labels"));
        derived.push(("effective_labels", merged(&[&others, &managed])));
        derived.push(("terraform_labels", managed));
    }
    let own = config.field("annotations");
    if config.get("effective_annotations").is_some() && (prior.is_some() || !own.is_null()) {
        let others = unmanaged(stored("effective_annotations"), stored("annotations"));
        derived.push(("effective_annotations", merged(&[&others, own])));
    }
    derived
}

/// The entries that something other than Terraform put there.
fn unmanaged(effective: &Value, managed: &Value) -> Value {
    let entries = effective.as_fields().into_iter().flat_map(|fields| fields.iter());
    let others = entries.filter(|(key, _)| managed.is_known() && managed.get(key).is_none());
    Value::map(Type::String, others.map(|(key, value)| (key.clone(), value.clone())))
}

/// A later map wins.
fn merged(maps: &[&Value]) -> Value {
    let is_settled =
        |map: &&Value| map.is_wholly_known() || (map.is_known() && map.rests_on_symbols());
    if !maps.iter().all(is_settled) {
        let how = Fingerprint::of("labels").with(maps.iter().copied());
        return Value::symbolic(
            Type::map(Type::String),
            &Value::origin_of(maps.iter().copied()),
            how,
        );
    }
    let entries = maps.iter().filter_map(|map| map.as_fields()).flat_map(|fields| fields.iter());
    let texts = entries.filter(|(_, value)| !value.is_null());
    Value::map(
        Type::String,
        texts.filter_map(|(key, value)| Some((key.clone(), value.convert(&Type::String).ok()?))),
    )
}
