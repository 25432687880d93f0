//! Carries a plan out in make-believe. Everything is evaluated again, now with known values.

use std::rc::Rc;

use foldhash::HashSet;

use crate::addr::{Key, Mode, Target};
use crate::config::ModuleId;
use crate::diag::{Diagnostic, Severity};
use crate::functions::{Context, Phase};
use crate::graph::{Item, Selection};
use crate::plan::{
    Action, Moves, Plan, Priors, Record, Refresh, ResourceChange, Schedule, keep_ignored, storable,
};
use crate::state::{Attributes, Instance, Object, Output, State};
use crate::value::{Marks, Value};
use crate::walk::{
    self, BlockVisit, Each, Evaluation, LoadedProject, Pass, Place, Presence, Visit,
};

/// An error leaves in the state whatever was done before it, as it really would.
/// Also gives the applied values, unless everything was destroyed.
pub fn apply(
    project: &Rc<LoadedProject>,
    prior: &State,
    plan: &Plan,
    selection: &Selection,
    diagnostics: &mut Vec<Diagnostic>,
) -> (State, Option<Evaluation>) {
    let priors = Moves::new(&project.config, prior, project.dialect).apply(prior, &mut Vec::new());
    let mut state = plan.refreshed.as_deref().map_or_else(|| priors.moved(prior), State::clone);
    state.serial += 1;
    let mut refresh = Refresh::new(project, &priors, plan, selection);
    let schedule = (!plan.is_destroy).then(|| Schedule::new(plan, &mut refresh, selection));
    for change in
        plan.changes.iter().filter(|it| schedule.as_ref().is_none_or(|all| all.destroys(it)))
    {
        remove(&mut state, change);
    }
    for output in plan.outputs.iter().filter(|output| output.action == Action::Delete) {
        state.outputs.remove(&output.name);
    }
    record_guards(project, &mut state);
    let Some(schedule) = schedule else {
        state.instances.retain(|at, _| at.resource.mode == Mode::Managed || selection.is_partial());
        return (state, None);
    };
    // Each apply draws its own `uuid()`.
    let seed = project.seed.wrapping_add(state.serial);
    let context =
        Context::new(project.sources.clone(), project.dialect, Phase::Apply, project.now, seed);
    let mut applier =
        Applier { plan, priors: &priors, selection, schedule: &schedule, refresh, state };
    let evaluation = walk::walk(project, context, selection, &mut applier, diagnostics);
    let mut state = applier.state;
    state.instances.retain(|at, _| {
        at.resource.mode == Mode::Managed
            || matches!(evaluation.presence(at), Presence::Declared | Presence::Undecided)
    });
    store_outputs(&evaluation, plan, &schedule, &mut state);
    (state, Some(evaluation))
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

/// A block that is gone keeps its record for as long as targeting spares its objects.
fn record_guards(LoadedProject { config, graph, .. }: &LoadedProject, state: &mut State) {
    if !state.guarded.is_empty() {
        let existing: HashSet<_> = state.instances.keys().map(|it| it.keyless()).collect();
        state.guarded.retain(|block| existing.contains(block));
    }
    for node in graph.ids().map(|id| &graph[id]) {
        match node.resource(config).map(|resource| resource.lifecycle.prevent_destroy) {
            Some(true) => _ = state.guarded.insert(node.name(config)),
            Some(false) if !state.guarded.is_empty() => {
                _ = state.guarded.remove(&node.name(config))
            }
            _ => {}
        }
    }
}

fn store_outputs(evaluation: &Evaluation, plan: &Plan, schedule: &Schedule, state: &mut State) {
    for planned in &plan.outputs {
        let name = &planned.name;
        let item = Item::Output(name.clone());
        let node = evaluation.project.graph.find(ModuleId::ROOT, &item);
        let is_finished = node.is_none_or(|node| schedule.finishes(node));
        if !is_finished && !planned.after.is_wholly_known() {
            continue;
        }
        let evaluated = evaluation.value(Place::root().module, &item);
        let Some(value) = evaluated.filter(|value| !value.has_failed()) else { continue };
        let sensitive = value.marks().sensitive();
        let is_kept = planned.action == Action::NoOp && planned.after.is_wholly_known();
        let value = if is_kept || !is_finished { &planned.after } else { value };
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
    schedule: &'a Schedule<'a>,
    refresh: Refresh<'a>,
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
        let (value, record) = if change.action == Action::NoOp {
            (change.after.clone()?, self.refresh.record(&visit.address))
        } else {
            let config = Some(visit.decode(found).value).filter(|it| !it.has_failed())?;
            let value = self.make(visit, change, config).map_err(|it| found.push(it)).ok()?;
            let dependencies = self.refresh.dependencies(visit.block.node);
            (value, Record { dependencies, create_before_destroy: self.schedule.is_early(change) })
        };
        let object = Object {
            attributes: Attributes::Typed { value: value.clone(), schema: change.schema.clone() },
            schema_version: change.schema.version(),
            tainted: false,
            create_before_destroy: record.create_before_destroy,
            dependencies: record.dependencies,
        };
        let provider = change.provider.clone();
        let configuration = Some(Rc::new(visit.provider_configuration()));
        let (old, mut deposed) = (self.state.instances.remove(&change.address))
            .map_or((None, Vec::new()), |old| (old.current, old.deposed));
        let is_deposed = change.action.is_replace() && !self.schedule.destroys(change);
        if let Some(mut old) = old.filter(|_| is_deposed) {
            self.refresh.update(&change.address, &mut old);
            deposed.push((format!("{:08x}", self.state.serial).into(), old));
        }
        let instance = Instance { provider, configuration, current: Some(object), deposed };
        self.state.instances.insert(change.address.clone(), instance);
        Some(value)
    }

    /// Leaves a change that targeting skips undone, or half done. Answers with what is left.
    fn skip(&mut self, change: &ResourceChange) -> Option<Value> {
        if change.action.is_replace() && self.schedule.destroys(change) {
            remove(&mut self.state, &ResourceChange { action: Action::Delete, ..change.clone() });
            return None;
        }
        let object = self.state.instances.get_mut(&change.address)?.current.as_mut()?;
        self.refresh.update(&change.address, object);
        change.before.clone()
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
    fn has_stand_in(&self, block: &Target, written: &[Each]) -> bool {
        self.priors.has_stand_in(block, written, self.state.is_real)
    }

    fn block(&mut self, block: &BlockVisit, found: &mut Vec<Diagnostic>) -> Vec<(Key, Value)> {
        let (selection, reported) = (self.selection, found.len());
        let mut values = block.instances(found, |visit, found| {
            selection.covers(Some(block.node), &visit.address).then_some(())?;
            match self.plan.change(&visit.address) {
                Some(change) if change.action != Action::NoOp && !self.schedule.makes(change) => {
                    self.skip(change)
                }
                _ => Some(self.instance(visit, found).unwrap_or_else(Value::failed)),
            }
        });
        if block.resource.check.is_some() {
            found[reported..].iter_mut().for_each(|it| it.severity = Severity::Warning);
        }
        values.extend(self.priors.untouched(block, selection));
        values
    }
}
