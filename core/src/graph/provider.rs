//! Which `provider` block configures a resource.

use super::{Graph, Item, NodeId};
use crate::config::{Config, ModuleId, Resource};
use crate::state::ProviderConfiguration;
use crate::syntax::Expression;

#[derive(Clone, Debug)]
pub enum ProviderChoice<'a> {
    /// No block: the provider runs with its defaults.
    Default,
    Block {
        module: ModuleId,
        position: usize,
        /// Picks an instance of a block with `for_each`. It is written in the call of the module
        /// given with it, or else in the resource.
        key: Option<(&'a Expression, Option<ModuleId>)>,
    },
}

impl ProviderChoice<'_> {
    pub(crate) fn node(&self, graph: &Graph) -> Option<NodeId> {
        let Self::Block { module, position, .. } = self else { return None };
        graph.find(*module, &Item::Provider(*position))
    }

    /// As the state records it, short of the key.
    pub(crate) fn configuration(&self, config: &Config) -> ProviderConfiguration {
        let Self::Block { module, position, .. } = self else {
            return ProviderConfiguration::default();
        };
        let node = config.node(*module);
        let alias = node.module.providers.get(*position).and_then(|block| block.alias.clone());
        ProviderConfiguration { calls: node.calls.clone(), alias, key: None }
    }
}

/// Looks in the resource's module, then follows `providers` arguments and inheritance upwards.
pub fn choose_provider<'a>(
    config: &'a Config,
    mut module: ModuleId,
    resource: &'a Resource,
) -> ProviderChoice<'a> {
    let written = resource.provider.as_ref();
    let mut name = resource.provider_name();
    let mut alias = written.and_then(|reference| reference.alias.as_ref());
    let mut key = written.and_then(|reference| reference.key.as_ref()).map(|key| (key, None));
    loop {
        let call = config.call(module);
        let passed = call.into_iter().flat_map(|call| &call.providers).find(|passed| {
            &*passed.in_child.name == name && passed.in_child.alias.as_ref() == alias
        });
        let position = (config.module(module).providers.iter())
            .position(|block| &*block.name == name && block.alias.as_ref() == alias);
        match (passed, position) {
            (Some(passed), _) => {
                (name, alias) = (&passed.in_parent.name, passed.in_parent.alias.as_ref());
                key = passed.in_parent.key.as_ref().map(|key| (key, Some(module))).or(key);
            }
            (None, Some(position)) => return ProviderChoice::Block { module, position, key },
            (None, None) => {}
        }
        let Some(parent) = config.node(module).parent else { return ProviderChoice::Default };
        module = parent;
    }
}
