//! Finds the changing instance that a reference to a block leads to.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::Difference;
use crate::addr::{Key, ModuleInstance, ResourceInstance};
use crate::analysis::cause::{Source, block_of};
use crate::plan::{Action, Plan, ResourceChange};

/// How many instances of a block are tried when neither a key nor a value tells which is read.
const MOST_TRIED: usize = 64;

/// The changes that do something. Each goes by its position in [`Self::list`].
pub struct Changes<'a> {
    pub list: Vec<&'a ResourceChange>,
    blocks: HashMap<ResourceInstance, Block>,
}

#[derive(Default)]
struct Block {
    /// Of current objects, in the order of their addresses.
    changes: Vec<usize>,
    /// By what changes in them: a stored word that becomes unknown, or a changed part.
    by_value: OnceCell<HashMap<Evidence, Vec<usize>>>,
}

pub type Evidence = (Rc<str>, Option<Rc<str>>);

impl Difference {
    /// What it shares with the difference that it comes from.
    pub fn evidence(&self) -> Vec<Evidence> {
        match self.is_unknown() {
            true => self.stored_words().into_iter().map(|word| (word, None)).collect(),
            false => Vec::from_iter(self.changed_part().map(|(old, new)| (old, Some(new)))),
        }
    }
}

impl<'a> Changes<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let list: Vec<_> = plan.changes.iter().filter(|it| it.action != Action::NoOp).collect();
        let mut blocks = HashMap::<_, Block>::default();
        for (position, change) in list.iter().enumerate().filter(|(_, it)| it.deposed.is_none()) {
            blocks.entry(block_of(&change.address)).or_default().changes.push(position);
        }
        Self { list, blocks }
    }

    pub fn position(&self, address: &ResourceInstance) -> Option<usize> {
        let first = self.list.partition_point(|change| change.address < *address);
        self.list.get(first).filter(|it| it.address == *address && it.deposed.is_none())?;
        Some(first)
    }

    pub fn blocks(&self) -> impl Iterator<Item = &ResourceInstance> {
        self.blocks.keys()
    }

    /// The changes of an instance's block, in all module instances.
    pub fn of_block(&self, instance: &ResourceInstance) -> &[usize] {
        self.blocks.get(&block_of(instance)).map_or(&[], |block| &block.changes)
    }

    /// The changes of a source that `reader` can see: where they share a module, its own instance.
    pub fn in_reach(&self, source: &Source, reader: &ResourceInstance) -> &[usize] {
        let (all, module) = (self.of_block(&source.block), seen_from(source, reader));
        let is_inside = |at: &usize| self.list[*at].address.module.steps().get(..module.1);
        let wanted = module.0.steps().get(..module.1);
        let start = all.partition_point(|at| is_inside(at) < wanted);
        &all[start..all.partition_point(|at| is_inside(at) <= wanted)]
    }

    /// The instance that a source names, or else the one with the reader's own key.
    pub fn counterpart(&self, source: &Source, reader: &ResourceInstance) -> Option<usize> {
        let (module, shared) = seen_from(source, reader);
        let module_key = reader.module.steps().last().map_or(&Key::None, |step| &step.key);
        let own = if reader.key == Key::None { module_key } else { &reader.key };
        let at = |module: &ModuleInstance, key: &Key| {
            let (module, resource) = (module.clone(), source.block.resource.clone());
            self.position(&ResourceInstance { module, resource, key: key.clone() })
        };
        let in_keyed_module = || {
            let mut steps = module.steps().to_vec();
            steps.get_mut(shared)?.key = own.clone();
            at(&steps.into_iter().collect(), &source.block.key)
        };
        let with_own_key = || at(&module, own).filter(|_| source.block.key == Key::None);
        at(&module, &source.block.key).or_else(with_own_key).or_else(in_keyed_module)
    }

    /// The counterpart, or else any instance in reach, that `accepts` holds for.
    pub fn nearest(
        &self,
        source: &Source,
        reader: &ResourceInstance,
        accepts: &dyn Fn(&ResourceChange) -> bool,
    ) -> Option<usize> {
        let others = self.in_reach(source, reader).iter().take(MOST_TRIED).copied();
        let others = others.filter(|at| source.admits(self.list[*at]));
        self.counterpart(source, reader)
            .into_iter()
            .chain(others)
            .find(|at| accepts(self.list[*at]))
    }

    /// An instance of the source whose own values change in the same way.
    pub fn by_value(
        &self,
        source: &Source,
        reader: &ResourceInstance,
        evidence: &[Evidence],
    ) -> Option<usize> {
        let block = self.blocks.get(&block_of(&source.block))?;
        let index = block.by_value.get_or_init(|| self.index_values(&block.changes));
        // A word that few instances have says the most.
        let found = evidence.iter().filter_map(|it| index.get(it)).min_by_key(|it| it.len())?;
        let own = self.counterpart(source, reader).filter(|it| found.binary_search(it).is_ok());
        let mut others = found.iter().take(MOST_TRIED).copied();
        own.or_else(|| others.find(|at| source.admits(self.list[*at])))
    }

    fn index_values(&self, changes: &[usize]) -> HashMap<Evidence, Vec<usize>> {
        let mut index = HashMap::<_, Vec<_>>::default();
        for &position in changes {
            let leaves = whole(self.list[position]).map(Difference::leaves).unwrap_or_default();
            for evidence in leaves.iter().flat_map(Difference::evidence) {
                index.entry(evidence).or_default().push(position);
            }
        }
        index
    }
}

impl Source {
    fn admits(&self, change: &ResourceChange) -> bool {
        self.block.key == Key::None || self.block.key == change.address.key
    }

    /// Whether the attribute that is read changes. `None` if no single attribute is.
    pub(super) fn differs_in(&self, change: &ResourceChange) -> Option<bool> {
        let name = self.attribute.as_ref()?;
        let (before, after) = (change.before.as_ref()?.get(name), change.after.as_ref()?.get(name));
        Some(before.zip(after).is_some_and(|(before, after)| !before.same_data(after)))
    }
}

pub fn whole(change: &ResourceChange) -> Option<Difference> {
    Some(Difference::new(change.before.as_ref()?, change.after.as_ref()?))
}

/// The source's module with the reader's keys on the calls that they share, and how many those are.
fn seen_from(source: &Source, reader: &ResourceInstance) -> (ModuleInstance, usize) {
    let (theirs, own) = (source.block.module.steps(), reader.module.steps());
    let shared = theirs.iter().zip(own).take_while(|(a, b)| a.name == b.name).count();
    let steps = own.iter().take(shared).chain(theirs.iter().skip(shared));
    (steps.cloned().collect(), shared)
}
