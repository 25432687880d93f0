//! Index-to-index moves that undo a shift, in an order in which `state mv` accepts them.
//!
//! `moved` blocks cannot do this: they refuse to move an instance that is still declared. Nothing
//! here evaluates, so it serves a plan that a real tool made too.

use std::collections::{BTreeMap, BTreeSet};

use super::Move;
use crate::addr::{Key, Target};
use crate::analysis::instance_table::{Group, InstanceTable};
use crate::analysis::with_key;

/// Where the objects of one counted block belong, now that its list has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reindexing {
    /// Without a last key.
    pub block: Target,
    /// Each index that has an object, with the index that its element has now, or `None` if the
    /// element is gone.
    pub went_to: BTreeMap<usize, Option<usize>>,
    /// How many instances the block has now.
    pub count: usize,
}

impl Reindexing {
    /// `None` for a block without `count`, and for one that `moved` blocks already concern.
    pub fn of(table: &InstanceTable, group: &Group) -> Option<Self> {
        let index = |key: &Key| if let Key::Index(index) = key { Some(*index) } else { None };
        let mut went_to = BTreeMap::new();
        for row in group.members.iter().filter(|row| row.before.is_some()) {
            let is_moved = row.changes().iter().any(|it| it.previous_address.is_some());
            let to = match row.went_to {
                Some(to) if table.groups[to.group].block != group.block => return None,
                Some(to) => Some(index(&table[to].key)?),
                None => None,
            };
            went_to.insert(index(&row.key).filter(|_| !is_moved)?, to);
        }
        let count = group.members.iter().filter(|row| row.after.is_some()).count();
        Some(Self { block: group.block.clone(), went_to, count })
    }

    pub fn shifts(&self) -> bool {
        self.went_to.iter().any(|(from, to)| to.is_some_and(|to| to != *from))
    }

    /// No move's destination is occupied when its turn comes.
    ///
    /// Once `"b"` leaves `["a", "b", "c"]`, they are `[1]` to `[3]`, and then `[2]` to `[1]`. The
    /// next plan destroys `[3]`, which is past the count.
    pub fn moves(&self) -> Vec<Move> {
        let at = |index| with_key(&self.block, Key::Index(index));
        self.steps().into_iter().map(|(from, to)| Move { from: at(from), to: at(to) }).collect()
    }

    fn steps(&self) -> Vec<(usize, usize)> {
        let last = self.went_to.keys().next_back();
        let mut spare = last.map_or(0, |last| last + 1).max(self.count);
        // By destination.
        let mut waiting: BTreeMap<_, _> = (self.went_to.iter())
            .filter_map(|(from, to)| Some((to.filter(|to| to != from)?, *from)))
            .collect();
        let (mut steps, mut occupied) = (Vec::new(), BTreeSet::new());
        for (&index, to) in &self.went_to {
            if to.is_none() && index < self.count {
                steps.push((index, spare));
                spare += 1;
            } else {
                occupied.insert(index);
            }
        }
        let free: Vec<_> = waiting.keys().filter(|to| !occupied.contains(to)).copied().collect();
        let mut fill = |waiting: &mut BTreeMap<_, _>, mut hole: usize, first: Option<_>| {
            steps.extend(first);
            while let Some(from) = waiting.remove(&hole) {
                steps.push((from, hole));
                hole = from;
            }
        };
        free.into_iter().for_each(|hole| fill(&mut waiting, hole, None));
        // What is left goes round in circles, as after a reordering. One of each steps aside.
        while let Some((&to, &from)) = waiting.first_key_value() {
            waiting.insert(to, spare);
            fill(&mut waiting, from, Some((from, spare)));
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_object_reaches_its_index_and_none_is_overwritten() {
        let mut chance = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let (existing, count) = (chance.usize(..7), chance.usize(..7));
            let mut places: Vec<_> = (0..count).map(Some).chain([None; 7]).collect();
            chance.shuffle(&mut places);
            let went_to: BTreeMap<_, _> = (0..existing).zip(places).collect();
            let block = Target::Module(Default::default());
            let mut objects: BTreeMap<_, _> = (0..existing).map(|it| (it, it)).collect();
            for (from, to) in (Reindexing { block, went_to: went_to.clone(), count }).steps() {
                let object = objects.remove(&from).unwrap();
                assert_eq!(objects.insert(to, object), None, "{went_to:?}");
            }
            for (index, object) in objects {
                assert_eq!(went_to[&object], Some(index).filter(|it| *it < count), "{went_to:?}");
            }
        }
    }
}
