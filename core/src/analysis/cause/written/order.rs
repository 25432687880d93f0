//! What the order of blocks does: it defers data sources, and spreads `create_before_destroy`.

use foldhash::{HashMap, HashSet};

use crate::addr::{Key, Mode, ModuleInstance, ResourceInstance, Target};
use crate::analysis::Analyzer;
use crate::analysis::cause::{EarlyCreator, Source};
use crate::graph::{Item, NodeId, Site};

/// What `plan::data` waits for, with the data sources on the way and the `depends_on` to blame.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn awaited(analyzer: &Analyzer, block: &ResourceInstance) -> Option<Vec<Source>> {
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
    let (mut seen, mut next) = (HashSet::default(), 0);
    while let Some((node, blamed)) = pending.get(next).cloned() {
        next += 1;
        if seen.insert(node) {
            found.extend(source(node, blamed.clone()));
            pending.extend(graph.needed_by(node).map(|need| (need, blamed.clone())));
        }
    }
    Some(found)
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn early_creator(analyzer: &Analyzer, block: &ResourceInstance) -> Option<EarlyCreator> {
    let (config, graph) = (analyzer.config(), analyzer.graph());
    let own = graph.block_of(config, block)?;
    let setting = |node: NodeId| graph[node].resource(config)?.lifecycle.create_before_destroy;
    let (mut reached_from, mut pending, mut next) = (HashMap::default(), vec![own], 0);
    let creator = loop {
        let node = *pending.get(next)?;
        next += 1;
        if setting(node) == Some(true) && analyzer.selection.visits(node) {
            break Some(node).filter(|node| *node != own)?;
        }
        for user in graph.needing(node).filter(|user| *user != own) {
            reached_from.entry(user).or_insert_with(|| {
                pending.push(user);
                node
            });
        }
    };
    let way = std::iter::successors(Some(creator), |node| reached_from.get(node).copied());
    let between = way.skip(1).take_while(|node| *node != own);
    let mut route: Vec<_> = between.map(|node| graph[node].name(config)).collect();
    route.dedup();
    Some(EarlyCreator {
        block: graph[creator].name(config),
        span: graph[creator].declaration(config).map(|it| it.header),
        route,
        is_overriding: setting(own) == Some(false),
    })
}
