//! The graph with most of what lies between resources left out.
//!
//! In modules chained by `depends_on`, each reaches all before it without passing a resource. Going
//! that way for every block would take time and memory with the square of the chain's length.

use super::{Graph, NodeId};
use crate::sort;

/// A local, variable or module that leads to no more nodes than this is replaced by them.
const FEW: usize = 8;

pub(super) struct Shortcuts {
    /// By node: the sorted nodes that it needs. Every stop behind it is reached through them.
    needs: Vec<Vec<NodeId>>,
    is_stop: Vec<bool>,
    /// By node, the number of the last search that met it.
    met_in: Vec<usize>,
    searches: usize,
}

impl Shortcuts {
    /// The stops are the nodes that searches are to find.
    pub fn new(graph: &Graph, is_stop: &dyn Fn(NodeId) -> bool) -> Self {
        let is_stop: Vec<_> = graph.ids().map(is_stop).collect();
        let mut needs = vec![Vec::new(); is_stop.len()];
        for &id in &graph.order {
            let mut own = Vec::new();
            for need in graph.needed_by(id) {
                match &needs[need.index()] {
                    theirs if is_stop[need.index()] || theirs.len() > FEW => own.push(need),
                    theirs => own.extend_from_slice(theirs),
                }
            }
            sort::ascending(&mut own);
            own.dedup();
            if !is_stop[id.index()] && own.len() > FEW {
                drop_implied(&mut own, &needs);
            }
            needs[id.index()] = own;
        }
        Self { needs, met_in: vec![0; is_stop.len()], is_stop, searches: 0 }
    }

    pub fn needs(&self, id: NodeId) -> &[NodeId] {
        &self.needs[id.index()]
    }

    /// All the stops next to a node, and then the nearest behind those until there are `enough`.
    pub fn stops_behind(&mut self, id: NodeId, enough: usize) -> Vec<NodeId> {
        self.searches += 1;
        let (mut found, mut next) = (Vec::new(), vec![id]);
        while !next.is_empty() {
            let known = found.len();
            while let Some(id) = next.pop() {
                for &need in &self.needs[id.index()] {
                    if known > 0 && found.len() >= enough {
                        return found;
                    }
                    let met_in = std::mem::replace(&mut self.met_in[need.index()], self.searches);
                    if met_in != self.searches {
                        if self.is_stop[need.index()] { &mut found } else { &mut next }.push(need);
                    }
                }
            }
            next.extend(&found[known..]);
        }
        found
    }
}

/// Drops each of these nodes that another of them needs.
fn drop_implied(nodes: &mut Vec<NodeId>, needs: &[Vec<NodeId>]) {
    let mut implied = Vec::new();
    for node in nodes.iter() {
        let theirs = &needs[node.index()];
        let (few, many) =
            if theirs.len() < nodes.len() { (theirs, &*nodes) } else { (&*nodes, theirs) };
        implied.extend(few.iter().copied().filter(|it| many.binary_search(it).is_ok()));
    }
    sort::ascending(&mut implied);
    nodes.retain(|node| implied.binary_search(node).is_err());
}
