//! The changing blocks that lie too far behind an object for its `dependencies` to list them.
//!
//! The state only ever orders two changes of which one destroys. So it is enough to know which
//! destroyed blocks lie behind and ahead of each block, and that takes one pass each way.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;
use petgraph::Direction;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::Group;
use crate::addr::ResourceInstance;
use crate::limits;
use crate::plan::Refresh;
use crate::walk::LoadedProject;

/// A bit for each destroyed block.
type Destroyed = u128;
const _: () = assert!(limits::DESTROYED_BLOCKS <= Destroyed::BITS as usize);

/// By the address of a changing block, without keys: those behind it that it is ordered against.
type Behind = HashMap<Rc<str>, Vec<Rc<str>>>;

pub(super) struct FarDependencies {
    by_references: Behind,
    by_state: Behind,
}

impl FarDependencies {
    /// `None` past [`limits::DESTROYED_BLOCKS`].
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn find(changing: &[&Group], refresh: &Refresh) -> Option<Self> {
        // Whether each is destroyed. The state's lists know a moved block by its old name.
        let mut blocks = BTreeMap::<Rc<str>, bool>::new();
        for Group { first, destroy, .. } in changing {
            for address in [&first.address, as_stored(&first.address, refresh)] {
                *blocks.entry(address.keyless().into()).or_default() |= destroy.is_some();
            }
        }
        (blocks.values().filter(|it| **it).count() <= limits::DESTROYED_BLOCKS).then(|| Self {
            by_references: Needs::of_references(refresh.project, changing).behind(&blocks),
            by_state: Needs::of_state(refresh).behind(&blocks),
        })
    }

    /// Those that the group's record leaves out.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn of(&self, group: &Group, refresh: &Refresh) -> Vec<Rc<str>> {
        let address = &group.first.address;
        let (block, keeps_old) = refresh.sources(address);
        let new = block.and_then(|_| self.by_references.get(&*address.keyless()));
        let old = self.by_state.get(&*as_stored(address, refresh).keyless());
        let old = old.filter(|_| keeps_old && refresh.priors.get(address).is_some());
        let is_left_out = |name: &&Rc<str>| group.record.dependencies.binary_search(name).is_err();
        new.into_iter().chain(old).flatten().filter(is_left_out).cloned().collect()
    }
}

fn as_stored<'a>(address: &'a ResourceInstance, refresh: &Refresh<'a>) -> &'a ResourceInstance {
    refresh.priors.get(address).and_then(|prior| prior.moved_from).unwrap_or(address)
}

/// An edge leads from a node to one that it needs.
#[derive(Default)]
struct Needs {
    graph: DiGraph<(), ()>,
    by_name: HashMap<Rc<str>, NodeIndex>,
}

impl Needs {
    fn of_references(LoadedProject { graph, .. }: &LoadedProject, changing: &[&Group]) -> Self {
        let named = |it: &&Group| Some((it.first.address.keyless().into(), it.block?));
        let by_name = changing.iter().filter_map(named).collect();
        let mut needs = Self { by_name, ..Self::default() };
        graph.ids().for_each(|_| _ = needs.graph.add_node(()));
        let edges = graph.ids().flat_map(|id| graph.needed_by(id).map(move |need| (id, need)));
        needs.graph.extend_with_edges(edges);
        needs
    }

    fn of_state(refresh: &Refresh) -> Self {
        let objects = refresh.priors.iter().filter_map(|(address, prior)| {
            let list = &prior.stored.current.as_ref()?.dependencies;
            Some((prior.moved_from.unwrap_or(address), list))
        });
        let mut objects: Vec<_> = objects.collect();
        objects.dedup_by(|one, other| one.0.is_sibling(other.0) && Rc::ptr_eq(one.1, other.1));
        let mut needs = Self::default();
        for (address, list) in objects {
            let user = needs.node(&address.keyless().into());
            for name in list.iter() {
                let used = needs.node(name);
                needs.graph.add_edge(user, used, ());
            }
        }
        needs
    }

    fn node(&mut self, name: &Rc<str>) -> NodeIndex {
        *self.by_name.entry(name.clone()).or_insert_with(|| self.graph.add_node(()))
    }

    fn behind(&self, blocks: &BTreeMap<Rc<str>, bool>) -> Behind {
        let located = |(name, is_destroyed): (_, &bool)| {
            Some((Rc::clone(name), *self.by_name.get::<Rc<str>>(name)?, *is_destroyed))
        };
        let blocks: Vec<_> = blocks.iter().filter_map(located).collect();
        let destroyed: Vec<_> = blocks.iter().filter(|(.., is_destroyed)| *is_destroyed).collect();
        let spread = |order: &[NodeIndex], direction| {
            let mut found: Vec<Destroyed> = vec![0; self.graph.node_count()];
            for (bit, (_, node, _)) in destroyed.iter().enumerate() {
                found[node.index()] = 1 << bit;
            }
            for node in order {
                for next in self.graph.neighbors_directed(*node, direction) {
                    found[node.index()] |= found[next.index()];
                }
            }
            found
        };
        // Each node comes after all that it needs.
        let mut order = kosaraju_scc(&self.graph).concat();
        let behind = spread(&order, Direction::Outgoing);
        order.reverse();
        let ahead = spread(&order, Direction::Incoming);
        let mut pairs = Behind::default();
        for (name, node, is_destroyed) in &blocks {
            for (bit, (other, ..)) in destroyed.iter().enumerate().filter(|it| it.1.1 != *node) {
                if behind[node.index()] >> bit & 1 == 1 {
                    pairs.entry(name.clone()).or_default().push(other.clone());
                }
                if !is_destroyed && ahead[node.index()] >> bit & 1 == 1 {
                    pairs.entry(other.clone()).or_default().push(name.clone());
                }
            }
        }
        pairs
    }
}
