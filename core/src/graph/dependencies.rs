//! The `dependencies` that the state records with each object.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Graph, NodeId};
use crate::config::Config;
use crate::{limits, sort};

/// Works each block's list out once, when it is first asked for.
pub(crate) struct Dependencies<'a> {
    config: &'a Config,
    graph: &'a Graph,
    names: HashMap<NodeId, Rc<str>>,
    lists: HashMap<NodeId, Rc<[Rc<str>]>>,
}

impl<'a> Dependencies<'a> {
    pub fn new(config: &'a Config, graph: &'a Graph) -> Self {
        Self { config, graph, names: HashMap::new(), lists: HashMap::new() }
    }

    /// Sorted addresses without keys.
    pub fn of(&mut self, block: NodeId) -> Rc<[Rc<str>]> {
        let Self { config, graph, names, lists } = self;
        let list = lists.entry(block).or_insert_with(|| {
            let name =
                |id| names.entry(id).or_insert_with(|| graph[id].name(config).into()).clone();
            let mut list: Vec<Rc<str>> =
                resources_behind(graph, block).into_iter().map(name).collect();
            sort::ascending(&mut list);
            list.into()
        });
        list.clone()
    }
}

/// The resources that a block needs, then those that they need, and so on until there are enough.
///
/// The real tools list them all, which for a chain of 3,000 blocks is 4.5 million names. The far
/// ones say nothing new: they are in the lists of the near ones.
fn resources_behind(graph: &Graph, block: NodeId) -> Vec<NodeId> {
    let (mut found, mut seen, mut next) = (Vec::new(), HashSet::from([block]), vec![block]);
    while !next.is_empty() && found.len() < limits::RECORDED_DEPENDENCIES {
        let known = found.len();
        while let Some(id) = next.pop() {
            for need in graph.needed_by(id).filter(|need| seen.insert(*need)) {
                if graph[need].is_resource() { found.push(need) } else { next.push(need) }
            }
        }
        next.extend(&found[known..]);
    }
    found
}
