//! Lends the names of elements to the blocks whose own stored values do not show them.
//!
//! A route that stores only ids stands for the same zones as the table that is counted over the
//! same list.

use foldhash::HashMap;

use super::{Group, InstanceTable, stored};
use crate::addr::{Key, ModuleInstance, ResourceInstance, Target};
use crate::analysis::cause::References;
use crate::analysis::{holder, keyless};
use crate::source::Span;

/// Each round passes names on by at least one block.
const MOST_ROUNDS: usize = 8;

/// Where a group's elements come from.
#[derive(Default)]
pub(super) struct Lineage {
    pub is_declared: bool,
    /// The group whose instances it mirrors.
    pub source: Option<usize>,
    pub list: Option<List>,
}

/// The list that a `count` goes through.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum List {
    Written(ModuleInstance, Span),
    Named(ModuleInstance, String),
}

impl InstanceTable<'_> {
    /// `lineages` has one entry for each group.
    pub(super) fn share_names(&mut self, mut lineages: Vec<Lineage>, references: &dyn References) {
        for (position, lineage) in lineages.iter_mut().enumerate().filter(|(_, it)| !it.is_declared)
        {
            self.trace_lineage(position, lineage, references);
        }
        for _ in 0..MOST_ROUNDS {
            let mut ranks: Vec<_> = self.groups.iter().map(Group::rank).collect();
            let mut best = HashMap::default();
            for (position, lineage) in lineages.iter().enumerate() {
                let Some(list) = &lineage.list else { continue };
                let leader = best.entry(list).or_insert(position);
                if ranks[position] > ranks[*leader] {
                    *leader = position;
                }
            }
            let mut is_settled = true;
            for (position, lineage) in lineages.iter().enumerate() {
                let twin = lineage.list.as_ref().and_then(|list| best.get(list).copied());
                for lender in lineage.source.into_iter().chain(twin) {
                    if ranks[lender] > ranks[position] && self.inherit(position, lender) {
                        self.groups[position].is_dependant = lineage.source == Some(lender);
                        (ranks[position], is_settled) = (ranks[lender], false);
                    }
                }
            }
            if is_settled {
                break;
            }
        }
    }

    /// For a block of a real plan, whose text is not at hand.
    fn trace_lineage(
        &mut self,
        position: usize,
        lineage: &mut Lineage,
        references: &dyn References,
    ) {
        let group = &mut self.groups[position];
        let (block, module) = (keyless(&group.block), holder(&group.block));
        let mut planned = group.members.iter().filter(|row| row.after.is_some());
        if !planned.any(|row| matches!(row.key, Key::Index(_))) || !references.declares(&block) {
            return;
        }
        group.is_positional = true;
        stored::infer_elements(group);
        lineage.list = references.counted_over(&block).map(|it| List::Named(module.clone(), it));
        lineage.source = references.repetition(&block).into_iter().find_map(|source| {
            let is_beside = source.block.module.calls().eq(module.calls());
            let mirrored = ResourceInstance { module: module.clone(), ..source.block };
            self.positions.get(&Target::Resource(mirrored)).copied().filter(|_| is_beside)
        });
    }
}

impl Group<'_> {
    /// How well the earlier elements are known: 0 not at all, 1 by a stored value, 2 by name.
    fn rank(&self) -> u8 {
        let mut befores = self.members.iter().filter_map(|row| row.before.as_ref());
        match self.knows_applied_elements() {
            false => 0,
            true if befores.any(|side| side.stand_in.is_some()) => 1,
            true => 2,
        }
    }
}
