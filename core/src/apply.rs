//! Carries a plan out in make-believe. Everything is evaluated again, now with known values.

use std::collections::HashSet;
use std::rc::Rc;

use crate::addr::{Key, Mode};
use crate::diag::{Diagnostic, Severity};
use crate::functions::{Context, Phase};
use crate::graph::{Item, NodeId, Selection};
use crate::plan::{
    Action, Moves, Plan, Priors, ResourceChange, early_creations, keep_ignored, storable,
};
use crate::sort;
use crate::state::{Attributes, Instance, Object, Output, State};
use crate::value::{Marks, Value};
use crate::walk::{self, BlockVisit, Evaluation, LoadedProject, Pass, Place, Presence, Visit};

/// An error leaves in the state whatever was done before it, as it really would.
pub fn apply(
    project: &Rc<LoadedProject>,
    prior: &State,
    plan: &Plan,
    selection: &Selection,
    diagnostics: &mut Vec<Diagnostic>,
) -> State {
    let priors = Moves::new(&project.config, prior, project.dialect).apply(prior, &mut Vec::new());
    let mut state = State {
        serial: prior.serial + 1,
        lineage: prior.lineage.clone(),
        is_real: prior.is_real,
        instances: priors.iter().map(|(at, prior)| (at.clone(), prior.stored.clone())).collect(),
        outputs: prior.outputs.clone(),
    };
    plan.changes.iter().for_each(|change| remove(&mut state, change));
    for output in plan.outputs.iter().filter(|output| output.action == Action::Delete) {
        state.outputs.remove(&output.name);
    }
    if plan.is_destroy {
        state.instances.retain(|at, _| at.resource.mode == Mode::Managed || selection.is_partial());
        return state;
    }
    // Each apply draws its own `uuid()`.
    let seed = project.seed.wrapping_add(state.serial);
    let context =
        Context::new(project.sources.clone(), project.dialect, Phase::Apply, project.now, seed);
    let (early_creations, dependencies) = (early_creations(project), Rc::default());
    let mut applier =
        Applier { plan, priors: &priors, selection, early_creations, dependencies, state };
    let evaluation = walk::walk(project, context, selection, &mut applier, diagnostics);
    let mut state = applier.state;
    state.instances.retain(|at, _| {
        at.resource.mode == Mode::Managed
            || matches!(evaluation.presence(at), Presence::Declared | Presence::Undecided)
    });
    store_outputs(&evaluation, plan, &mut state);
    state
}

fn remove(state: &mut State, change: &ResourceChange) {
    let goes = matches!(change.action, Action::Delete | Action::Forget);
    let Some(instance) = state.instances.get_mut(&change.address).filter(|_| goes) else { return };
    match &change.deposed {
        Some(key) => instance.deposed.retain(|(other, _)| other != key),
        None => instance.current = None,
    }
    if instance.current.is_none() && instance.deposed.is_empty() {
        state.instances.remove(&change.address);
    }
}

fn store_outputs(evaluation: &Evaluation, plan: &Plan, state: &mut State) {
    for planned in &plan.outputs {
        let name = &planned.name;
        let evaluated = evaluation.value(Place::root().module, &Item::Output(name.clone()));
        let Some(value) = evaluated.filter(|value| !value.has_failed()) else { continue };
        let sensitive = value.marks().sensitive();
        let value = if planned.action == Action::NoOp { &planned.after } else { value };
        let settled = storable(value).without_marks(Marks::SENSITIVE);
        if settled.is_null() {
            state.outputs.remove(name);
        } else {
            state.outputs.insert(name.clone(), Output { value: settled, sensitive });
        }
    }
}

struct Applier<'a> {
    plan: &'a Plan,
    priors: &'a Priors<'a>,
    selection: &'a Selection,
    early_creations: HashSet<NodeId>,
    /// Of the block being visited.
    dependencies: Rc<[Rc<str>]>,
    state: State,
}

impl Applier<'_> {
    fn instance(&mut self, visit: &Visit, found: &mut Vec<Diagnostic>) -> Option<Value> {
        visit.preconditions_hold(found).then_some(())?;
        let value = match visit.address.resource.mode {
            Mode::Managed => self.managed(visit, found)?,
            Mode::Data | Mode::Ephemeral => {
                let config = Some(visit.decode(found).value).filter(|it| !it.has_failed())?;
                self.priors.read(visit, &config).map_err(|it| found.push(it)).ok()?.value
            }
        };
        visit.postconditions_hold(&value, found).then_some(value)
    }

    fn managed(&mut self, visit: &Visit, found: &mut Vec<Diagnostic>) -> Option<Value> {
        let change = self.plan.change(&visit.address)?;
        let value = if change.action == Action::NoOp {
            change.after.clone()?
        } else {
            let config = Some(visit.decode(found).value).filter(|it| !it.has_failed())?;
            self.make(visit, change, config).map_err(|it| found.push(it)).ok()?
        };
        let object = Object {
            attributes: Attributes::Typed { value: value.clone(), schema: change.schema.clone() },
            tainted: false,
            create_before_destroy: self.early_creations.contains(&visit.block.node),
            dependencies: self.dependencies.clone(),
        };
        let provider = change.provider.clone();
        let instance = Instance { provider, current: Some(object), deposed: Vec::new() };
        self.state.instances.insert(change.address.clone(), instance);
        Some(value)
    }

    fn make(
        &self,
        visit: &Visit,
        change: &ResourceChange,
        mut config: Value,
    ) -> Result<Value, Diagnostic> {
        let (resource_type, request) = (visit.resource_type(), visit.request(self.state.serial));
        let prior = change.before.as_ref().filter(|_| change.action == Action::Update);
        if let Some(prior) = prior {
            config = keep_ignored(
                &visit.block.resource.lifecycle,
                resource_type.schema(),
                prior,
                &config,
            );
        }
        resource_type.apply(&request, prior, &resource_type.plan(&request, prior, &config)?.value)
    }
}

impl Pass for Applier<'_> {
    fn before_node(&mut self, evaluation: &Evaluation, node: NodeId, _: &mut Vec<Diagnostic>) {
        let LoadedProject { config, graph, .. } = &*evaluation.project;
        let needed = graph
            .with_dependencies(vec![node])
            .filter(|it| *it != node && graph[*it].is_resource());
        let mut names: Vec<Rc<str>> = needed.map(|it| graph[it].name(config).into()).collect();
        sort::ascending(&mut names);
        self.dependencies = names.into();
    }

    fn block(&mut self, block: &BlockVisit, found: &mut Vec<Diagnostic>) -> Vec<(Key, Value)> {
        let (selection, reported) = (self.selection, found.len());
        let mut values = block.instances(found, |visit, found| {
            let is_covered = selection.covers(Some(block.node), &visit.address);
            is_covered.then(|| self.instance(visit, found).unwrap_or_else(Value::failed))
        });
        if block.resource.check.is_some() {
            found[reported..].iter_mut().for_each(|it| it.severity = Severity::Warning);
        }
        values.extend(self.priors.untouched(block, selection));
        values
    }
}
