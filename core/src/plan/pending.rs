//! The managed resources that have something to do, which data sources wait for.

use foldhash::{HashMap, HashSet};

use crate::config::ModuleId;
use crate::graph::{Graph, NodeId};
use crate::walk::InstanceId;

#[derive(Default)]
pub(super) struct Pending {
    /// For each block, the module instances in which it has something to do.
    blocks: HashMap<NodeId, HashSet<Option<InstanceId>>>,
    /// For each node that is or needs such a block: that block's module, or `None` for several.
    /// Without this, each data source in a chain of modules would search all before it.
    behind: HashMap<NodeId, Option<ModuleId>>,
    /// The blocks that `behind` does not yet know of.
    unspread: Vec<NodeId>,
}

/// Where a data source is.
pub(super) type Reader = (ModuleId, InstanceId);

impl Pending {
    pub fn add(&mut self, block: NodeId, instance: Option<InstanceId>) {
        let instances = self.blocks.entry(block).or_default();
        self.unspread.extend(instances.is_empty().then_some(block));
        instances.insert(instance);
    }

    /// Within the reader's own module, only its own instance of that module counts.
    pub fn has(&self, graph: &Graph, block: NodeId, (module, instance): Reader) -> bool {
        let counts =
            |it: &HashSet<_>| graph[block].module != module || it.contains(&Some(instance));
        self.blocks.get(&block).is_some_and(counts)
    }

    /// Whether it [has](Self::has) one of these nodes, or anything that they need.
    pub fn has_behind(&mut self, graph: &Graph, mut nodes: Vec<NodeId>, reader: Reader) -> bool {
        if nodes.is_empty() {
            return false;
        }
        self.spread(graph);
        nodes.retain(|node| self.behind.contains_key(node));
        nodes.iter().any(|node| self.behind.get(node) != Some(&Some(reader.0)))
            || graph.with_dependencies(nodes).any(|node| self.has(graph, node, reader))
    }

    fn spread(&mut self, graph: &Graph) {
        let blocks = self.unspread.drain(..);
        let mut next: Vec<_> = blocks.map(|block| (block, Some(graph[block].module))).collect();
        while let Some((node, module)) = next.pop() {
            let known = self.behind.get(&node).copied();
            let merged = module.filter(|_| known.is_none_or(|known| known == module));
            if known != Some(merged) {
                self.behind.insert(node, merged);
                next.extend(graph.needing(node).map(|user| (user, merged)));
            }
        }
    }
}
