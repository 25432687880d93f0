//! The prior state, at the addresses that the moves gave it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::addr::{Key, Mode, ModuleStep, Resource, ResourceInstance, Target};
use crate::diag::Diagnostic;
use crate::graph::Selection;
use crate::provider::{self, Basis, ResourceType};
use crate::state::{Attributes, Instance, Object, State};
use crate::value::{Fingerprint, Marks, Value};
use crate::walk::{BlockVisit, Each, Visit};
use crate::{limits, message};

#[derive(Clone, Copy, Debug)]
pub struct Prior<'a> {
    pub stored: &'a Instance,
    pub moved_from: Option<&'a ResourceInstance>,
}

#[derive(Debug, Default)]
pub struct Priors<'a> {
    in_order: BTreeMap<ResourceInstance, Prior<'a>>,
    /// Every instance is looked up, and a search of the tree would compare some twenty addresses.
    by_address: HashMap<ResourceInstance, Prior<'a>>,
}

impl<'a> std::ops::Deref for Priors<'a> {
    type Target = BTreeMap<ResourceInstance, Prior<'a>>;

    fn deref(&self) -> &Self::Target {
        &self.in_order
    }
}

impl<'a> Priors<'a> {
    pub fn new(in_order: BTreeMap<ResourceInstance, Prior<'a>>) -> Self {
        let by_address = in_order.iter().map(|(at, prior)| (at.clone(), *prior)).collect();
        Self { in_order, by_address }
    }

    pub fn get(&self, address: &ResourceInstance) -> Option<&Prior<'a>> {
        self.by_address.get(address)
    }

    /// The state that these came from, with its objects at their new addresses.
    pub fn moved(&self, state: &State) -> State {
        State {
            serial: state.serial,
            lineage: state.lineage.clone(),
            is_real: state.is_real,
            placeholders_ignore_alias: state.placeholders_ignore_alias,
            guarded: state.guarded.clone(),
            instances: self.iter().map(|(at, prior)| (at.clone(), prior.stored.clone())).collect(),
            outputs: state.outputs.clone(),
        }
    }

    /// The instances of a block that targeting leaves alone. References still reach them.
    pub fn untouched(&self, block: &BlockVisit, selection: &Selection) -> Vec<(Key, Value)> {
        if !selection.is_partial() {
            return Vec::new();
        }
        let first = block.address(Key::None);
        (self.range(&first..))
            .take_while(|(at, _)| at.is_sibling(&first))
            .filter(|(at, _)| !selection.covers(Some(block.node), at))
            .filter_map(|(at, prior)| {
                let value = restore(prior.stored.current.as_ref()?, at, &block.kind.resource_type);
                Some((at.key.clone(), value))
            })
            .collect()
    }

    /// Whether one instance is to stand for the looked-up keys of a block with these `written` ones.
    /// It would be a false creation where the state already has the instances themselves.
    pub fn has_stand_in(&self, block: &Target, written: &[Each], is_real: bool) -> bool {
        let stored = self.keys_of(block);
        let is_written = |key: &&Key| written.binary_search_by(|it| it.key.cmp(key)).is_ok();
        stored.iter().any(|key| key.is_stand_in())
            || stored.is_empty()
            || (!is_real && stored.iter().all(is_written))
    }

    /// The keys under which the state has something of a resource block or module call.
    fn keys_of(&self, block: &Target) -> Vec<&Key> {
        if let Target::Resource(first) = block {
            return self
                .range(first..)
                .map(|(at, _)| at)
                .take_while(|at| at.is_sibling(first))
                .map(|at| &at.key)
                .collect();
        }
        let steps = block.module().steps();
        let Some((call, above)) = steps.split_last() else { return Vec::new() };
        // Addresses sort by depth first, so the call's contents are one run at each depth.
        let run = |deeper: usize| {
            let least = ModuleStep { name: "".into(), key: Key::None };
            let first = ResourceInstance {
                module: steps.iter().cloned().chain(std::iter::repeat_n(least, deeper)).collect(),
                resource: Resource { mode: Mode::Data, type_name: "".into(), name: "".into() },
                key: Key::None,
            };
            self.range(first..).map_while(move |(at, _)| {
                let (own, below) = at.module.steps().strip_prefix(above)?.split_first()?;
                (own.name == call.name && below.len() == deeper).then_some(&own.key)
            })
        };
        (0..limits::MODULE_DEPTH).flat_map(run).collect()
    }

    /// Reads a data source. The state holds one only if a real tool read it, and then that stands.
    pub fn read(&self, visit: &Visit, config: &Value) -> Result<provider::Read, Diagnostic> {
        let (address, resource_type) = (&visit.address, visit.resource_type());
        let object = self.get(address).and_then(|prior| prior.stored.current.as_ref());
        let stored = object.map(|object| restore(object, address, resource_type));
        let configuration = visit.provider_configuration();
        // Every plan and apply must read the same placeholders. Only an alias, which usually stands
        // for another account or region, gives others.
        let generation = match &configuration.alias {
            Some(alias) if !visit.block.evaluation.project.placeholders_ignore_alias => {
                Fingerprint::of(&**alias)
                    .and_text(configuration.key.as_deref().unwrap_or_default())
                    .number()
            }
            _ => 0,
        };
        let mut read = resource_type.read(&visit.request(generation), config, stored.as_ref())?;
        let recorded = self.get(address).and_then(|prior| prior.stored.configuration.as_deref());
        if matches!(&read.basis, Basis::Assumed(it) if it.code == "basis-stored")
            && recorded.is_some_and(|it| *it != configuration)
        {
            read.basis = Basis::Assumed(message!("basis-other-configuration"));
        }
        Ok(read)
    }
}

/// A stored object as a value of its resource type, marked as it was.
pub fn restore(object: &Object, address: &ResourceInstance, resource_type: &ResourceType) -> Value {
    match &object.attributes {
        Attributes::Typed { value, .. } => value.clone(),
        Attributes::Stored { json, sensitive, typed } => {
            let marks: Vec<_> = sensitive.iter().map(|at| (at.clone(), Marks::SENSITIVE)).collect();
            resource_type.restore(address, json, typed.is_some()).with_marked_paths(&marks)
        }
    }
}
