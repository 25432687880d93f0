//! What planning changes in the state's own records, before anything is applied.

use std::rc::Rc;

use foldhash::HashSet;

use super::planner::early_creations;
use super::{Action, Plan, Priors, storable};
use crate::addr::ResourceInstance;
use crate::config::ModuleId;
use crate::graph::{Dependencies, Item, NodeId, Selection};
use crate::sort;
use crate::state::{Output, State};
use crate::value::{Marks, Origin};
use crate::walk::{Evaluation, LoadedProject, Place};

/// What decides when an object is destroyed.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Record {
    pub dependencies: Rc<[Rc<str>]>,
    pub create_before_destroy: bool,
}

pub(crate) struct Refresh<'a> {
    pub project: &'a LoadedProject,
    pub priors: &'a Priors<'a>,
    /// An ordinary plan. The real tools make one before they plan `-destroy`, too.
    plan: &'a Plan,
    early_creations: HashSet<NodeId>,
    pub dependencies: Dependencies<'a>,
}

impl<'a> Refresh<'a> {
    pub fn new(
        project: &'a LoadedProject,
        priors: &'a Priors,
        plan: &'a Plan,
        selection: &Selection,
    ) -> Self {
        let early_creations = early_creations(project, selection);
        let dependencies = Dependencies::new(&project.config, &project.graph);
        Self { project, priors, plan, early_creations, dependencies }
    }

    /// An object that changes keeps its old dependencies beside the new, until it has changed.
    pub fn record(&mut self, address: &ResourceInstance) -> Record {
        let object = self.priors.get(address).and_then(|prior| prior.stored.current.as_ref());
        let stored = object.map_or_else(Record::default, |object| Record {
            dependencies: object.dependencies.clone(),
            create_before_destroy: object.create_before_destroy,
        });
        let change = self.plan.change(address).filter(|change| change.after.is_some());
        let block = self.project.graph.block_of(&self.project.config, address);
        let Some((change, block)) = change.zip(block) else { return stored };
        let mut dependencies = self.dependencies.of(block);
        if change.action != Action::NoOp && object.is_some() && dependencies != stored.dependencies
        {
            let mut both = [&*dependencies, &*stored.dependencies].concat();
            sort::ascending(&mut both);
            both.dedup();
            dependencies = both.into();
        }
        Record { dependencies, create_before_destroy: self.early_creations.contains(&block) }
    }

    /// The state that a plan starts from: moved, and with each output whose value is known.
    pub fn state(&mut self, prior: &State, evaluation: &Evaluation) -> State {
        let mut state = self.priors.moved(prior);
        for (address, instance) in &mut state.instances {
            let Some(object) = &mut instance.current else { continue };
            let Record { dependencies, create_before_destroy } = self.record(address);
            (object.dependencies, object.create_before_destroy) =
                (dependencies, create_before_destroy);
        }
        for name in self.project.config.module(ModuleId::ROOT).outputs.keys() {
            let value = evaluation.value(Place::root().module, &Item::Output(name.clone()));
            let Some(value) = value else { continue };
            let is_settled = match value.origin() {
                Some(Origin::NotSimulated(_)) => !state.outputs.contains_key(name),
                origin => origin.is_none(),
            };
            if value.is_null() {
                state.outputs.remove(name);
            } else if is_settled {
                let sensitive = value.marks().sensitive();
                let value = storable(value).without_marks(Marks::SENSITIVE);
                state.outputs.insert(name.clone(), Output { value, sensitive });
            }
        }
        state
    }
}
