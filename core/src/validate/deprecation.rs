//! Warnings about variables and outputs that their module's author has deprecated.

use std::collections::HashMap;
use std::rc::Rc;

use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::graph::{Item, Node, NodeId};
use crate::message;
use crate::source::Span;
use crate::walk::Project;

pub fn warn(project: &Project, diagnostics: &mut Vec<Diagnostic>) {
    let Project { config, graph, dialect, .. } = project;
    // Deprecated outputs, and the locals that pass their values on.
    let mut sources: HashMap<NodeId, &Rc<str>> = HashMap::new();
    for id in &graph.order {
        let node = &graph[*id];
        diagnostics.extend(given_variable(project, node));
        let own = match &node.item {
            Item::Output(name) => config.module(node.module).outputs[name].deprecated.as_ref(),
            _ => None,
        };
        let used = (node.uses.iter().filter(|_| !sources.is_empty()))
            .find_map(|it| Some((it.traversal.span(), *sources.get(&graph.used(config, it)?)?)));
        let is_local = matches!(node.item, Item::Local(_));
        sources.extend(
            own.or(used.filter(|_| is_local).map(|(_, note)| note)).map(|note| (*id, note)),
        );
        let Some((span, note)) = used.filter(|_| own.is_none() && !is_silenced(project, node))
        else {
            continue;
        };
        let detail = message!("deprecated-output-used", note = note);
        diagnostics.push(match dialect.has(Difference::DeprecationTitles) {
            true => {
                let body = node.resource(config).map(|resource| resource.body.span);
                let span = body.map_or(span, |body| Span { end: body.start + 1, ..body });
                Diagnostic::warning("Value derived from a deprecated source", detail).at(span)
            }
            false => Diagnostic::warning("Deprecated value used", detail).at(span),
        });
    }
}

fn given_variable(project: &Project, node: &Node) -> Option<Diagnostic> {
    let (config, Item::Variable(name)) = (&project.config, &node.item) else { return None };
    let variable = config.module(node.module).variables.get(name)?;
    let note = variable.deprecated.as_ref().filter(|_| !is_silenced(project, node))?;
    let span = match config.call(node.module) {
        Some(call) => call.arguments.get(name)?.value.span,
        None => config
            .inputs
            .get(name)?
            .written
            .as_ref()
            .map_or(variable.declaration.header, |it| it.span),
    };
    let title = match project.dialect.has(Difference::DeprecationTitles) {
        true => "Variable marked as deprecated by the module author",
        false => "Deprecated variable got a value",
    };
    Some(
        Diagnostic::warning(title, message!("deprecated-variable-set", name = name, note = note))
            .at(span),
    )
}

/// Whether a call above the node's own says `ignore_nested_deprecations`.
fn is_silenced(project: &Project, node: &Node) -> bool {
    let config = &project.config;
    let written_in = match node.item {
        Item::Variable(_) | Item::Expand => config.node(node.module).parent,
        _ => Some(node.module),
    };
    std::iter::successors(written_in, |id| config.node(*id).parent)
        .any(|id| config.call(id).is_some_and(|call| call.ignore_nested_deprecations))
}
