//! What the order of blocks does: it defers data sources, and spreads `create_before_destroy`.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use crate::addr::{Key, Mode, ModuleInstance, ResourceInstance, Target};
use crate::analysis::Analyzer;
use crate::analysis::cause::{EarlyCreator, Source};
use crate::graph::{Item, NodeId, Site};

/// What `plan::data` waits for, with the data sources on the way and the `depends_on` to blame.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn awaited(
    analyzer: &Analyzer,
    block: &ResourceInstance,
    is_wanted: &dyn Fn(&Source) -> bool,
    most: usize,
) -> Option<Vec<Source>> {
    let (config, graph) = (analyzer.config(), analyzer.graph());
    let own = graph.block_of(config, block)?;
    let source = |node: NodeId, depends_on: Option<Target>| {
        let resource = graph[node].resource(config)?.address.clone();
        let calls = config.node(graph[node].module).calls.iter();
        let module =
            calls.fold(ModuleInstance::default(), |outer, it| outer.child(it.clone(), Key::None));
        let block = ResourceInstance { module, resource, key: Key::None };
        Some(Source { block, attribute: None, depends_on })
    };
    let (mut found, mut pending) = (Vec::new(), Vec::new());
    for used in &graph[own].uses {
        let Some(node) = graph.used(config, used) else { continue };
        let blamed = (used.site == Site::DependsOn).then(|| Target::Resource(block.clone()));
        match source(node, blamed.clone()) {
            Some(it) => found.extend((it.block.resource.mode == Mode::Managed).then_some(it)),
            None => pending.extend(blamed.map(|it| (node, Some(it)))),
        }
    }
    let steps = block.module.steps();
    for depth in (1..=steps.len()).rev() {
        let call: ModuleInstance = steps.iter().take(depth).cloned().collect();
        let uses = graph[graph.find(config.find(&call)?, &Item::Expand)?].uses.iter();
        let named =
            uses.filter(|it| it.site == Site::DependsOn).filter_map(|it| graph.used(config, it));
        pending.extend(named.map(|node| (node, Some(Target::Module(call.clone())))));
    }
    let lifecycle = &graph[own].resource(config)?.lifecycle;
    if !lifecycle.preconditions.is_empty() || !lifecycle.postconditions.is_empty() {
        pending.extend(graph.needed_by(own).map(|node| (node, None)));
    }
    found.retain(is_wanted);
    found.truncate(most);
    let (mut seen, mut next) = (HashSet::default(), 0);
    while let Some((node, blamed)) = pending.get(next).filter(|_| found.len() < most).cloned() {
        next += 1;
        if seen.insert(node) {
            found.extend(source(node, blamed.clone()).filter(is_wanted));
            pending.extend(graph.needed_by(node).map(|need| (need, blamed.clone())));
        }
    }
    Some(found)
}

/// For each node that a block with `create_before_destroy` needs, the way to the nearest of them.
pub type Ways = HashMap<NodeId, Way>;

#[derive(Clone, Copy)]
pub struct Way {
    length: usize,
    /// The node that needs this one, the node that the creator needs, and the creator.
    first: NodeId,
    last: NodeId,
    creator: NodeId,
}

/// Of a longer way, only the ends are named.
const LONGEST_NAMED: usize = 12;

fn setting(analyzer: &Analyzer, node: NodeId) -> Option<bool> {
    analyzer.graph()[node].resource(analyzer.config())?.lifecycle.create_before_destroy
}

fn ways_to_creators(analyzer: &Analyzer) -> Ways {
    let (graph, mut ways) = (analyzer.graph(), Ways::default());
    for &node in graph.order.iter().rev() {
        let through = |user| {
            let Way { length, last, creator, .. } = *ways.get(&user)?;
            let last = if length == 0 { node } else { last };
            Some(Way { length: length + 1, first: user, last, creator })
        };
        let way = match setting(analyzer, node) == Some(true) && analyzer.selection.visits(node) {
            true => Some(Way { length: 0, first: node, last: node, creator: node }),
            false => graph.needing(node).filter_map(through).min_by_key(|way| way.length),
        };
        ways.extend(way.map(|way| (node, way)));
    }
    ways
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn early_creator(
    analyzer: &Analyzer,
    block: &ResourceInstance,
    ways: &OnceCell<Ways>,
) -> Option<EarlyCreator> {
    let (config, graph) = (analyzer.config(), analyzer.graph());
    let (own, ways) =
        (graph.block_of(config, block)?, ways.get_or_init(|| ways_to_creators(analyzer)));
    let Way { length, first, last, creator } = *ways.get(&own).filter(|way| way.length > 0)?;
    let name = |node: NodeId| graph[node].name(config);
    let mut route: Vec<_> = match length > LONGEST_NAMED {
        true => vec![name(first), "…".to_owned(), name(last)],
        false => {
            let way = std::iter::successors(Some(first), |node| Some(ways.get(node)?.first));
            way.take(length - 1).map(name).collect()
        }
    };
    route.reverse();
    route.dedup();
    Some(EarlyCreator {
        block: graph[creator].name(config),
        span: graph[creator].declaration(config).map(|it| it.header),
        route,
        is_overriding: setting(analyzer, own) == Some(false),
    })
}
