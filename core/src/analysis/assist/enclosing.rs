//! Relates the blocks around the cursor to the modules, resources and instances of a plan.

use std::rc::Rc;

use crate::addr::{self, Key, Mode};
use crate::config::{Module, ModuleId};
use crate::engine::Outcome;
use crate::graph::{Item, NodeId};
use crate::provider::{Lookup, ResourceType};
use crate::source::path;
use crate::syntax::OpenBlock;
use crate::value::Value;
use crate::walk::{InstanceId, LoadedProject, Place};

pub(super) struct Enclosing<'a> {
    pub outcome: &'a Outcome,
    /// Every module that is read from the file's folder. Never empty.
    modules: Vec<ModuleId>,
    /// Outermost first. A `check` around a data source is left out.
    pub blocks: &'a [OpenBlock<'a>],
}

pub(super) fn mode_of(block_type: &str) -> Option<Mode> {
    match block_type {
        "resource" => Some(Mode::Managed),
        "data" => Some(Mode::Data),
        "ephemeral" => Some(Mode::Ephemeral),
        _ => None,
    }
}

impl<'a> Enclosing<'a> {
    /// `None` for a file of no module that the plan loaded.
    pub fn new(outcome: &'a Outcome, file: &str, blocks: &'a [OpenBlock<'a>]) -> Option<Self> {
        let config = outcome.config();
        let folder = path::join(file, "..");
        let modules: Vec<_> =
            config.ids().filter(|id| path::clean(&config.node(*id).folder) == folder).collect();
        let blocks = match blocks {
            [check, data, ..] if (check.type_name, data.type_name) == ("check", "data") => {
                &blocks[1..]
            }
            _ => blocks,
        };
        (!modules.is_empty()).then_some(Self { outcome, modules, blocks })
    }

    pub fn project(&self) -> &'a LoadedProject {
        &self.outcome.evaluation.project
    }

    pub fn module(&self) -> &'a Module {
        self.outcome.config().module(self.modules[0])
    }

    /// The module that the enclosing `module` block calls.
    pub fn called_module(&self) -> Option<&'a Module> {
        self.called_from(self.modules[0]).map(|called| self.outcome.config().module(called))
    }

    fn called_from(&self, caller: ModuleId) -> Option<ModuleId> {
        let call = self.blocks.first().filter(|block| block.type_name == "module")?;
        self.outcome.config().child(caller, call.labels.first()?)
    }

    pub fn resource(&self) -> Option<addr::Resource> {
        let block = self.blocks.first()?;
        let [type_name, name] = block.labels[..] else { return None };
        Some(addr::Resource {
            mode: mode_of(block.type_name)?,
            type_name: type_name.into(),
            name: name.into(),
        })
    }

    /// The enclosing resource's type, or the provider shard that is needed to tell.
    pub fn resource_type(&self) -> Result<Option<Rc<ResourceType>>, String> {
        let Some(address) = self.resource() else { return Ok(None) };
        let local_name = match self.module().resources.get(&address) {
            Some(resource) => resource.provider_name(),
            None => address.type_name.split('_').next().unwrap_or_default(),
        };
        let source = self.module().provider_source(local_name).to_string();
        match self.project().providers.resource_type(
            &source,
            address.mode,
            &address.type_name,
            None,
        ) {
            Lookup::Found(found) => Ok(Some(found)),
            Lookup::Needs(shard) => Err(shard),
            Lookup::Missing(_) => Ok(None),
        }
    }

    /// Each instance of the file's module, with its address.
    pub fn module_places(&self) -> impl Iterator<Item = (String, Place)> {
        let evaluation = &self.outcome.evaluation;
        let instances = self.modules.iter().flat_map(|module| evaluation.instances_of(*module));
        instances.map(|instance| {
            (evaluation[*instance].address.to_string(), Place::in_module(*instance))
        })
    }

    /// Each instance of the enclosing resource or module call; elsewhere, of the file's module.
    pub fn instance_places(&self) -> Vec<(String, Place)> {
        let mut places = Vec::new();
        for (module_address, place) in self.module_places() {
            let Some((name, node)) = self.repeated_block(place.module) else {
                places.push((module_address, place));
                continue;
            };
            let dot = if module_address.is_empty() { "" } else { "." };
            let expanded = self.outcome.evaluation.expansion(place.module, node);
            for each in expanded.map(|expanded| expanded.each()).unwrap_or_default() {
                let this = self.own_value(place.module, &each.key);
                let place = Place { each: each.clone(), this, ..place.clone() };
                places.push((format!("{module_address}{dot}{name}{}", each.key), place));
            }
        }
        places
    }

    fn repeated_block(&self, instance: InstanceId) -> Option<(String, NodeId)> {
        let (graph, module) = (&self.project().graph, self.outcome.evaluation[instance].module);
        if let Some(address) = self.resource() {
            return Some((address.to_string(), graph.find(module, &Item::Resource(address))?));
        }
        let node = graph.find(self.called_from(module)?, &Item::Expand)?;
        Some((format!("module.{}", self.blocks.first()?.labels.first()?), node))
    }

    /// What `self` stands for.
    fn own_value(&self, module: InstanceId, key: &Key) -> Option<Value> {
        let whole = self.outcome.evaluation.value(module, &Item::Resource(self.resource()?))?;
        match key {
            Key::None => Some(whole),
            Key::Index(index) => whole.as_items()?.get(*index),
            Key::Name(name) => whole.get(name),
        }
        .cloned()
    }
}
