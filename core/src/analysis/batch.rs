//! What it takes to try many edits with one plan, so that a hundred do not cost a hundred plans.

use std::collections::{BTreeMap, HashMap};

use crate::engine::Outcome;
use crate::graph::{Graph, NodeId};
use crate::source::Span;

/// How many edits to try together: all at first, half as many after a failure, and twice as many
/// after a success.
pub(super) struct BatchSize(usize);

impl BatchSize {
    pub fn all() -> Self {
        Self(usize::MAX)
    }

    pub fn most(&self) -> usize {
        self.0
    }

    /// `None` if several failed together, which says nothing about any one of them.
    pub fn verdict<T, E>(&mut self, tried: usize, result: Result<T, E>) -> Option<Result<T, E>> {
        self.0 = if result.is_ok() { self.0.saturating_mul(2) } else { (tried / 2).max(1) };
        (result.is_ok() || tried == 1).then_some(result)
    }
}

/// The graph's nodes, by where they are written. A module that is called twice has each twice.
pub(super) struct Declarations<'a> {
    outcome: &'a Outcome,
    by_span: BTreeMap<Span, Vec<NodeId>>,
}

impl<'a> Declarations<'a> {
    pub fn of(outcome: &'a Outcome) -> Self {
        let (graph, mut by_span) = (&outcome.evaluation.project.graph, BTreeMap::new());
        for id in graph.ids() {
            if let Some(declaration) = graph[id].declaration(outcome.config()) {
                by_span.entry(declaration.span).or_insert_with(Vec::new).push(id);
            }
        }
        Self { outcome, by_span }
    }

    fn around(&self, span: Span) -> &[NodeId] {
        span.enclosing(&self.by_span).map_or(&[], Vec::as_slice)
    }

    /// The address of the declaration around a span. Unlike the span, it outlasts edits.
    pub fn name(&self, span: Span) -> Option<String> {
        let project = &self.outcome.evaluation.project;
        Some(project.graph[*self.around(span).first()?].name(&project.config))
    }

    /// As [`take_unrelated`], for faults in the text. An earlier fix could settle any of the others.
    pub fn unrelated<T>(&self, mut faults: Vec<T>, span: impl Fn(&T) -> Span) -> Vec<T> {
        let graph = &self.outcome.evaluation.project.graph;
        take_unrelated(graph, &mut faults, |fault| self.around(span(fault)).to_vec())
    }
}

/// Takes out each item that has nothing to do with those before it: it shares no node with them,
/// needs none of them, and is needed by none.
pub(super) fn take_unrelated<T>(
    graph: &Graph,
    items: &mut Vec<T>,
    nodes: impl Fn(&T) -> Vec<NodeId>,
) -> Vec<T> {
    let mut verdicts = are_unrelated(graph, &Vec::from_iter(items.iter().map(nodes))).into_iter();
    items.extract_if(.., |_| verdicts.next() == Some(true)).collect()
}

fn are_unrelated(graph: &Graph, groups: &[Vec<NodeId>]) -> Vec<bool> {
    // By node, the first group at or behind it, and the first at or ahead of it.
    let mut behind = vec![usize::MAX; graph.node_count()];
    for (position, nodes) in groups.iter().enumerate().rev() {
        nodes.iter().for_each(|id| behind[id.index()] = position);
    }
    let mut ahead = behind.clone();
    for (&id, &mirrored) in graph.order.iter().zip(graph.order.iter().rev()) {
        for need in graph.needed_by(id) {
            behind[id.index()] = behind[id.index()].min(behind[need.index()]);
        }
        for user in graph.needing(mirrored) {
            ahead[mirrored.index()] = ahead[mirrored.index()].min(ahead[user.index()]);
        }
    }
    let first = |id: &NodeId| behind[id.index()].min(ahead[id.index()]);
    let groups = groups.iter().enumerate();
    groups.map(|(position, nodes)| nodes.iter().all(|id| first(id) == position)).collect()
}

/// Whether any declaration has an error that it did not have. Comparing totals would let one edit
/// of a batch hide the error that another causes.
pub(super) fn has_new_error(before: &Outcome, after: &Outcome) -> bool {
    let mut surplus = HashMap::<_, isize>::new();
    for (outcome, weight) in [(before, -1), (after, 1)] {
        let declarations = Declarations::of(outcome);
        for error in outcome.errors() {
            let place = error.span.and_then(|span| declarations.name(span));
            *surplus.entry((&error.title, &error.detail.code, place)).or_default() += weight;
        }
    }
    surplus.values().any(|count| *count > 0)
}
