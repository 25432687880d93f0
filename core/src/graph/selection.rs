//! What `-target` and `-exclude` leave of the graph.

use std::collections::HashSet;

use super::{Graph, Item, NodeId};
use crate::addr::{Key, ResourceInstance, Target};
use crate::config::{Config, ModuleId};

/// The default selects everything.
#[derive(Debug, Default)]
pub struct Selection {
    targets: Vec<Target>,
    excludes: Vec<Target>,
    /// Blocks that an address names. Only their instances are picked one by one.
    named: HashSet<NodeId>,
    skipped: HashSet<NodeId>,
}

impl Selection {
    /// The targets, what they depend on, and the outputs that need nothing more.
    pub fn targeting(config: &Config, graph: &Graph, targets: Vec<Target>) -> Self {
        let named = nodes_named(config, graph, &targets);
        let mut kept: HashSet<_> = graph.with_dependencies(named.clone()).collect();
        let (inside, outside) =
            graph.ids().filter(|id| graph[*id].is_resource()).partition(|id| kept.contains(id));
        let lacking: HashSet<_> = graph.with_dependants(outside).collect();
        let outputs = graph.with_dependants(inside).filter(|id| {
            matches!(graph[*id].item, Item::Output(_))
                && graph[*id].module == ModuleId::ROOT
                && !lacking.contains(id)
        });
        kept.extend(graph.with_dependencies(outputs.collect()));
        let skipped = graph.ids().filter(|id| !kept.contains(id)).collect();
        Self { targets, named: named.into_iter().collect(), skipped, ..Self::default() }
    }

    /// Everything but the excluded instances and whatever depends on their blocks.
    pub fn excluding(config: &Config, graph: &Graph, excludes: Vec<Target>) -> Self {
        let mut named = nodes_named(config, graph, &excludes);
        named.retain(|id| graph[*id].is_resource());
        let has_key = |target: &&Target| {
            *target.key() != Key::None
                || target.module().steps().iter().any(|step| step.key != Key::None)
        };
        let whole: Vec<_> = excludes.iter().filter(|it| !has_key(it)).cloned().collect();
        let mut skipped: HashSet<_> = nodes_named(config, graph, &whole).into_iter().collect();
        skipped.retain(|id| graph[*id].is_resource());
        let dependants = named.iter().flat_map(|id| graph.needing(*id)).collect();
        let is_partly_kept = |id: &NodeId| named.contains(id);
        skipped.extend(graph.with_dependants(dependants).filter(|id| !is_partly_kept(id)));
        Self { excludes, named: named.into_iter().collect(), skipped, ..Self::default() }
    }

    pub fn nothing(graph: &Graph) -> Self {
        Self { skipped: graph.ids().collect(), ..Self::default() }
    }

    pub fn is_partial(&self) -> bool {
        !self.targets.is_empty() || !self.excludes.is_empty()
    }

    pub fn visits(&self, node: NodeId) -> bool {
        !self.skipped.contains(&node)
    }

    /// Whether the plan may touch an instance. `block` is its node, if it is still declared.
    pub fn covers(&self, block: Option<NodeId>, instance: &ResourceInstance) -> bool {
        match block {
            _ if !self.is_partial() => true,
            Some(block) if !self.visits(block) => false,
            Some(block) if !self.named.contains(&block) => true,
            _ => self.names(instance),
        }
    }

    /// Whether the addresses themselves let an instance through, dependencies aside.
    pub fn names(&self, instance: &ResourceInstance) -> bool {
        let among = |addresses: &[Target]| addresses.iter().any(|it| it.contains(instance));
        (self.targets.is_empty() || among(&self.targets)) && !among(&self.excludes)
    }

    pub fn is_exclusion(&self) -> bool {
        !self.excludes.is_empty()
    }
}

fn nodes_named(config: &Config, graph: &Graph, addresses: &[Target]) -> Vec<NodeId> {
    let mut named = Vec::new();
    for address in addresses {
        match address {
            Target::Resource(instance) => named.extend(graph.block_of(config, instance)),
            Target::Module(module) => {
                let calls: Vec<_> = module.calls().cloned().collect();
                named.extend(graph.ids().filter(|id| {
                    graph[*id].is_resource()
                        && config.node(graph[*id].module).calls.starts_with(&calls)
                }));
                // Its instances decide which of the objects under it are left over.
                named.extend(config.find(module).and_then(|id| graph.find(id, &Item::Expand)));
            }
        }
    }
    named
}
