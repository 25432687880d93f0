//! `-destroy`: every object goes, or the targets and what depends on them.

use std::collections::HashSet;

use super::managed::guard;
use super::orphans::{deletion, deposed_deletions};
use super::{OutputChange, Plan, Priors, outputs};
use crate::addr::{Mode, ResourceInstance};

use crate::diag::Diagnostic;
use crate::graph::{NodeId, Selection};
use crate::state::Object;
use crate::walk::LoadedProject;

pub fn plan(
    project: &LoadedProject,
    refreshed: Vec<OutputChange>,
    priors: &Priors,
    selection: &Selection,
    diagnostics: &mut Vec<Diagnostic>,
) -> Plan {
    let LoadedProject { config, graph, .. } = project;
    let doomed = Doomed::new(project, priors, selection);
    let mut plan = Plan { is_destroy: true, ..Plan::default() };
    for (address, prior) in priors.iter().filter(|(at, _)| at.resource.mode == Mode::Managed) {
        let (block, current) = (graph.block_of(config, address), prior.stored.current.as_ref());
        if !doomed.includes(address, block, current) {
            continue;
        }
        plan.changes.extend(deposed_deletions(project, address, *prior));
        let Some(object) = current else { continue };
        let change = deletion(project, address, *prior, object);
        diagnostics.extend(block.and_then(|block| guard(graph[block].resource(config)?, &change)));
        plan.changes.push(change);
    }
    if !selection.is_partial() {
        plan.outputs = refreshed.into_iter().filter_map(outputs::destruction).collect();
    }
    plan
}

/// Destruction runs against the dependencies, so targeting does too.
struct Doomed<'a> {
    selection: &'a Selection,
    /// What depends on a target, or with `-exclude`, what an excluded instance depends on.
    tied_blocks: HashSet<NodeId>,
    /// The same by the dependencies that the state recorded: targets, or what is to be spared.
    tied_names: HashSet<String>,
}

impl<'a> Doomed<'a> {
    fn new(project: &LoadedProject, priors: &Priors, selection: &'a Selection) -> Self {
        let LoadedProject { config, graph, .. } = project;
        let is_exclusion = selection.is_exclusion();
        let named = || {
            priors
                .iter()
                .filter(|(at, _)| selection.is_partial() && selection.names(at) != is_exclusion)
        };
        let blocks: HashSet<_> = named().filter_map(|(at, _)| graph.block_of(config, at)).collect();
        let (tied_blocks, tied_names) = if is_exclusion {
            let needed = blocks.iter().flat_map(|block| graph.needed_by(*block)).collect();
            let objects = named().filter_map(|(_, prior)| prior.stored.current.as_ref());
            let names =
                objects.flat_map(|object| object.dependencies.iter().map(ToString::to_string));
            (graph.with_dependencies(needed).collect(), names.collect())
        } else {
            let needing = blocks.iter().flat_map(|block| graph.needing(*block)).collect();
            (
                graph.with_dependants(needing).collect(),
                named().map(|(at, _)| at.keyless()).collect(),
            )
        };
        Self { selection, tied_blocks, tied_names }
    }

    fn includes(
        &self,
        at: &ResourceInstance,
        block: Option<NodeId>,
        object: Option<&Object>,
    ) -> bool {
        let is_tied = block.is_some_and(|block| self.tied_blocks.contains(&block));
        if self.selection.is_exclusion() {
            return self.selection.names(at)
                && !is_tied
                && !self.tied_names.contains(&at.keyless());
        }
        let mut recorded = object.into_iter().flat_map(|object| object.dependencies.iter());
        self.selection.names(at)
            || is_tied
            || recorded.any(|name| self.tied_names.contains(&**name))
    }
}
