//! The blocks of a report, and the ways to find one.

use std::collections::{BTreeMap, HashMap};

use planground_answers::{Block, BlockKind, Repetition};
use planground_core::addr::{Key, Mode, ModuleInstance, ResourceInstance, Target};
use planground_core::analysis::keyless;
use planground_core::config::{self, ModuleId};
use planground_core::graph::NodeId;
use planground_core::sort;
use planground_core::source::Span;

use crate::Snapshot;

#[derive(Default)]
pub struct Blocks {
    pub list: Vec<Block>,
    by_address: HashMap<Target, usize>,
    by_node: HashMap<NodeId, usize>,
    /// A module that is called twice has its blocks twice; this holds the first.
    by_span: BTreeMap<Span, usize>,
}

impl Blocks {
    pub fn declared(snapshot: &Snapshot) -> Self {
        let mut blocks = Self::default();
        blocks.declare(snapshot, ModuleId::ROOT, &ModuleInstance::default());
        let expansions = &snapshot.outcome.plan.expansions;
        for failed in expansions.iter().filter(|expansion| expansion.keys.is_none()) {
            let position = blocks.of(&failed.block);
            blocks.list[position].failed = true;
        }
        blocks.fail_contents_of_failed_calls();
        blocks
    }

    fn declare(&mut self, snapshot: &Snapshot, id: ModuleId, path: &ModuleInstance) {
        let (config, analyzer) = (snapshot.outcome.config(), snapshot.analyzer());
        let module = config.module(id);
        let resources = module.resources.keys().map(|resource| {
            let (module, resource) = (path.clone(), resource.clone());
            Target::Resource(ResourceInstance { module, resource, key: Key::None })
        });
        let calls =
            module.calls.keys().map(|name| Target::Module(path.child(name.clone(), Key::None)));
        let declared = resources.chain(calls).filter_map(|it| Some((analyzer.block(&it)?, it)));
        let mut declared: Vec<_> = declared.collect();
        sort::by_key(&mut declared, |(block, _)| block.declaration.span);
        for (declared, address) in declared {
            let position = self.of(&address);
            self.by_node.insert(declared.node, position);
            self.by_span.entry(declared.declaration.span).or_insert(position);
            let block = &mut self.list[position];
            (block.span, block.failed) =
                (snapshot.span(declared.declaration.span), declared.declaration.broken);
            block.repetition = match declared.repetition {
                config::Repetition::Count(_) => Repetition::Count,
                config::Repetition::ForEach(_) => Repetition::ForEach,
                config::Repetition::Single | config::Repetition::Enabled(_) => Repetition::Single,
            };
            if let (Target::Module(call), Some(child)) = (&address, config.find(address.module())) {
                self.declare(snapshot, child, call);
            }
        }
    }

    /// A module's blocks follow its call directly.
    fn fail_contents_of_failed_calls(&mut self) {
        let mut inside: Option<String> = None;
        for block in &mut self.list {
            if inside.as_ref().is_some_and(|prefix| block.address.starts_with(prefix)) {
                block.failed = true;
            } else {
                inside = (block.failed && block.kind == BlockKind::Module)
                    .then(|| format!("{}.", block.address));
            }
        }
    }

    /// The position of an instance's block, which is added if only the state has it.
    pub fn of(&mut self, instance: &Target) -> usize {
        *self.by_address.entry(keyless(instance)).or_insert_with_key(|address| {
            let kind = match address {
                Target::Module(_) => BlockKind::Module,
                Target::Resource(it) if it.resource.mode == Mode::Managed => BlockKind::Resource,
                Target::Resource(_) => BlockKind::Data,
            };
            self.list.push(Block { address: address.to_string(), kind, ..Block::default() });
            self.list.len() - 1
        })
    }

    pub fn find(&self, instance: &Target) -> Option<usize> {
        self.by_address.get(&keyless(instance)).copied()
    }

    pub fn of_node(&self, node: NodeId) -> Option<usize> {
        self.by_node.get(&node).copied()
    }

    pub fn around(&self, span: Span) -> Option<usize> {
        span.enclosing(&self.by_span).copied()
    }
}
