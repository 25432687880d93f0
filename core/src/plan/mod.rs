//! Decides what happens to each instance.

mod caveats;
mod data;
mod destroy;
mod ignore;
mod imports;
mod lost_provider;
mod managed;
mod model;
mod moves;
pub mod observed;
mod order;
mod orphans;
mod outputs;
mod pending;
mod planner;
mod priors;
mod refresh;
mod removals;
mod self_reference;
mod triggers;

use std::rc::Rc;

pub(crate) use ignore::keep_ignored;
pub use model::{
    Action, Expansion, Importing, OutputChange, Plan, Read, Reason, ResourceChange, Summary,
    Unjudged,
};
pub(crate) use moves::Moves;
pub(crate) use order::Schedule;
pub(crate) use outputs::storable;
pub(crate) use priors::{Priors, restore};
pub(crate) use refresh::{Record, Refresh};

use planner::Planner;

use crate::addr::{Key, ModuleInstance, ResourceInstance, Target};
use crate::config::{Missing, ModuleId};
use crate::diag::Diagnostic;
use crate::functions::Phase;
use crate::graph::{Item, Selection};
use crate::state::State;
use crate::walk::{self, Evaluation, InstanceId, LoadedProject, Rule};
use crate::{message, sort};

/// What the user asks of this plan, beyond the configuration.
#[derive(Debug, Default)]
pub struct Goal {
    pub selection: Selection,
    pub replace: Vec<ResourceInstance>,
    pub destroy: bool,
}

pub fn plan(
    project: &Rc<LoadedProject>,
    state: &State,
    goal: &Goal,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Plan, Evaluation) {
    let moves = Moves::new(&project.config, state, project.dialect);
    let priors = moves.apply(state, diagnostics);
    check_targeting(&goal.selection, &priors, diagnostics);

    let mut planner = Planner::new(project, &priors, goal, state.serial + 1);
    let mut found = Vec::new();
    let context = project.context(Phase::Plan);
    let evaluation = walk::walk(project, context, &goal.selection, &mut planner, &mut found);
    let mut plan = planner.finish(&evaluation, &mut found);
    sort::by(&mut plan.changes, |a, b| (&a.address, &a.deposed).cmp(&(&b.address, &b.deposed)));
    let mut refresh = Refresh::new(project, &priors, &plan, &goal.selection);
    let destruction = goal.destroy.then(|| {
        let is_empty = state.instances.is_empty() && state.outputs.is_empty();
        if is_empty {
            // With nothing to destroy, the real tools do not look at the configuration again.
            found.retain(Diagnostic::is_limit);
        }
        if !found.iter().any(Diagnostic::is_error) {
            found.retain(|it| !Rule::has_failed(it));
        }
        let refreshed = if is_empty { state.clone() } else { refresh.state(state, &evaluation) };
        destroy::plan(project, &priors, refreshed, &plan, &goal.selection, &mut found)
    });
    diagnostics.append(&mut found);
    moves.check(&evaluation, diagnostics);
    if !diagnostics.iter().any(Diagnostic::is_error) {
        diagnostics.extend(order::cycle(destruction.as_ref().unwrap_or(&plan), &mut refresh));
    }
    let mut plan = destruction
        .unwrap_or_else(|| Plan { outputs: outputs::changes(&evaluation, state, goal), ..plan });
    diagnostics.extend(orphans::forget_warning(&plan, project.dialect));
    plan.expansions = expansions(&evaluation);
    plan.missing_modules = missing_modules(&evaluation, &goal.selection);
    (plan, evaluation)
}

pub(crate) fn refreshed(
    evaluation: &Evaluation,
    state: &State,
    plan: &Plan,
    selection: &Selection,
) -> State {
    let project = &evaluation.project;
    let moves = Moves::new(&project.config, state, project.dialect);
    let priors = moves.apply(state, &mut Vec::new());
    Refresh::new(project, &priors, plan, selection).state(state, evaluation)
}

/// A call with no instances hides nothing, and neither does one that targeting leaves out.
fn missing_modules(evaluation: &Evaluation, selection: &Selection) -> Vec<ModuleInstance> {
    let LoadedProject { config, graph, .. } = &*evaluation.project;
    let hides_something = |id: &ModuleId| {
        let (node, call) = (config.node(*id), graph.find(*id, &Item::Expand));
        let callers = node.parent.map_or(&[][..], |parent| evaluation.instances_of(parent));
        let is_off = |caller: &InstanceId| {
            let expanded = call.and_then(|call| evaluation.expansion(*caller, call));
            expanded
                .is_some_and(|it| it.instances.is_ok() && it.each().is_empty() && !it.is_assumed())
        };
        matches!(node.missing, Some(Missing::NotInstalled { .. }))
            && call.is_some_and(|call| selection.visits(call))
            && !callers.iter().all(is_off)
    };
    let child = |parent: ModuleInstance, call: &Rc<str>| parent.child(call.clone(), Key::None);
    let address = |id| config.node(id).calls.iter().fold(ModuleInstance::default(), child);
    config.ids().filter(hides_something).map(address).collect()
}

fn check_targeting(selection: &Selection, priors: &Priors, diagnostics: &mut Vec<Diagnostic>) {
    if !selection.is_partial() {
        return;
    }
    diagnostics.push(Diagnostic::warning("Resource targeting is in effect", message!("targeting")));
    let mut ends = priors.iter().filter_map(|(to, prior)| Some([prior.moved_from?, to])).flatten();
    if let Some(left_out) = ends.find(|end| !selection.names(end)) {
        let detail = message!("move-outside-targets", address = left_out.to_string());
        diagnostics
            .push(Diagnostic::error("Moved resource instances excluded by targeting", detail));
    }
}

fn expansions(evaluation: &Evaluation) -> Vec<Expansion> {
    let LoadedProject { config, graph, .. } = &*evaluation.project;
    let mut expansions = Vec::new();
    for id in graph.ids() {
        let node = &graph[id];
        let place = config.node(node.module);
        let module = match (&node.item, place.parent) {
            (Item::Resource(_), _) => node.module,
            (Item::Expand, Some(parent)) => parent,
            _ => continue,
        };
        for instance in evaluation.instances_of(module) {
            let within = evaluation[*instance].address.clone();
            let block = match (&node.item, place.calls.last()) {
                (Item::Resource(resource), _) => {
                    let resource = resource.clone();
                    Target::Resource(ResourceInstance { module: within, resource, key: Key::None })
                }
                (_, Some(call)) => Target::Module(within.child(call.clone(), Key::None)),
                (_, None) => continue,
            };
            let expanded = evaluation.expansion(*instance, id);
            let each = expanded.and_then(|expanded| expanded.instances.as_ref().ok());
            expansions.push(Expansion {
                block,
                module,
                value: expanded.and_then(|expanded| expanded.value.clone()),
                keys: each.map(|each| each.iter().map(|each| each.key.clone()).collect()),
            });
        }
    }
    expansions
}
