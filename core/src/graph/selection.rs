//! What `-target` and `-exclude` leave of the graph.

use std::collections::HashSet;

use super::{Graph, Item, Node, NodeId};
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
        let skipped = all_but(graph, named.clone());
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
        let mut left_out: HashSet<_> = nodes_named(config, graph, &whole).into_iter().collect();
        let dependants = named.iter().flat_map(|id| graph.needing(*id)).collect();
        left_out.extend(graph.with_dependants(dependants));
        let is_wanted = |id: &NodeId| holds_objects(config, &graph[*id]) && !left_out.contains(id);
        let skipped = all_but(graph, graph.ids().filter(is_wanted).collect());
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

    /// Whether an address names this block, or some of its instances.
    pub(crate) fn names_block(&self, block: NodeId) -> bool {
        self.named.contains(&block)
    }

    pub fn is_exclusion(&self) -> bool {
        !self.excludes.is_empty()
    }
}

/// What is left out beside these nodes, what they need, and the outputs that need no other resource.
fn all_but(graph: &Graph, wanted: Vec<NodeId>) -> HashSet<NodeId> {
    let mut kept: HashSet<_> = graph.with_dependencies(wanted).collect();
    let (inside, outside) =
        graph.ids().filter(|id| graph[*id].is_resource()).partition(|id| kept.contains(id));
    let lacking: HashSet<_> = graph.with_dependants(outside).collect();
    let outputs = graph.with_dependants(inside).filter(|id| {
        matches!(graph[*id].item, Item::Output(_))
            && graph[*id].module == ModuleId::ROOT
            && !lacking.contains(id)
    });
    kept.extend(graph.with_dependencies(outputs.collect()));
    graph.ids().filter(|id| !kept.contains(id)).collect()
}

/// A resource block, or the call of a missing module.
fn holds_objects(config: &Config, node: &Node) -> bool {
    node.is_resource() || (node.item == Item::Expand && config.node(node.module).missing.is_some())
}

fn nodes_named(config: &Config, graph: &Graph, addresses: &[Target]) -> Vec<NodeId> {
    let mut named = Vec::new();
    for address in addresses {
        // An address may lead into a missing module, and the plan then has to say so.
        let around = (address.module().calls())
            .scan(ModuleId::ROOT, |id, name| config.child(*id, name).inspect(|child| *id = *child));
        let missing = around.filter(|id| config.node(*id).missing.is_some());
        named.extend(missing.filter_map(|id| graph.find(id, &Item::Expand)));
        match address {
            Target::Resource(instance) => named.extend(graph.block_of(config, instance)),
            Target::Module(module) => {
                let calls: Vec<_> = module.calls().cloned().collect();
                named.extend(graph.ids().filter(|id| {
                    holds_objects(config, &graph[*id])
                        && config.node(graph[*id].module).calls.starts_with(&calls)
                }));
                // Its instances decide which of the objects under it are left over.
                named.extend(config.find(module).and_then(|id| graph.find(id, &Item::Expand)));
            }
        }
    }
    named
}
