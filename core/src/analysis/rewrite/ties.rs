//! The counted blocks that must be converted together.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::counted::{CountedBlock, ModuleBlocks};
use crate::graph::{Item, Subject};
use crate::syntax::Traversal;

/// Which blocks of a module count the same list, and read one another.
pub struct Ties<'a> {
    blocks: Vec<CountedBlock<'a>>,
    positions: HashMap<Subject, usize>,
    neighbours: Vec<BTreeSet<usize>>,
}

impl<'a> Ties<'a> {
    pub fn of(module: ModuleBlocks<'a>) -> Self {
        let written = |block: CountedBlock<'a>| {
            let counted = module.counted_list(&block).ok()?;
            let switch = counted.switch.map(|(condition, on)| (module.text(&condition), on));
            Some((block, (module.text(&counted.list), switch)))
        };
        let (blocks, lists): (Vec<_>, Vec<_>) = module.blocks().filter_map(written).unzip();
        let positions: HashMap<_, _> =
            blocks.iter().map(|it| it.subject.clone()).zip(0..).collect();
        let mut neighbours = vec![BTreeSet::new(); blocks.len()];
        for (user, block) in blocks.iter().enumerate() {
            let subjects = module.subjects_behind(references_in(module, block));
            for &used in subjects.iter().filter_map(|subject| positions.get(subject)) {
                if lists[user] == lists[used] {
                    neighbours[user].insert(used);
                    neighbours[used].insert(user);
                }
            }
        }
        Self { blocks, positions, neighbours }
    }

    /// The block, and those over the same list that are tied to it by references.
    ///
    /// One that kept `count` would still shift when an element is removed, and would then point at
    /// the wrong instances of the others.
    pub fn tied_to(&self, first: &Subject) -> Vec<CountedBlock<'a>> {
        let mut tied = Vec::from_iter(self.positions.get(first).copied());
        let mut seen: HashSet<_> = tied.iter().copied().collect();
        let mut next = 0;
        while let Some(&block) = tied.get(next) {
            tied.extend(self.neighbours[block].iter().filter(|other| seen.insert(**other)));
            next += 1;
        }
        tied.into_iter().map(|block| self.blocks[block].clone()).collect()
    }
}

/// The graph keeps a call's references with the called module: one node for each argument.
fn references_in<'a>(module: ModuleBlocks<'a>, block: &CountedBlock) -> Vec<&'a Traversal> {
    let (config, graph) = (module.analyzer.config(), module.analyzer.graph());
    let nodes = match &block.subject {
        Subject::Resource(it) => Vec::from_iter(graph.find(module.id, &Item::Resource(it.clone()))),
        Subject::Call(name) => {
            let child = config.child(module.id, name);
            let variables = child.iter().flat_map(|child| config.module(*child).variables.keys());
            let items = variables.cloned().map(Item::Variable).chain([Item::Expand, Item::Close]);
            items.filter_map(|item| graph.find(child?, &item)).collect()
        }
        _ => Vec::new(),
    };
    let traversals = nodes.into_iter().flat_map(|node| &graph[node].uses).map(|it| &it.traversal);
    traversals.filter(|it| block.declaration.span.encloses(it.span())).collect()
}
