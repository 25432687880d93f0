//! What can be compared of a node on the two sides: its text, its values, and what it reads.

use crate::analysis::Analyzer;
use crate::analysis::site::Frame;
use crate::config::ModuleId;
use crate::engine::Outcome;
use crate::graph::{Item, Node, NodeId, Use};
use crate::syntax::{Expression, ExpressionKind};
use crate::value::{Fingerprint, Value};
use crate::walk::InstanceId;

/// The node of the same name on the other side.
pub fn counterpart(node: &Node, own: &Outcome, other: &Outcome) -> Option<NodeId> {
    let (place, config) = (own.config().node(node.module), other.config());
    let module = place.calls.iter().try_fold(ModuleId::ROOT, |id, call| config.child(id, call))?;
    let item = match &node.item {
        Item::Provider(position) => {
            let wanted = place.module.providers.get(*position)?;
            let mut providers = config.module(module).providers.iter();
            Item::Provider(
                providers.position(|it| it.name == wanted.name && it.alias == wanted.alias)?,
            )
        }
        item => item.clone(),
    };
    other.evaluation.project.graph.find(module, &item)
}

/// Its declaration, and for a variable what it is given. Layout and comment lines do not count.
pub fn text(outcome: &Outcome, id: NodeId) -> String {
    let (config, node) = (outcome.config(), &outcome.evaluation.project.graph[id]);
    let given = match (&node.item, config.call(node.module)) {
        (Item::Variable(name), Some(call)) => call.arguments.get(name).map(|it| &it.value),
        (Item::Variable(name), None) => config.inputs.get(name).and_then(|it| it.written.as_ref()),
        _ => None,
    };
    let spans =
        node.declaration(config).map(|it| it.span).into_iter().chain(given.map(|it| it.span));
    let text: String = spans.map(|span| outcome.sources().snippet(span) + "\n").collect();
    // In a heredoc or after a block comment's start, such a line is not what it seems.
    if text.contains("<<") || text.contains("/*") {
        return text.replace("\r\n", "\n");
    }
    let lines = text.lines().map(str::trim);
    let lines = lines.filter(|it| !(it.is_empty() || it.starts_with('#') || it.starts_with("//")));
    lines.collect::<Vec<_>>().join("\n")
}

/// Of one value in each instance of a module. `None` if equal ones would prove nothing.
fn in_each_instance(
    outcome: &Outcome,
    module: ModuleId,
    value_in: impl Fn(InstanceId) -> Option<Value>,
) -> Option<Fingerprint> {
    let evaluation = &outcome.evaluation;
    let instances = Some(evaluation.instances_of(module)).filter(|it| !it.is_empty())?;
    let mut all = Fingerprint::of("values");
    for &instance in instances {
        let value =
            value_in(instance).filter(|it| it.is_wholly_known() || it.rests_on_symbols())?;
        all = all.and_text(&evaluation[instance].address.to_string()).with([&value]);
    }
    Some(all).filter(|it| !it.is_blank())
}

/// A module call has no value of its own, and goes by its `count` or `for_each`.
pub fn values(outcome: &Outcome, id: NodeId) -> Option<Fingerprint> {
    let (evaluation, node) = (&outcome.evaluation, &outcome.evaluation.project.graph[id]);
    match node.item {
        Item::Expand => repetition(outcome, id),
        _ => in_each_instance(outcome, node.module, |it| evaluation.value(it, &node.item).cloned()),
    }
}

/// Of the `count` or `for_each` of a resource or a module call.
pub fn repetition(outcome: &Outcome, id: NodeId) -> Option<Fingerprint> {
    let (evaluation, node) = (&outcome.evaluation, &outcome.evaluation.project.graph[id]);
    let is_call = node.item == Item::Expand;
    let module = if is_call { outcome.config().node(node.module).parent? } else { node.module };
    in_each_instance(outcome, module, |instance| {
        Some(evaluation.expansion(instance, id)?.value.clone().unwrap_or(Value::NULL))
    })
}

/// Of what a reference gives: `aws_iam_policy.sync.arn` stays the same when the policy is edited.
pub fn read(outcome: &Outcome, analyzer: &Analyzer, used: &Use) -> Option<Fingerprint> {
    let reference = ExpressionKind::Reference(used.traversal.clone());
    let reference = Expression::new(reference, used.traversal.span());
    in_each_instance(outcome, used.module, |instance| {
        let frame = Frame::new(outcome.evaluation[instance].address.clone());
        Some(analyzer.value(&frame.at(&reference)))
    })
}
