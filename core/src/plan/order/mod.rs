//! The order in which the changes must be applied.
//!
//! Creating follows the references. Destroying runs against the dependencies in the state, and comes
//! first, unless the object has `create_before_destroy`. Where those disagree, each waits for the other.

mod cycle;
mod far;
mod schedule;

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

pub(super) use cycle::cycle;
pub(crate) use schedule::Schedule;

use far::FarDependencies;

use super::destroy::are_siblings;
use super::refresh::{Record, Refresh};
use super::{Action, Plan, ResourceChange};
use crate::addr::{Key, ResourceInstance};
use crate::dialect::Difference;
use crate::graph::{NodeId, ProviderChoice, Selection, choose_provider};
use crate::limits;
use crate::state::ProviderConfiguration;
use crate::walk::LoadedProject;

/// Changes to instances of one block that wait for the same things, and that the same things wait for.
struct Group<'a> {
    first: &'a ResourceChange,
    block: Option<NodeId>,
    record: Record,
    provider: (&'a str, ProviderConfiguration),
    /// Creates, updates or reads; or tests the conditions of an instance that stays as it is.
    make: Option<NodeIndex>,
    destroy: Option<NodeIndex>,
}

struct Edge {
    waiter: NodeIndex,
    awaited: NodeIndex,
    /// It points the other way in the end, since what is destroyed has `create_before_destroy`.
    is_reversed: bool,
    /// Between two providers. The real tools leave such an edge out where it would close a cycle.
    is_optional: bool,
}

/// The nodes are those of the configuration's graph; then one for each of them that stands for it
/// with all its changes made; then the steps of the groups.
struct Order<'a> {
    project: &'a LoadedProject,
    nodes: usize,
    groups: Vec<Group<'a>>,
    /// The group of each change, by its address: of current objects, and of deposed ones.
    positions: [HashMap<&'a ResourceInstance, usize>; 2],
    /// The steps that make the instances which a reference such as `a[0]` singles out.
    makers: HashMap<(NodeId, &'a Key), Vec<NodeIndex>>,
    edges: Vec<Edge>,
}

impl<'a> Order<'a> {
    fn of_references<'r: 'a>(
        plan: &'a Plan,
        refresh: &mut Refresh<'r>,
        selection: &Selection,
    ) -> Self {
        let (project, nodes) = (refresh.project, refresh.project.graph.node_count() * 2);
        let (groups, positions, makers, edges) = Default::default();
        let mut order = Self { project, nodes, groups, positions, makers, edges };
        order.group(plan, refresh, selection);
        order.follow_references();
        order
    }

    fn group(&mut self, plan: &'a Plan, refresh: &mut Refresh, selection: &Selection) {
        let LoadedProject { config, graph, .. } = self.project;
        let uses = graph.ids().flat_map(|id| &graph[id].uses);
        let keyed = |used| Some((graph.literal_key(used)?, graph.used(config, used)?));
        let singled_out: HashSet<_> = uses.filter_map(keyed).collect();
        let mut by_likeness = HashMap::default();
        for change in &plan.changes {
            let address @ ResourceInstance { module, resource, key } = &change.address;
            let block = graph.block_of(config, address);
            let (makes, destroys) = self.steps(change, block);
            if !makes && !destroys {
                continue;
            }
            let mut record = refresh.record(address);
            record.create_before_destroy = change.action != Action::Forget
                && (record.create_before_destroy || change.deposed.is_some());
            let single = block.filter(|block| singled_out.contains(&(key.clone(), *block)));
            let picked = (single.map(|_| key), selection.names(address));
            let likeness = (module, resource, change.action, record.clone(), picked);
            let position = *by_likeness.entry(likeness).or_insert(self.groups.len());
            self.positions[usize::from(change.deposed.is_some())].insert(address, position);
            if position < self.groups.len() {
                continue;
            }
            let stored =
                refresh.priors.get(address).and_then(|it| it.stored.configuration.as_deref());
            let configuration = match self.provider_choice(block) {
                Some(choice) => choice.configuration(config),
                None => ProviderConfiguration { key: None, ..stored.cloned().unwrap_or_default() },
            };
            let provider = (&*change.provider, configuration);
            let (make, destroy) =
                (makes.then(|| self.add_node()), destroys.then(|| self.add_node()));
            self.groups.push(Group { first: change, block, record, provider, make, destroy });
            if let Some((block, make)) = single.zip(make) {
                self.makers.entry((block, key)).or_default().push(make);
            }
        }
    }

    /// Whether a change has a step that makes, and whether it has one that destroys.
    fn steps(&self, change: &ResourceChange, block: Option<NodeId>) -> (bool, bool) {
        let LoadedProject { config, graph, dialect, .. } = self.project;
        match change.action {
            Action::NoOp => {
                let lifecycle =
                    block.and_then(|block| Some(&graph[block].resource(config)?.lifecycle));
                (
                    lifecycle
                        .is_some_and(|it| it.preconditions.len() + it.postconditions.len() > 0),
                    false,
                )
            }
            Action::Forget => (false, dialect.has(Difference::ForgettingIsOrdered)),
            action => (action != Action::Delete, action.destroys()),
        }
    }

    fn provider_choice(&self, block: Option<NodeId>) -> Option<ProviderChoice<'a>> {
        let LoadedProject { config, graph, .. } = self.project;
        let node = &graph[block?];
        Some(choose_provider(config, node.module, node.resource(config)?))
    }

    fn add_node(&mut self) -> NodeIndex {
        self.nodes += 1;
        NodeIndex::new(self.nodes - 1)
    }

    fn follow_references(&mut self) {
        let LoadedProject { config, graph, .. } = self.project;
        let count = graph.node_count();
        let finished = |id: NodeId| NodeIndex::new(count + id.index());
        let mut edges = Vec::new();
        for id in graph.ids() {
            edges.push((finished(id), id));
            // `a[0]` waits for that instance alone, if it changes.
            let (mut narrow, mut whole) = (HashSet::default(), HashSet::default());
            for used in &graph[id].uses {
                let Some(need) = graph.used(config, used).filter(|need| *need != id) else {
                    continue;
                };
                let key = graph.literal_key(used);
                match key.as_ref().and_then(|key| self.makers.get(&(need, key))) {
                    Some(makers) => {
                        narrow.insert(need);
                        edges.extend(makers.iter().map(|make| (id, *make)));
                    }
                    None => _ = whole.insert(need),
                }
            }
            let needs = graph.needed_by(id).filter(|it| whole.contains(it) || !narrow.contains(it));
            edges.extend(needs.map(|need| (id, finished(need))));
        }
        for Group { block, make, destroy, .. } in &self.groups {
            if let Some((block, make)) = block.zip(*make) {
                edges.extend([(make, block), (finished(block), make)]);
            }
            let provider = self.provider_choice(*block).and_then(|choice| choice.node(graph));
            edges.extend(destroy.zip(provider));
        }
        let edge =
            |(waiter, awaited)| Edge { waiter, awaited, is_reversed: false, is_optional: false };
        self.edges.extend(edges.into_iter().map(edge));
    }

    /// `None` past [`limits::ORDER_EDGES`].
    fn follow_records(&mut self, refresh: &Refresh) -> Option<()> {
        let mut by_name = HashMap::<Rc<str>, Vec<&Group>>::default();
        let mut by_instance = HashMap::default();
        let changing = self.groups.iter().filter(|group| group.first.action != Action::NoOp);
        let changing: Vec<_> = changing.collect();
        let is_cut = |it: &Group| it.record.dependencies.len() >= limits::RECORDED_DEPENDENCIES;
        let far = changing.iter().any(|it| is_cut(it));
        let far = far.then(|| FarDependencies::find(&changing, refresh)).flatten();
        for &group in &changing {
            let name: Rc<str> = group.first.address.keyless().into();
            by_name.entry(name.clone()).or_default().push(group);
            let siblings: &mut Vec<_> =
                by_instance.entry((name, &group.first.address.module)).or_default();
            siblings.push(group);
        }
        let edges = &mut self.edges;
        let mut add =
            |waiter: Option<NodeIndex>, awaited: Option<NodeIndex>, is_reversed, is_optional| {
                let edge = |(waiter, awaited)| Edge { waiter, awaited, is_reversed, is_optional };
                edges.extend(waiter.zip(awaited).map(edge));
                (edges.len() <= limits::ORDER_EDGES).then_some(())
            };
        for user in changing {
            let (module, is_late) = (&user.first.address.module, user.record.create_before_destroy);
            add(user.make, user.destroy, is_late, false)?;
            let left_out = far.as_ref().filter(|_| is_cut(user)).map(|far| far.of(user, refresh));
            for name in user.record.dependencies.iter().chain(left_out.iter().flatten()) {
                let Some(all) = by_name.get(name) else { continue };
                let other = &all[0].first.address.module;
                let in_reach = match other == module || are_siblings(other, module) {
                    true => by_instance.get(&(name.clone(), module)),
                    false => Some(all),
                };
                for used in in_reach.into_iter().flatten() {
                    let is_optional = used.provider != user.provider;
                    add(user.make, used.destroy, used.record.create_before_destroy, false)?;
                    add(used.destroy, user.destroy, false, is_optional)?;
                    add(used.make, user.destroy, is_late, is_optional)?;
                }
            }
        }
        Some(())
    }

    fn graph(&self) -> DiGraph<(), ()> {
        let mut component = vec![0; self.nodes];
        if self.edges.iter().any(|edge| edge.is_optional) {
            let unreversed = self.connect(self.edges.iter().map(|it| (it.waiter, it.awaited)));
            for (number, members) in kosaraju_scc(&unreversed).into_iter().enumerate() {
                members.into_iter().for_each(|member| component[member.index()] = number);
            }
        }
        let is_kept = |it: &&Edge| {
            !it.is_optional || component[it.waiter.index()] != component[it.awaited.index()]
        };
        let ends = |it: &Edge| match it.is_reversed {
            true => (it.awaited, it.waiter),
            false => (it.waiter, it.awaited),
        };
        self.connect(self.edges.iter().filter(is_kept).map(ends))
    }

    fn connect(&self, edges: impl Iterator<Item = (NodeIndex, NodeIndex)>) -> DiGraph<(), ()> {
        let mut graph = DiGraph::with_capacity(self.nodes, self.edges.len());
        (0..self.nodes).for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(edges);
        graph
    }
}
