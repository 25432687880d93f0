//! The `dependencies` that the state records with each object.
//!
//! The real tools list every resource behind a block, which for a chain of 3,000 blocks is 4.5
//! million names. The far ones say nothing new about order: they are in the lists of the near ones.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::shortcuts::Shortcuts;
use super::{Graph, NodeId};
use crate::config::Config;
use crate::{limits, sort};

type List = Rc<[Rc<str>]>;

/// Works each block's list out once, when it is first asked for.
pub(crate) struct Dependencies<'a> {
    config: &'a Config,
    graph: &'a Graph,
    /// The blocks that have objects in the state. No other has a list to carry the order on.
    stored: HashSet<NodeId>,
    /// How long a list may grow before far resources are left out.
    room: usize,
    to_resources: Shortcuts,
    to_stored: Option<Shortcuts>,
    names: HashMap<NodeId, Rc<str>>,
    by_block: HashMap<NodeId, List>,
    /// The blocks of a module with `depends_on` often need just the same.
    by_needs: HashMap<Vec<NodeId>, List>,
}

impl<'a> Dependencies<'a> {
    pub fn new(
        config: &'a Config,
        graph: &'a Graph,
        stored: HashSet<NodeId>,
        objects: usize,
    ) -> Self {
        let room = (limits::STATE_DEPENDENCIES / objects.max(1)).max(limits::RECORDED_DEPENDENCIES);
        let to_resources = Shortcuts::new(graph, &|id| graph[id].is_resource());
        let (to_stored, names, by_block, by_needs) = Default::default();
        Self { config, graph, stored, room, to_resources, to_stored, names, by_block, by_needs }
    }

    /// Sorted addresses without keys.
    pub fn of(&mut self, block: NodeId) -> List {
        if let Some(list) = self.by_block.get(&block) {
            return list.clone();
        }
        let needs = self.to_resources.needs(block).to_vec();
        let list = self.by_needs.get(&needs).cloned().unwrap_or_else(|| self.list(block));
        self.by_needs.insert(needs, list.clone());
        self.by_block.insert(block, list.clone());
        list
    }

    fn list(&mut self, block: NodeId) -> List {
        let Self { config, graph, stored, names, .. } = self;
        let mut found = self.to_resources.stops_behind(block, self.room);
        if found.len() >= self.room {
            let shortcuts = || Shortcuts::new(graph, &|id| stored.contains(&id));
            found.extend(self.to_stored.get_or_insert_with(shortcuts).stops_behind(block, 0));
        }
        let name = |id| names.entry(id).or_insert_with(|| graph[id].name(config).into()).clone();
        let mut list: Vec<Rc<str>> = found.into_iter().map(name).collect();
        sort::ascending(&mut list);
        list.dedup();
        list.into()
    }
}
