//! `create_before_destroy` on an object whose name the provider will not give out twice.

use super::proof::{Draft, Sign};
use super::{Cure, Pitfall, Planned};
use crate::addr::{Mode, Path, ResourceInstance, quote};
use crate::analysis::{Analyzer, TextEdit};
use crate::message;
use crate::plan::{Action, ResourceChange};
use crate::source::Span;
use crate::syntax::Attribute;
use crate::value::Value;

/// Arguments that name an object. So does any `…_name` or `…_identifier` that has a `…_prefix` twin.
const NAMES: [&str; 5] = ["name", "bucket", "identifier", "function_name", "cluster_identifier"];

/// A name need only be unique within these, so an object that leaves one cannot collide.
const SCOPES: [&str; 5] = ["region", "project", "namespace", "resource_group_name", "zone_id"];

/// Types whose `name` is only a label, which several objects may share.
const LABELLED: [&str; 5] = [
    "aws_api_gateway_rest_api",
    "aws_apigatewayv2_api",
    "aws_cognito_user_pool",
    "aws_route53_zone",
    "openstack_compute_instance_v2",
];

/// The provider appends 26 characters, and these types' names are short.
const LONGEST_PREFIX: [(&str, usize); 6] = [
    ("aws_alb", 6),
    ("aws_alb_target_group", 6),
    ("aws_elb", 6),
    ("aws_lb", 6),
    ("aws_lb_target_group", 6),
    ("aws_s3_bucket", 37),
];
/// That of an IAM role, whose name has up to 64 characters.
const USUAL_LONGEST_PREFIX: usize = 38;

pub struct Collision {
    instance: ResourceInstance,
    argument: Attribute,
    name_length: usize,
}

pub fn find(analyzer: &Analyzer, block: Planned) -> Option<Pitfall> {
    let is_asked_for = block.resource.lifecycle.create_before_destroy == Some(true);
    let early = || block.changes.iter().filter(|it| it.action == Action::CreateThenDelete);
    let type_name = &*block.resource.address.type_name;
    if (!is_asked_for && early().next().is_none()) || LABELLED.contains(&type_name) {
        return None;
    }
    let has_prefix = |name: &str| block.first.schema.member(&format!("{name}_prefix")).is_some();
    let naming = block.resource.body.attributes.iter().filter(|it| {
        let name = &*it.name.text;
        NAMES.contains(&name)
            || (has_prefix(name) && (name.ends_with("_name") || name.ends_with("_identifier")))
    });
    let argument = naming.min_by_key(|it| !has_prefix(&it.name.text))?;
    let (name, prefix) = (&*argument.name.text, format!("{}_prefix", argument.name.text));
    let value = |side: &Option<Value>| side.as_ref()?.get(name)?.as_string().cloned();
    let leaves_scope = |change: &ResourceChange| {
        let own = (type_name == "aws_security_group").then_some("vpc_id");
        SCOPES.into_iter().chain(own).any(|it| change.replace_paths.contains(&Path::attribute(it)))
    };
    let kept_name = |change: &ResourceChange| {
        value(&change.after).filter(|it| Some(it) == value(&change.before).as_ref())
    };
    if let Some((change, kept)) =
        early().filter(|it| !leaves_scope(it)).find_map(|it| Some((it, kept_name(it)?)))
    {
        let (instance, address) = (&change.address, change.address.to_string());
        let collision = Collision {
            instance: instance.clone(),
            argument: argument.clone(),
            name_length: kept.len(),
        };
        let (text, cure) = match has_prefix(name) {
            true => (
                message!("pitfall-name-taken", address = address, name = name, prefix = prefix),
                Some(Cure::NamePrefix(collision)),
            ),
            false => {
                (message!("pitfall-name-taken-no-prefix", address = address, name = name), None)
            }
        };
        return Some(Pitfall::of(instance, text, argument.span(), cure));
    }
    // A name that is made from another resource, such as a `random_id`, may be made to change.
    let (config, graph) = (analyzer.config(), analyzer.graph());
    let named = analyzer.nodes_named(config.find(&block.first.address.module)?, &argument.value);
    let is_managed =
        |node| graph[node].resource(config).is_some_and(|it| it.address.mode == Mode::Managed);
    let is_fixed = is_asked_for
        && has_prefix(name)
        && analyzer.is_editable(argument.span())
        && block.staying().any(|it| value(&it.after).is_some())
        && early().next().is_none()
        && !graph.with_dependencies(named).any(is_managed);
    let text = message!("pitfall-name-fixed", name = name, prefix = prefix);
    is_fixed.then(|| Pitfall::of(&block.first.address, text, argument.span(), None))
}

pub fn draft(Collision { instance, argument, name_length }: &Collision) -> Draft<'_> {
    let (name, value) = (&argument.name.text, &argument.value);
    let known =
        LONGEST_PREFIX.iter().find(|(type_name, _)| *type_name == &*instance.resource.type_name);
    let longest = known.map_or(USUAL_LONGEST_PREFIX, |(_, longest)| *longest);
    let prefix = format!("{name}_prefix");
    let mut edits = vec![TextEdit::new(argument.name.span, &prefix)];
    if let Some(text) = value.as_string() {
        let start: String = text.chars().chain(['-']).take(longest).collect();
        edits.push(TextEdit::new(value.span, quote(&start)));
    } else if *name_length > longest {
        edits.push(TextEdit::new(Span { end: value.span.start, ..value.span }, "substr("));
        edits.push(TextEdit::new(
            Span { start: value.span.end, ..value.span },
            format!(", 0, {longest})"),
        ));
    }
    let description =
        message!("pitfall-name-prefixed", block = instance.keyless(), name = name, prefix = prefix);
    let sign = Sign::shown(|_, after| {
        let planned = after.plan.change(instance).and_then(|it| it.after.as_ref()?.get(name));
        planned.is_some_and(|name| !name.is_known())
    });
    Draft { edits, description, notes: vec![message!("pitfall-name-changes")], sign }
}
