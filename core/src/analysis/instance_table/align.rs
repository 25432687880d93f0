//! Pairs each element before with the same element after.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::rc::Rc;

use foldhash::HashMap;

use super::{Group, InstanceRow, InstanceTable, RowId, Side};
use crate::addr::{Key, ResourceInstance, Target};
use crate::analysis::holder;

impl InstanceTable<'_> {
    pub(super) fn link_elements(&mut self) {
        for from in 0..self.groups.len() {
            let Some(to) = self.group_after(from) else { continue };
            for (before, after) in pairs(&self.groups[from], &self.groups[to]) {
                let (before, after) =
                    (RowId { group: from, member: before }, RowId { group: to, member: after });
                (self[before].went_to, self[after].came_from) = (Some(after), Some(before));
            }
        }
    }

    /// The group that holds this group's elements after the apply. It is the same group, unless the
    /// module instance around it shifts: `module.app[2].x.y` is then followed by `module.app[1].x.y`.
    fn group_after(&self, group: usize) -> Option<usize> {
        let block = &self.groups[group].block;
        let Some(around) = self.find(&Target::Module(holder(block))) else { return Some(group) };
        let went_to = self[around].went_to?;
        if went_to == around {
            return Some(group);
        }
        let module = self.address(went_to).module().clone();
        let block = match block {
            Target::Resource(it) => Target::Resource(ResourceInstance { module, ..it.clone() }),
            Target::Module(it) => {
                Target::Module(module.child(it.steps().last()?.name.clone(), Key::None))
            }
        };
        self.positions.get(&block).copied()
    }
}

/// The position and the element's name of each row that has the given side.
fn named<'g>(
    group: &'g Group,
    side: impl Fn(&'g InstanceRow) -> Option<&'g Side>,
) -> Vec<(usize, Option<&'g Rc<str>>)> {
    let members = group.members.iter().enumerate();
    members.filter_map(|(at, row)| Some((at, side(row)?.identity.as_ref()))).collect()
}

/// For each element that stays, its row's position in `from` and in `to`.
fn pairs(from: &Group, to: &Group) -> Vec<(usize, usize)> {
    let (befores, afters) =
        (named(from, |it| it.before.as_ref()), named(to, |it| it.after.as_ref()));
    let mut pairing = Pairing {
        pairs: Vec::new(),
        is_unpaired_before: vec![true; from.members.len()],
        is_unpaired_after: to.members.iter().map(|row| row.after.is_some()).collect(),
    };
    if to.is_positional && befores.iter().chain(&afters).all(|(_, name)| name.is_some()) {
        pairing.by_sequence(&befores, &afters);
    }
    // Unpaired elements with the same key count as one element that was edited.
    for (before, _) in &befores {
        if let Some(after) = to.position(&from.members[*before].key) {
            pairing.add(*before, after);
        }
    }
    // After a change from `count` to `for_each` without `moved`, `[1]` pairs with `["beta"]`.
    let kind = |group: &Group, at: usize| discriminant(&group.members[at].key);
    if let (Some((old, _)), Some((new, _))) = (befores.first(), afters.first())
        && kind(from, *old) != kind(to, *new)
    {
        let keys = afters.iter().map(|(at, name)| match &to.members[*at].key {
            Key::Name(key) => (*at, Some(key)),
            _ => (*at, *name),
        });
        pairing.by_name(&befores, &keys.collect::<Vec<_>>());
        pairing.by_name(&befores, &afters);
    }
    pairing.pairs
}

type Named<'a> = (usize, Option<&'a Rc<str>>);

struct Pairing {
    pairs: Vec<(usize, usize)>,
    is_unpaired_before: Vec<bool>,
    is_unpaired_after: Vec<bool>,
}

impl Pairing {
    fn add(&mut self, before: usize, after: usize) {
        if self.is_unpaired_before[before] && self.is_unpaired_after[after] {
            (self.is_unpaired_before[before], self.is_unpaired_after[after]) = (false, false);
            self.pairs.push((before, after));
        }
    }

    /// Pairs the common start and end first, as a diff does. So from `["a", "b", "a"]` to
    /// `["b", "a"]`, it is the first `"a"` that counts as removed.
    fn by_sequence(&mut self, befores: &[Named], afters: &[Named]) {
        let same = |(before, after): &(&Named, &Named)| before.1 == after.1;
        let heads = befores.iter().zip(afters).take_while(same);
        let tails = befores.iter().rev().zip(afters.iter().rev()).take_while(same);
        heads.chain(tails).for_each(|(before, after)| self.add(before.0, after.0));
        if befores.len() == afters.len() {
            befores
                .iter()
                .zip(afters)
                .filter(same)
                .for_each(|(before, after)| self.add(before.0, after.0));
        }
        self.by_name(befores, afters);
    }

    fn by_name(&mut self, befores: &[Named], afters: &[Named]) {
        let mut free = HashMap::<_, VecDeque<usize>>::default();
        for (after, name) in
            afters.iter().filter(|(at, name)| self.is_unpaired_after[*at] && name.is_some())
        {
            free.entry(name).or_default().push_back(*after);
        }
        for (before, name) in befores {
            let queue = free.get_mut(name).filter(|_| self.is_unpaired_before[*before]);
            if let Some(after) = queue.and_then(VecDeque::pop_front) {
                self.add(*before, after);
            }
        }
    }
}
