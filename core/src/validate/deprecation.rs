//! Warnings about what a module's author or a provider has deprecated.

use super::deprecated_uses::{Part, Tracker};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::graph::{Item, Node, NodeId, Site, Use};
use crate::message;
use crate::source::Span;
use crate::syntax::ExpressionKind;
use crate::walk::LoadedProject;

pub fn warn(project: &LoadedProject, diagnostics: &mut Vec<Diagnostic>) {
    let mut tracker = Tracker::new(project);
    for id in &project.graph.order {
        let node = &project.graph[*id];
        diagnostics.extend(given_variable(project, node));
        for (used, part) in tracker.visit(*id) {
            if !is_silenced(project, node) {
                diagnostics.push(use_of(project, *id, used, part));
            }
        }
    }
}

fn use_of(project: &LoadedProject, id: NodeId, used: &Use, part: Part) -> Diagnostic {
    let detail = match &part.note {
        Some(note) => message!("deprecated-output-used", note = note),
        None => message!("argument-deprecated", name = &part.name),
    };
    let (node, span) = (&project.graph[id], used.traversal.span());
    if !project.dialect.has(Difference::DeprecationTitles) {
        return Diagnostic::warning("Deprecated value used", detail).at(span);
    }
    if part.note.is_none() {
        return Diagnostic::warning("Deprecated attribute", detail).at(span);
    }
    let module = project.config.module(node.module);
    let whole = match &node.item {
        Item::Output(name) => module.outputs[name].value.as_ref().map(|value| value.span),
        Item::Local(name) => Some(module.locals[name].value.span),
        // Whichever argument has the value, OpenTofu points at the last that the type can have.
        Item::Resource(address) if used.site == Site::Argument => {
            let body = &module.resources[address].body;
            let members = project.resolved_type(id).map(|it| &it.resource_type.schema().members);
            let last = members.and_then(|members| body.attribute(&members.last()?.name));
            Some(last.map_or(Span { end: body.span.start + 1, ..body.span }, |it| it.value.span))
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
        Item::Variable(_) | Item::Expand | Item::Close => config.node(node.module).parent,
        _ => Some(node.module),
    };
    std::iter::successors(written_in, |id| config.node(*id).parent)
        .any(|id| config.call(id).is_some_and(|call| call.ignore_nested_deprecations))
}
