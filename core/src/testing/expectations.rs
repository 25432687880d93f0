//! `expect_failures`, and `check` blocks, whose warnings are errors in a test.

use std::collections::HashSet;

use super::doubts::is_doubt;
use crate::addr::{Key, Target};
use crate::config::ModuleId;
use crate::config::test_file::{Checkable, Run};
use crate::diag::{Diagnostic, Severity};
use crate::graph::{Item, NodeId};
use crate::message;
use crate::source::Span;
use crate::walk::{LoadedProject, Rule};

#[derive(Default)]
pub struct Settled {
    /// An error for each expected failure that has not come.
    pub missed: Vec<Diagnostic>,
    /// What depends on one that has. The real tools never come to it, where Planground goes on.
    pub unreached: HashSet<NodeId>,
}

/// Takes the expected failures out of `found`.
pub fn settle(project: &LoadedProject, run: &Run, found: &mut Vec<Diagnostic>) -> Settled {
    let expected: Vec<_> =
        found.iter().filter_map(|it| expected_failure(project, run, it)).collect();
    let graph = &project.graph;
    let failed = expected.iter().filter_map(|it| graph.find(ModuleId::ROOT, &stopper(it)?));
    let failed: HashSet<NodeId> = failed.collect();
    let next = failed.iter().flat_map(|id| graph.needing(*id)).collect();
    let unreached: HashSet<NodeId> = graph.with_dependants(next).collect();
    let declarations = unreached.iter().filter_map(|id| graph[*id].declaration(&project.config));
    let places: Vec<Span> = declarations.map(|it| it.span).collect();
    let mut came = Vec::new();
    found.retain(|diagnostic| {
        if diagnostic.span.is_some_and(|span| places.iter().any(|it| it.encloses(span))) {
            return false;
        }
        let failure = expected_failure(project, run, diagnostic);
        let is_unexpected = failure.is_none();
        came.extend(failure);
        is_unexpected
    });
    for diagnostic in found.iter_mut().filter(|it| is_of_check(project, it)) {
        diagnostic.severity = Severity::Error;
    }
    let missed = (run.expected_failures.iter())
        .filter(|(wanted, _)| !came.iter().any(|failure| covers(wanted, failure)));
    let error = |(_, span): &(Checkable, Span)| {
        let detail = message!("test-failure-missing", address = project.sources.snippet(*span));
        Diagnostic::error("Missing expected failure", detail).at(*span)
    };
    Settled { missed: missed.map(error).collect(), unreached }
}

/// An apply cannot follow a plan that failed, even as expected.
pub fn explain_early(project: &LoadedProject, run: &Run, found: &mut Vec<Diagnostic>) {
    if found.iter().any(|it| it.is_error() && expected_failure(project, run, it).is_some()) {
        let detail = message!("test-failure-early");
        found.push(Diagnostic::warning("Expected failure while planning", detail).at(run.header));
    }
}

/// Before an apply, which tests them again.
pub fn drop_checks(project: &LoadedProject, found: &mut Vec<Diagnostic>) {
    found.retain(|diagnostic| !is_of_check(project, diagnostic));
}

fn is_of_check(project: &LoadedProject, diagnostic: &Diagnostic) -> bool {
    let Some(span) = diagnostic.span else { return false };
    let mut checks = project.config.nodes.iter().flat_map(|node| node.module.checks.values());
    !is_doubt(diagnostic)
        && !diagnostic.title.to_lowercase().contains("deprecated")
        && checks.any(|check| check.declaration.span.encloses(span))
}

fn expected_failure(project: &LoadedProject, run: &Run, found: &Diagnostic) -> Option<Checkable> {
    failure(project, found)
        .filter(|it| run.expected_failures.iter().any(|(wanted, _)| covers(wanted, it)))
}

/// The object of the root module whose condition a diagnostic is about.
fn failure(project: &LoadedProject, found: &Diagnostic) -> Option<Checkable> {
    let (root, span) = (project.config.root(), found.span?);
    if found.instances.iter().any(|it| !it.module().is_root()) {
        return None;
    }
    if is_of_check(project, found) {
        let check = root.checks.values().find(|it| it.declaration.span.encloses(span))?;
        return Some(Checkable::Check(check.name.clone()));
    }
    if found.title == "Invalid value for variable" {
        let variable = root.variables.values().find(|variable| {
            let given =
                project.config.inputs.get(&variable.name).and_then(|it| it.written.as_ref());
            variable.declaration.header == span || given.is_some_and(|it| it.span == span)
        });
        return Some(Checkable::Variable(variable?.name.clone()));
    }
    if !found.is_error() || !Rule::has_failed(found) {
        return None;
    }
    if let Some(Target::Resource(instance)) = found.instances.first() {
        return Some(Checkable::Resource(instance.clone()));
    }
    let output = root.outputs.values().find(|it| it.declaration.span.encloses(span))?;
    Some(Checkable::Output(output.name.clone()))
}

fn covers(wanted: &Checkable, failure: &Checkable) -> bool {
    match (wanted, failure) {
        (Checkable::Resource(wanted), Checkable::Resource(found)) if wanted.key == Key::None => {
            wanted.resource == found.resource
        }
        _ => wanted == failure,
    }
}

/// The node that a failure stops. A `check` block stops nothing.
fn stopper(failure: &Checkable) -> Option<Item> {
    match failure {
        Checkable::Variable(name) => Some(Item::Variable(name.clone())),
        Checkable::Resource(instance) => Some(Item::Resource(instance.resource.clone())),
        Checkable::Output(_) | Checkable::Check(_) => None,
    }
}
