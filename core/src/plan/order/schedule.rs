//! Which planned steps an apply carries out. Under `-target` and `-exclude`, not always all of them.

use std::collections::HashSet;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Reversed, Walker};

use super::{Group, Order};
use crate::addr::ResourceInstance;
use crate::dialect::Difference;
use crate::graph::{NodeId, Selection};
use crate::plan::{Plan, Refresh, ResourceChange};
use crate::walk::LoadedProject;

type Nodes = HashSet<NodeIndex>;

pub(crate) struct Schedule<'a> {
    order: Order<'a>,
    /// What has `create_before_destroy`, and all that it waits for.
    early: Nodes,
    skipped: Nodes,
    /// What waits for a step that is skipped.
    unfinished: Nodes,
}

impl<'a> Schedule<'a> {
    pub fn new<'r: 'a>(plan: &'a Plan, refresh: &mut Refresh<'r>, selection: &Selection) -> Self {
        let mut order = Order::of_references(plan, refresh, selection);
        let references = order.graph();
        let early = with_awaited(&references, order.early_sources());
        let is_pruned = selection.is_partial() && order.follow_records(refresh).is_some();
        let skipped = if is_pruned { order.skipped(selection) } else { Nodes::new() };
        let unfinished = with_waiters(&references, skipped.iter().copied().collect());
        Self { order, early, skipped, unfinished }
    }

    fn group(&self, address: &ResourceInstance, is_deposed: bool) -> Option<&Group<'a>> {
        self.order.groups.get(*self.order.positions[usize::from(is_deposed)].get(address)?)
    }

    /// Whether the object is created or updated as planned.
    pub fn makes(&self, change: &ResourceChange) -> bool {
        let step = self.group(&change.address, false).and_then(|group| group.make);
        step.is_none_or(|step| !self.skipped.contains(&step))
    }

    /// Whether the object is destroyed as planned.
    pub fn destroys(&self, change: &ResourceChange) -> bool {
        let step = self.group(&change.address, change.deposed.is_some()).and_then(|it| it.destroy);
        step.is_none_or(|step| !self.skipped.contains(&step))
    }

    /// The `create_before_destroy` that the state records with a new or updated object.
    pub fn is_early(&self, change: &ResourceChange) -> bool {
        let step = self.group(&change.address, false).and_then(|group| group.make);
        step.is_some_and(|step| self.early.contains(&step))
    }

    pub fn finishes(&self, node: NodeId) -> bool {
        !self.unfinished.contains(&node)
    }
}

impl Order<'_> {
    fn early_sources(&self) -> Vec<NodeIndex> {
        let LoadedProject { config, graph, dialect, .. } = self.project;
        let asks = |id: &NodeId| {
            graph[*id]
                .resource(config)
                .is_some_and(|it| it.lifecycle.create_before_destroy == Some(true))
        };
        let groups = self.groups.iter().filter(|group| group.block.as_ref().is_some_and(asks));
        let mut sources: Vec<_> = groups.filter_map(|group| group.make).collect();
        if !dialect.has(Difference::UnchangedBlocksPruned) {
            sources.extend(graph.ids().filter(asks));
        }
        sources
    }

    /// The addresses pick again among the steps, so a step that is not picked runs only if one that
    /// is waits for it. Nothing waits for the old object of a `create_before_destroy` replacement.
    fn skipped(&self, selection: &Selection) -> Nodes {
        let graph = self.graph();
        let steps = |is_meant: &dyn Fn(&Group) -> bool| -> Vec<NodeIndex> {
            let groups = self.groups.iter().filter(|group| is_meant(group));
            groups.flat_map(|group| [group.make, group.destroy]).flatten().collect()
        };
        let all = steps(&|_| true);
        let mut picked = steps(&|group| selection.names(&group.first.address));
        if selection.is_exclusion() {
            let excluded = with_waiters(&graph, steps(&|it| !selection.names(&it.first.address)));
            picked.retain(|step| !excluded.contains(step));
        } else {
            let mut blocks: Vec<_> =
                self.project.graph.ids().filter(|id| selection.names_block(*id)).collect();
            if self.project.dialect.has(Difference::UnchangedBlocksPruned) {
                let in_use = with_awaited(&graph, all.clone());
                blocks.retain(|block| in_use.contains(block));
            }
            picked.append(&mut blocks);
        }
        let kept = with_awaited(&graph, picked);
        all.into_iter().filter(|step| !kept.contains(step)).collect()
    }
}

fn with_awaited(graph: &DiGraph<(), ()>, from: Vec<NodeIndex>) -> Nodes {
    Dfs { stack: from, ..Dfs::empty(graph) }.iter(graph).collect()
}

fn with_waiters(graph: &DiGraph<(), ()>, from: Vec<NodeIndex>) -> Nodes {
    Dfs { stack: from, ..Dfs::empty(graph) }.iter(Reversed(graph)).collect()
}
