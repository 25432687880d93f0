//! What planning changes in the state's own records, before anything is applied.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use foldhash::HashSet;

use super::planner::early_creations;
use super::{Action, Plan, Priors, ResourceChange, storable};
use crate::addr::ResourceInstance;
use crate::config::ModuleId;
use crate::graph::{Dependencies, Item, NodeId, Selection};
use crate::state::{Object, Output, State};
use crate::value::{Marks, Origin};
use crate::walk::{Evaluation, LoadedProject, Place};
use crate::{limits, sort};

type List = Rc<[Rc<str>]>;

/// What decides when an object is destroyed.
#[derive(Clone, Default, Eq)]
pub(crate) struct Record {
    pub dependencies: List,
    pub create_before_destroy: bool,
}

/// A block's instances share one list, which may be too long to read for each.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (&self.dependencies, &other.dependencies);
        self.create_before_destroy == other.create_before_destroy
            && (Rc::ptr_eq(own, others) || own == others)
    }
}

impl Hash for Record {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.dependencies.iter().take(limits::RECORDED_DEPENDENCIES).for_each(|it| it.hash(state));
    }
}

pub(crate) struct Refresh<'a> {
    pub project: &'a LoadedProject,
    pub priors: &'a Priors<'a>,
    /// An ordinary plan. The real tools make one before they plan `-destroy`, too.
    plan: &'a Plan,
    early_creations: HashSet<NodeId>,
    dependencies: Option<Dependencies<'a>>,
    /// The last two lists that were joined, and the result. The next instance mostly has the same.
    joined: [List; 3],
}

impl<'a> Refresh<'a> {
    pub fn new(
        project: &'a LoadedProject,
        priors: &'a Priors,
        plan: &'a Plan,
        selection: &Selection,
    ) -> Self {
        let early_creations = early_creations(project, selection);
        Self {
            project,
            priors,
            plan,
            early_creations,
            dependencies: None,
            joined: Default::default(),
        }
    }

    /// What a block's objects depend on once they are applied.
    pub fn dependencies(&mut self, block: NodeId) -> List {
        let (LoadedProject { config, graph, .. }, changes) = (self.project, &self.plan.changes);
        let all = self.dependencies.get_or_insert_with(|| {
            let stays = |it: &ResourceChange| it.after.is_some() && it.action != Action::Read;
            let blocks = changes.chunk_by(|a, b| a.address.is_sibling(&b.address));
            let stored = blocks.filter_map(|block| block.iter().find(|it| stays(it)));
            let stored = stored.filter_map(|it| graph.block_of(config, &it.address));
            Dependencies::new(config, graph, stored.collect(), changes.len())
        });
        all.of(block)
    }

    /// An object that changes keeps its old dependencies beside the new, until it has changed.
    pub fn record(&mut self, address: &ResourceInstance) -> Record {
        let object = self.priors.get(address).and_then(|prior| prior.stored.current.as_ref());
        let stored = object.map_or_else(Record::default, |object| Record {
            dependencies: object.dependencies.clone(),
            create_before_destroy: object.create_before_destroy,
        });
        let (Some(block), keeps_old) = self.sources(address) else { return stored };
        let mut dependencies = self.dependencies(block);
        if keeps_old && object.is_some() {
            dependencies = self.join(dependencies, stored.dependencies);
        }
        Record { dependencies, create_before_destroy: self.early_creations.contains(&block) }
    }

    /// Gives an object from the prior state its [`Self::record`].
    pub fn update(&mut self, address: &ResourceInstance, object: &mut Object) {
        let Record { dependencies, create_before_destroy } = self.record(address);
        (object.dependencies, object.create_before_destroy) = (dependencies, create_before_destroy);
    }

    /// The block that gives an object new dependencies, and whether the object keeps its old ones.
    pub fn sources(&self, address: &ResourceInstance) -> (Option<NodeId>, bool) {
        let change = self.plan.change(address).filter(|change| change.after.is_some());
        match change.zip(self.project.graph.block_of(&self.project.config, address)) {
            Some((change, block)) => (Some(block), change.action != Action::NoOp),
            None => (None, true),
        }
    }

    fn join(&mut self, new: List, old: List) -> List {
        if !Rc::ptr_eq(&new, &self.joined[0]) || !Rc::ptr_eq(&old, &self.joined[1]) {
            let mut both = new.clone();
            if new != old {
                let mut all = [&*new, &*old].concat();
                sort::ascending(&mut all);
                all.dedup();
                both = all.into();
            }
            self.joined = [new, old, both];
        }
        self.joined[2].clone()
    }

    /// The state that a plan starts from: moved, and with each output whose value is known.
    pub fn state(&mut self, prior: &State, evaluation: &Evaluation) -> State {
        let mut state = self.priors.moved(prior);
        for (address, instance) in &mut state.instances {
            if let Some(object) = &mut instance.current {
                self.update(address, object);
            }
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
