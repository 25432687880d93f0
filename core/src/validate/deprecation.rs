//! Warnings about variables and outputs that their module's author has deprecated.

use std::collections::HashMap;
use std::rc::Rc;

use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::graph::{Item, Node, NodeId, Site, Use};
use crate::message;
use crate::source::Span;
use crate::syntax::ExpressionKind;
use crate::walk::LoadedProject;

pub fn warn(project: &LoadedProject, diagnostics: &mut Vec<Diagnostic>) {
    let LoadedProject { config, graph, .. } = project;
    // Deprecated outputs, and whatever passes their values on.
    let mut sources: HashMap<NodeId, &Rc<str>> = HashMap::new();
    for id in &graph.order {
        let node = &graph[*id];
        diagnostics.extend(given_variable(project, node));
        let outputs = &config.module(node.module).outputs;
        let own = match &node.item {
            Item::Output(name) => outputs[name].deprecated.as_ref(),
            Item::Close => outputs.values().find_map(|output| output.deprecated.as_ref()),
            _ => None,
        };
        if let Some(note) = own {
            sources.insert(*id, note);
        }
        if own.is_some() || sources.is_empty() {
            continue;
        }
        for used in node.uses.iter().filter(|used| used.site != Site::DependsOn) {
            let source = graph.used(config, used).filter(|source| source != id);
            let Some(&note) = source.and_then(|source| sources.get(&source)) else { continue };
            if matches!(node.item, Item::Local(_) | Item::Variable(_)) {
                sources.insert(*id, note);
            }
            if !is_silenced(project, node) {
                diagnostics.push(use_of_output(project, node, used, note));
            }
        }
    }
}

fn use_of_output(project: &LoadedProject, node: &Node, used: &Use, note: &str) -> Diagnostic {
    let detail = message!("deprecated-output-used", note = note);
    let span = used.traversal.span();
    if !project.dialect.has(Difference::DeprecationTitles) {
        return Diagnostic::warning("Deprecated value used", detail).at(span);
    }
    let module = project.config.module(node.module);
    let whole = match &node.item {
        Item::Output(name) => module.outputs[name].value.as_ref().map(|value| value.span),
        Item::Local(name) => Some(module.locals[name].value.span),
        Item::Resource(address) if used.site == Site::Argument => {
            let body = module.resources[address].body.span;
            Some(Span { end: body.start + 1, ..body })
        }
        _ => None,
    };
    Diagnostic::warning("Value derived from a deprecated source", detail).at(whole.unwrap_or(span))
}

fn given_variable(project: &LoadedProject, node: &Node) -> Option<Diagnostic> {
    let (config, Item::Variable(name)) = (&project.config, &node.item) else { return None };
    let variable = config.module(node.module).variables.get(name)?;
    let note = variable.deprecated.as_ref().filter(|_| !is_silenced(project, node))?;
    let (title, span) =
        match (config.call(node.module), project.dialect.has(Difference::DeprecationTitles)) {
            (Some(call), true) => {
                let title = "Variable marked as deprecated by the module author";
                (title, call.arguments.get(name)?.value.span)
            }
            (Some(call), false) => {
                let given =
                    call.arguments.get(name).filter(|it| it.value.kind != ExpressionKind::Null)?;
                ("Deprecated variable got a value", given.value.span)
            }
            (None, true) => {
                config.inputs.get(name)?;
                ("Deprecated variable used from the root module", variable.declaration.header)
            }
            (None, false) => {
                config.inputs.get(name).filter(|input| !input.value.is_null())?;
                ("Deprecated variable got a value", variable.deprecated_span?)
            }
        };
    let detail = message!("deprecated-variable-set", name = name, note = note);
    Some(Diagnostic::warning(title, detail).at(span))
}

/// Whether a call above the node's own says `ignore_nested_deprecations`.
fn is_silenced(project: &LoadedProject, node: &Node) -> bool {
    let config = &project.config;
    let written_in = match node.item {
        Item::Variable(_) | Item::Expand => config.node(node.module).parent,
        _ => Some(node.module),
    };
    std::iter::successors(written_in, |id| config.node(*id).parent)
        .any(|id| config.call(id).is_some_and(|call| call.ignore_nested_deprecations))
}
