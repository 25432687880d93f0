//! Decides what happens to each instance.

mod caveats;
mod data;
mod destroy;
mod ignore;
mod imports;
mod managed;
mod model;
mod moves;
mod orphans;
mod outputs;
mod planner;
mod priors;
mod triggers;

use std::rc::Rc;

pub(crate) use ignore::keep_ignored;
pub use model::{
    Action, Expansion, Importing, OutputChange, Plan, Read, Reason, ResourceChange, Summary,
    Unjudged,
};
pub(crate) use moves::Moves;
pub(crate) use outputs::storable;
pub(crate) use planner::early_creations;
pub(crate) use priors::Priors;

use planner::Planner;

use crate::addr::{Key, ModuleInstance, ResourceInstance, Target};
use crate::config::{Config, Missing};
use crate::diag::Diagnostic;
use crate::functions::Phase;
use crate::graph::{Item, Selection};
use crate::state::State;
use crate::walk::{self, Evaluation, LoadedProject};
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
    let mut outputs = outputs::changes(&evaluation, state, goal);
    let mut plan = if goal.destroy {
        if state.instances.is_empty() && state.outputs.is_empty() {
            // With nothing to destroy, the real tools do not look at the configuration again.
            found.retain(Diagnostic::is_limit);
            outputs.clear();
        }
        destroy::plan(project, outputs, &priors, &goal.selection, &mut found)
    } else {
        Plan { outputs, ..planner.finish(&evaluation, &mut found) }
    };
    diagnostics.append(&mut found);
    moves.check(&evaluation, diagnostics);
    sort::by(&mut plan.changes, |a, b| (&a.address, &a.deposed).cmp(&(&b.address, &b.deposed)));
    plan.expansions = expansions(&evaluation);
    plan.missing_modules = missing_modules(&project.config);
    (plan, evaluation)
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

fn missing_modules(config: &Config) -> Vec<ModuleInstance> {
    let missing =
        config.nodes.iter().filter(|it| matches!(it.missing, Some(Missing::NotInstalled { .. })));
    let child = |parent: ModuleInstance, call: &Rc<str>| parent.child(call.clone(), Key::None);
    missing.map(|node| node.calls.iter().fold(ModuleInstance::default(), child)).collect()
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
