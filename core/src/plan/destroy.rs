//! `-destroy`: every object goes, or the targets and what depends on them.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::managed::guard;
use super::orphans::{deletion, deposed_deletions};
use super::{Action, Plan, Priors, outputs};
use crate::addr::{Mode, ModuleInstance, ResourceInstance};
use crate::diag::Diagnostic;
use crate::graph::Selection;
use crate::sort;
use crate::state::State;
use crate::walk::LoadedProject;

#[inline(never)] // Named in app/worker/parts.txt.
pub fn plan(
    project: &LoadedProject,
    priors: &Priors,
    refreshed: State,
    ordinary: &Plan,
    selection: &Selection,
    diagnostics: &mut Vec<Diagnostic>,
) -> Plan {
    let LoadedProject { config, graph, .. } = project;
    let mut plan = Plan { is_destroy: true, ..Plan::default() };
    // A real state holds data sources, and targeting one destroys what depends on it. Ours does not.
    let deferred = ordinary.changes.iter().filter(|it| it.action == Action::Read);
    let data = ordinary.reads.iter().map(|it| &it.address).chain(deferred.map(|it| &it.address));
    let data: Vec<_> = data.filter(|address| address.resource.mode == Mode::Data).collect();
    let doomed = selection.is_partial().then(|| doomed(&refreshed, data, selection));
    for (address, prior) in priors.iter().filter(|(at, _)| at.resource.mode == Mode::Managed) {
        if doomed.as_ref().is_some_and(|doomed| !doomed.contains(address)) {
            continue;
        }
        plan.changes.extend(deposed_deletions(project, address, *prior));
        let Some(object) = &prior.stored.current else { continue };
        let (block, change) =
            (graph.block_of(config, address), deletion(project, address, *prior, object));
        diagnostics.extend(block.and_then(|block| guard(graph[block].resource(config)?, &change)));
        plan.changes.push(change);
    }
    sort::by(&mut plan.changes, |a, b| (&a.address, &a.deposed).cmp(&(&b.address, &b.deposed)));
    // The refresh has made the moves.
    plan.changes.iter_mut().for_each(|change| change.previous_address = None);
    if !selection.is_partial() {
        plan.outputs =
            refreshed.outputs.keys().map(|it| outputs::removal(&refreshed, it)).collect();
    }
    Plan { refreshed: Some(Rc::new(refreshed)), ..plan }
}

/// Destruction runs against the dependencies that the state recorded, so targeting does too:
/// a target takes along what depends on it, and an exclusion spares what it depends on.
fn doomed<'a>(
    state: &'a State,
    data: Vec<&'a ResourceInstance>,
    selection: &Selection,
) -> HashSet<&'a ResourceInstance> {
    let is_exclusion = selection.is_exclusion();
    // An instance is reached through the names in its first list, and passes on to the second.
    let ends = |address: &ResourceInstance| {
        let object = state.instances.get(address).and_then(|it| it.current.as_ref());
        let needed = object.map(|object| object.dependencies.clone()).unwrap_or_default();
        let own: Rc<[Rc<str>]> = [address.keyless().into()].into();
        if is_exclusion { (own, needed) } else { (needed, own) }
    };
    let mut waiting = HashMap::<Rc<str>, Vec<_>>::new();
    for address in state.instances.keys() {
        for name in ends(address).0.iter() {
            waiting.entry(name.clone()).or_default().push(address);
        }
    }
    let mut next: Vec<_> = state
        .instances
        .keys()
        .chain(data)
        .filter(|at| selection.names(at) != is_exclusion)
        .collect();
    let mut tied: HashSet<_> = next.iter().copied().collect();
    let mut followed = HashSet::new();
    while let Some(from) = next.pop() {
        for name in ends(from).1.iter().filter(|it| followed.insert(((*it).clone(), &from.module)))
        {
            let Some(candidates) = waiting.get_mut(name) else { continue };
            let reached = candidates.extract_if(.., |to| !are_siblings(&from.module, &to.module));
            next.extend(reached.filter(|to| tied.insert(*to)));
        }
    }
    state.instances.keys().filter(|at| tied.contains(at) != is_exclusion).collect()
}

/// Two instances of one module. What is in the one never waits for what is in the other.
pub(super) fn are_siblings(a: &ModuleInstance, b: &ModuleInstance) -> bool {
    a != b && a.calls().eq(b.calls())
}
