//! Groups the changes by root cause, and folds those of one block.

use std::cmp::Reverse;

use foldhash::HashMap;
use planground_answers::{CauseGroup, Causes, Effect, PlannedAction};

use super::Explainer;
use crate::addr::{ResourceInstance, Target};
use crate::analysis::cause::search::Kind;
use crate::analysis::cause::{Tally, block_of};
use crate::source::Span;
use crate::{Message, message, sort};

/// What the instances of one node of the graph have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Object {
    pub block: ResourceInstance,
    pub action: PlannedAction,
    pub may_replace: bool,
    pub is_collateral: bool,
}

/// Changes that are alike in this differ only in keys and values, so one chain stands for all.
pub type Likeness = (Object, Kind, Option<std::rc::Rc<str>>, Option<Object>);

impl Explainer<'_> {
    /// Of the whole plan, or of the instances at an address.
    pub fn causes(&self, within: Option<&Target>) -> Causes {
        let is_wanted = |it: &usize| within.is_none_or(|at| at.contains(&self.change(*it).address));
        let wanted = (0..self.links.len()).filter(is_wanted);
        let groups = gathered(wanted, |change| self.root_key(change));
        let mut groups: Vec<_> = groups.into_iter().map(|it| (self.severity(&it), it)).collect();
        sort::by_key(&mut groups, |(severity, _)| Reverse(*severity));
        let harmful = groups.iter().take_while(|(severity, _)| *severity != [0; 5]).count();
        let mut rest: Vec<_> = groups.drain(harmful..).flat_map(|(_, changes)| changes).collect();
        sort::ascending(&mut rest);

        let cascades = |severity: &[usize; 5]| severity[0] + severity[2] > 0;
        let has_cascade = groups.iter().any(|(severity, _)| cascades(severity));
        let drawn = groups.iter().filter(|(severity, _)| !has_cascade || cascades(severity));
        let drawn = drawn.flat_map(|(_, changes)| changes).copied();
        let (graph, nodes) = self.cascade(drawn.filter(|it| self.rank(*it).is_some()));

        let group = |subject: Message, changes: &[usize]| {
            let mut tally = Tally::default();
            changes.iter().for_each(|change| tally.add(self.change(*change)));
            let headline = message!("cause-headline", subject = subject, tally = tally.words());
            CauseGroup { headline, effects: self.effects(changes, &nodes) }
        };
        let of_root =
            |changes: &[usize]| Some(group(self.root(*changes.first()?).subject.clone(), changes));
        let mut all: Vec<_> = groups.iter().filter_map(|(_, changes)| of_root(changes)).collect();
        if !rest.is_empty() {
            let subject =
                if all.is_empty() { message!("cause-plan") } else { message!("cause-rest") };
            all.push(group(subject, &rest));
        }
        Causes { groups: all, graph }
    }

    pub(super) fn root_key(&self, change: usize) -> (Message, Option<Span>) {
        let root = self.root(change);
        (root.subject.clone(), root.edit)
    }

    /// From 0, the worst. A create or a read has none.
    fn rank(&self, change: usize) -> Option<usize> {
        let intended = usize::from(!self.is_collateral(change));
        match self.action(change) {
            PlannedAction::Delete | PlannedAction::Replace => Some(intended),
            PlannedAction::Update => Some(2 + intended),
            PlannedAction::Forget => Some(4),
            PlannedAction::Create | PlannedAction::Read => None,
        }
    }

    /// How many changes there are of each rank.
    fn severity(&self, changes: &[usize]) -> [usize; 5] {
        let mut counts = [0; 5];
        changes.iter().filter_map(|it| self.rank(*it)).for_each(|rank| counts[rank] += 1);
        counts
    }

    pub(super) fn object_of(&self, change: usize) -> Object {
        let block = block_of(&self.change(change).address);
        Object {
            block,
            action: self.action(change),
            may_replace: self.change(change).may_replace(),
            is_collateral: self.is_collateral(change),
        }
    }

    pub(super) fn likeness(&self, change: usize) -> Likeness {
        let link = &self.links[change].link;
        let argument = link.difference.as_ref().and_then(|it| it.argument().cloned());
        let upstream = self.upstream(change).map(|it| self.object_of(it));
        (self.object_of(change), link.kind, argument, upstream)
    }

    fn effects(&self, changes: &[usize], nodes: &HashMap<usize, u32>) -> Vec<Effect> {
        let mut alike = gathered(changes.iter().copied(), |change| self.likeness(change));
        sort::by_cached_key(&mut alike, |changes| {
            changes
                .first()
                .map(|it| (self.rank(*it).unwrap_or(5), self.action(*it) == PlannedAction::Create))
        });
        let effect = |changes: &Vec<usize>| {
            let first = *changes.first()?;
            let Object { block, action, may_replace, is_collateral } = self.object_of(first);
            Some(Effect {
                block: block.to_string(),
                action,
                may_replace,
                is_collateral,
                addresses: changes.iter().map(|it| self.change(*it).row_address()).collect(),
                chain: self.chain_of(first),
                node: changes.iter().find_map(|it| nodes.get(it)).copied(),
            })
        };
        alike.iter().filter_map(effect).collect()
    }
}

/// The changes with equal keys, in the order in which each key is first met.
fn gathered<K: Eq + std::hash::Hash>(
    changes: impl Iterator<Item = usize>,
    key: impl Fn(usize) -> K,
) -> Vec<Vec<usize>> {
    let (mut positions, mut lists) = (HashMap::default(), Vec::<Vec<usize>>::new());
    for change in changes {
        let position = *positions.entry(key(change)).or_insert(lists.len());
        match lists.get_mut(position) {
            Some(list) => list.push(change),
            None => lists.push(vec![change]),
        }
    }
    lists
}
