//! The values that one pass has worked out, for every instance of every module.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::conditions::Tested;
use super::{Each, Expanded, LoadedProject};
use crate::addr::{Key, ModuleInstance, ResourceInstance, Target};
use crate::config::ModuleId;
use crate::functions::Context;
use crate::graph::{Item, NodeId};
use crate::value::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct InstanceId(usize);

/// Where an expression is evaluated. The default is the root module.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub module: InstanceId,
    /// `count.index` or `each`, inside a repeated block.
    pub each: Each,
    /// `self`, inside a postcondition.
    pub this: Option<Value>,
}

impl Place {
    pub fn root() -> Self {
        Self::default()
    }

    pub fn in_module(module: InstanceId) -> Self {
        Self { module, ..Self::default() }
    }
}

/// One instance of a module.
pub struct ModuleValues {
    pub address: ModuleInstance,
    pub module: ModuleId,
    /// Where the arguments of its call are evaluated. The root has none.
    pub caller: Option<Place>,
    /// By the slot of their node.
    values: Vec<Option<Value>>,
    /// Of its resources and providers, and of its calls under their `Expand` nodes.
    expansions: HashMap<NodeId, Expanded>,
    /// For each call, its instances in the order of their keys.
    children: HashMap<ModuleId, Vec<InstanceId>>,
    /// For each call that has ended, what `module.NAME` gives.
    calls: HashMap<ModuleId, Value>,
}

pub struct Evaluation {
    pub project: Rc<LoadedProject>,
    pub context: Context,
    /// Under `-destroy`, a failed precondition or postcondition stops nothing.
    pub(super) is_destroying: bool,
    pub(super) tested: RefCell<Vec<Tested>>,
    instances: Vec<ModuleValues>,
    by_module: Vec<Vec<InstanceId>>,
}

/// Whether the configuration has an instance at some address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Declared,
    /// The block is there, and its `count`, `for_each` or `enabled` leaves this key out.
    KeyGone,
    /// The block is there, and the module instance around it is not.
    ModuleGone,
    BlockGone,
    /// An error, a missing module or an unknown `for_each` is in the way.
    Undecided,
}

impl Evaluation {
    pub(super) fn new(project: Rc<LoadedProject>, context: Context) -> Self {
        let by_module = vec![Vec::new(); project.config.nodes.len()];
        let (is_destroying, tested, instances) = Default::default();
        let mut evaluation = Self { project, context, is_destroying, tested, instances, by_module };
        evaluation.add_instance(ModuleInstance::default(), ModuleId::ROOT, None);
        evaluation
    }

    pub(super) fn add_instance(
        &mut self,
        address: ModuleInstance,
        module: ModuleId,
        caller: Option<Place>,
    ) {
        let id = InstanceId(self.instances.len());
        if let Some(caller) = &caller {
            self.instances[caller.module.0].children.entry(module).or_default().push(id);
        }
        self.by_module[module.0].push(id);
        self.instances.push(ModuleValues {
            address,
            module,
            caller,
            values: vec![None; self.project.graph.slots(module)],
            expansions: HashMap::default(),
            children: HashMap::default(),
            calls: HashMap::default(),
        });
    }

    pub(super) fn set_value(&mut self, instance: InstanceId, node: NodeId, value: Value) {
        self.instances[instance.0].values[self.project.graph[node].slot] = Some(value);
    }

    pub(super) fn set_expansion(&mut self, instance: InstanceId, node: NodeId, expanded: Expanded) {
        self.instances[instance.0].expansions.insert(node, expanded);
    }

    pub(super) fn set_call(&mut self, caller: InstanceId, called: ModuleId, value: Value) {
        self.instances[caller.0].calls.insert(called, value);
    }

    pub fn instances_of(&self, module: ModuleId) -> &[InstanceId] {
        &self.by_module[module.0]
    }

    /// The value of a variable, local, resource block or output, once its node has been visited.
    pub fn value(&self, instance: InstanceId, item: &Item) -> Option<&Value> {
        let (graph, values) = (&self.project.graph, &self[instance]);
        values.values[graph[graph.find(values.module, item)?].slot].as_ref()
    }

    /// What a resource's node, or a called module's `Expand` node, came to in a module instance.
    pub fn expansion(&self, instance: InstanceId, node: NodeId) -> Option<&Expanded> {
        self[instance].expansions.get(&node)
    }

    pub(super) fn call_expansion(&self, caller: InstanceId, called: ModuleId) -> Option<&Expanded> {
        self.expansion(caller, self.project.graph.find(called, &Item::Expand)?)
    }

    pub(super) fn ended_call(&self, caller: InstanceId, called: ModuleId) -> Option<&Value> {
        self[caller].calls.get(&called)
    }

    /// The instances of one call, in the order of their keys.
    pub fn children(&self, caller: InstanceId, called: ModuleId) -> &[InstanceId] {
        self[caller].children.get(&called).map_or(&[], Vec::as_slice)
    }

    pub fn child(&self, caller: InstanceId, called: ModuleId, key: &Key) -> Option<InstanceId> {
        let position = self.call_expansion(caller, called)?.position(key)?;
        self.children(caller, called).get(position).copied()
    }

    /// The module instance at an address, or why there is none.
    pub fn find(&self, address: &ModuleInstance) -> Result<InstanceId, Presence> {
        let config = &self.project.config;
        address.steps().iter().try_fold(InstanceId::default(), |caller, step| {
            let module = self[caller].module;
            let called = config.child(module, &step.name).ok_or(self.absence_from(module))?;
            let expanded = self.call_expansion(caller, called);
            let is_decided = expanded.is_some_and(Expanded::is_decided);
            let absence = if is_decided { Presence::ModuleGone } else { Presence::Undecided };
            self.child(caller, called, &step.key).ok_or(absence)
        })
    }

    /// What it means that a module does not declare a name.
    fn absence_from(&self, module: ModuleId) -> Presence {
        let node = self.project.config.node(module);
        let is_whole = node.missing.is_none() && !node.module.incomplete;
        if is_whole { Presence::BlockGone } else { Presence::Undecided }
    }

    pub fn presence(&self, address: &ResourceInstance) -> Presence {
        let LoadedProject { config, graph, .. } = &*self.project;
        let Some(block) = graph.block_of(config, address) else {
            let mut deepest = ModuleId::ROOT;
            for call in address.module.calls() {
                let Some(child) = config.child(deepest, call) else { break };
                deepest = child;
            }
            return match (self.absence_from(deepest), self.find(&address.module)) {
                (Presence::Undecided, Err(Presence::ModuleGone)) => Presence::ModuleGone,
                (absence, _) => absence,
            };
        };
        match self.find(&address.module).map(|module| self.expansion(module, block)) {
            Err(absence) => absence,
            Ok(Some(expanded)) if expanded.position(&address.key).is_some() => Presence::Declared,
            Ok(Some(expanded)) if expanded.is_decided() => Presence::KeyGone,
            Ok(_) => Presence::Undecided,
        }
    }

    /// Whether an instance that is gone was left out by a `for_each` that also has looked-up keys.
    pub(crate) fn may_be_looked_up(&self, address: &ResourceInstance) -> bool {
        let LoadedProject { config, graph, .. } = &*self.project;
        let mut within = InstanceId::default();
        for step in address.module.steps() {
            let Some(called) = config.child(self[within].module, &step.name) else { return false };
            match self.child(within, called, &step.key) {
                Some(child) => within = child,
                None => {
                    return self.call_expansion(within, called).is_some_and(Expanded::is_partial);
                }
            }
        }
        let block = graph.block_of(config, address);
        block.and_then(|it| self.expansion(within, it)).is_some_and(Expanded::is_partial)
    }

    /// Whether the configuration has this instance, or with `is_whole_block` this block.
    pub fn declares(&self, target: &Target, is_whole_block: bool) -> bool {
        match (target, is_whole_block) {
            (Target::Resource(instance), false) => self.presence(instance) == Presence::Declared,
            (Target::Resource(instance), true) => {
                matches!(self.presence(instance), Presence::Declared | Presence::KeyGone)
            }
            (Target::Module(module), false) => self.find(module).is_ok(),
            (Target::Module(module), true) => module.steps().split_last().is_some_and(|(_, up)| {
                self.project.config.find(module).is_some()
                    && self.find(&up.iter().cloned().collect()).is_ok()
            }),
        }
    }

    /// Where a resource instance's arguments, or the inside of a module instance, are evaluated.
    pub fn place_of(&self, target: &Target) -> Option<Place> {
        let module = self.find(target.module()).ok()?;
        let Target::Resource(instance) = target else { return Some(Place::in_module(module)) };
        let block = self.project.graph.block_of(&self.project.config, instance)?;
        let expanded = self.expansion(module, block)?;
        let each = expanded.each().get(expanded.position(&instance.key)?)?.clone();
        Some(Place { module, each, this: None })
    }
}

impl std::ops::Index<InstanceId> for Evaluation {
    type Output = ModuleValues;

    fn index(&self, id: InstanceId) -> &ModuleValues {
        &self.instances[id.0]
    }
}
