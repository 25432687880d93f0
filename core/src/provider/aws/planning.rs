//! Rules of the provider's planning that trying one argument at a time cannot show.

use super::spelling;
use crate::addr::Path;
use crate::provider::Request;
use crate::provider::object::{Attributes, Object, is_blank};
use crate::provider::table::Change;
use crate::schema::Effect;
use crate::sort;
use crate::value::{Fingerprint, Marks, Members, Type, Value};

const ALTERNATIVES: &str = "subject_alternative_names";

pub fn derive(request: &Request, prior: Option<&Value>, config: &Value) -> Attributes {
    let mut derived = Attributes::new();
    if config.get("tags_all").is_some_and(Value::is_null) {
        derived.extend(planned_tags(request, prior, config).map(|all| ("tags_all", all)));
    }
    if let (None, Some(written)) = (prior, config.text("protocol"))
        && request.type_name() == "aws_security_group_rule"
    {
        let stored = Value::string(spelling::protocol_as_stored(written));
        derived.push(("protocol", stored.marked(config.field("protocol").marks())));
    }
    if request.type_name() == "aws_acm_certificate" {
        derived.extend(all_domains(prior, config).map(|all| (ALTERNATIVES, all)));
    }
    if request.type_name() == "aws_acm_certificate" && prior.is_none() {
        derived.extend(
            validation_options(request, config)
                .map(|options| ("domain_validation_options", options)),
        );
    }
    derived
}

/// An argument of one of the provider block's own blocks.
fn setting<'a>(request: &Request<'a>, block: &str, name: &str) -> &'a Value {
    let blocks = request.settings.field(block);
    if !blocks.is_known() {
        return blocks;
    }
    blocks.as_items().and_then(<[Value]>::first).unwrap_or(blocks).field(name)
}

pub fn default_tags(request: &Request) -> Value {
    let tags = setting(request, "default_tags", "tags").without_marks(Marks::SENSITIVE);
    let tags = tags.convert(&Type::map(Type::String)).ok().filter(|tags| !tags.is_null());
    tags.unwrap_or_else(|| Value::map::<&str>(Type::String, []))
}

/// The older SDK cannot plan an empty map for a new object, or an empty tag, and leaves them unknown.
fn planned_tags(request: &Request, prior: Option<&Value>, config: &Value) -> Option<Value> {
    let all = all_tags(request, config);
    let is_kept = prior.is_some_and(|prior| prior.field("tags_all").same_data(&all));
    if !is_kept && all.is_wholly_known() && all.children().iter().any(is_blank) {
        return Some(Value::unknown(
            all.ty().clone(),
            request.after_apply(Path::attribute("tags_all")),
        ));
    }
    (prior.is_some() || !is_blank(&all)).then_some(all)
}

pub fn all_tags(request: &Request, config: &Value) -> Value {
    let (defaults, own) = (default_tags(request), config.field("tags"));
    let is_settled =
        |tags: &Value| tags.is_wholly_known() || (tags.is_known() && tags.rests_on_symbols());
    if !is_settled(own) || !is_settled(&defaults) {
        let how = Fingerprint::of("tags_all").with([own, &defaults]);
        return Value::symbolic(Type::map(Type::String), &Value::origin_of([own, &defaults]), how);
    }
    let listed =
        |name| setting(request, "ignore_tags", name).children().iter().filter_map(Value::as_str);
    let is_ignored = |key: &str| {
        listed("keys").any(|ignored| key == ignored)
            || listed("key_prefixes").any(|start| key.starts_with(start))
    };
    let tags =
        [&defaults, own].into_iter().filter_map(Value::as_fields).flat_map(|tags| tags.iter());
    let kept = tags.filter(|(key, value)| !value.is_null() && !is_ignored(key));
    Value::map(Type::String, kept.map(|(key, value)| (key.clone(), value.clone())))
}

/// ACM counts a certificate's own domain among its alternative names.
fn all_domains(prior: Option<&Value>, config: &Value) -> Option<Value> {
    let (own, written) = (config.field("domain_name"), config.field(ALTERNATIVES));
    // A state that an earlier Planground simulated has only the written names.
    let is_kept = |prior: &Value| written.is_null() || prior.field(ALTERNATIVES).same_data(written);
    if own.as_str().is_none() || !written.is_wholly_known() || prior.is_some_and(is_kept) {
        return None;
    }
    let domains = written.children().iter().chain([own]).cloned();
    Some(Value::set(Type::String, domains).marked(written.marks()))
}

/// A certificate's domains are known while planning, so that `for_each` can make their records.
fn validation_options(request: &Request, config: &Value) -> Option<Value> {
    const NAME: &str = "domain_validation_options";
    let alternatives = config.field(ALTERNATIVES);
    let is_settled = |it: &Value| it.is_wholly_known() || it.rests_on_symbols();
    let own = config.field("domain_name");
    if config.text("validation_method") != Some("DNS")
        || !is_settled(alternatives)
        || !is_settled(own)
    {
        return None;
    }
    let mut domains = vec![own.clone()];
    if let Some(Members { written, others, .. }) = Members::of(alternatives) {
        domains.extend_from_slice(written.children());
        domains.extend(others.into_iter().map(|(_, name)| name));
    }
    domains.retain(|domain| !domain.is_null() && domain.as_str() != Some(""));
    sort::by_key(&mut domains, Value::fingerprint);
    domains.dedup_by_key(|domain| domain.fingerprint());
    let unknown = || Value::unknown(Type::String, request.after_apply(Path::attribute(NAME)));
    let option = |domain: Value| {
        let records = ["resource_record_name", "resource_record_type", "resource_record_value"];
        Value::object(
            records
                .map(|name| (name, unknown()))
                .into_iter()
                .chain([("domain_name", domain.unmarked())]),
        )
    };
    Some(Value::set(config.field(NAME).ty().element()?.clone(), domains.into_iter().map(option)))
}

/// Members that AWS reports even when nothing asked for them, and that the provider lets be.
/// Some are let be only while they have the value given here.
const SUPPLIED: &[(&str, &str, Option<&str>)] = &[
    ("aws_cloudwatch_event_rule", "is_enabled", None),
    ("aws_cloudwatch_event_rule", "state", Some("ENABLED")),
    ("aws_dynamodb_table", "table_class", Some("STANDARD")),
    ("aws_ecr_repository", "encryption_configuration", None),
    ("aws_ecr_repository", "image_scanning_configuration", None),
    ("aws_instance", "credit_specification", None),
];

pub fn is_supplied(type_name: &str, name: &str, stored: &Value) -> bool {
    SUPPLIED.iter().any(|(kind, member, only)| {
        (*kind, *member) == (type_name, name)
            && only.is_none_or(|only| stored.as_str() == Some(only))
    })
}

pub fn effect(type_name: &str, change: &Change, config: &Value) -> Option<Effect> {
    let replaces_if = |condition| Some(if condition { Effect::Replace } else { Effect::Update });
    let texts = (change.before.as_str(), change.after.as_str());
    match (type_name, &*change.member.name) {
        ("aws_instance", "user_data" | "user_data_base64") => {
            replaces_if(config.is_on("user_data_replace_on_change"))
        }
        ("aws_ssm_parameter", "tier") => replaces_if(texts == (Some("Advanced"), Some("Standard"))),
        (_, "tags" | "tags_all")
            if change.member.facts.on_change.is_none() && change.path.0.len() == 1 =>
        {
            Some(Effect::Update)
        }
        _ => None,
    }
}
