//! Marks the changes that nobody asked for.

use std::mem::discriminant;

use foldhash::{HashMap, HashSet};

use super::{InstanceTable, RowId};
use crate::addr::Target;
use crate::analysis::cause::search::{Chosen, Kind, Search};
use crate::analysis::cause::{References, Tally};
use crate::analysis::holder;
use crate::plan::{Action, Plan};
use crate::{Message, message};

/// By what way a change is collateral.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// Its own element shifts, or an argument depends on a position.
    Shift,
    FollowsShift,
    Unknown,
    Read,
    Trigger,
    Destroy,
}

impl InstanceTable<'_> {
    /// Whether a row's old element went to another index, or its new element came from one.
    pub fn is_shifted(&self, id: RowId) -> bool {
        // After a change from `count` to `for_each`, here or on a module, no index is to blame.
        let kinds = |id: RowId| {
            let modules = self.groups[id.group].block.module().steps().iter().map(|step| &step.key);
            modules.chain([&self[id].key]).map(discriminant)
        };
        let mut others = self[id].went_to.into_iter().chain(self[id].came_from);
        others.any(|other| other != id && kinds(other).eq(kinds(id)))
    }

    /// A row, and then those of the module instances around it.
    pub(in crate::analysis) fn outwards(&self, id: RowId) -> impl Iterator<Item = RowId> {
        let around = |id: &RowId| self.find(&Target::Module(holder(&self.groups[id.group].block)));
        std::iter::successors(Some(id), around)
    }

    /// The outermost of those that comes, goes or gets another key: its block's elements were edited.
    pub(in crate::analysis) fn edited_row(&self, id: RowId) -> RowId {
        let is_edited = |id: &RowId| {
            let row = &self[*id];
            row.comes_or_goes() || row.went_to.into_iter().chain(row.came_from).any(|it| it != *id)
        };
        self.outwards(id).filter(is_edited).last().unwrap_or(id)
    }

    /// Whether any change is collateral.
    pub fn has_cascade(&self) -> bool {
        !self.ways.is_empty()
    }

    pub(super) fn mark_collateral(&mut self, plan: &Plan, references: &dyn References) {
        let search = Search::new(plan, self, references);
        let links = search.links();
        let (mut ways, mut tally, mut roots) =
            (HashMap::default(), Tally::default(), HashSet::default());
        for (position, chosen) in links.iter().enumerate() {
            let change = search.changes.list[position];
            if change.action == Action::Read || way(&search, &links, position).is_none() {
                continue;
            }
            // A deferred read counts only where an object suffers from it.
            let is_read = |it: &usize| search.changes.list[*it].action == Action::Read;
            for marked in
                std::iter::successors(Some(position), |it| links[*it].link.upstream.filter(is_read))
            {
                let found =
                    search.row(search.changes.list[marked]).zip(way(&search, &links, marked));
                if found.is_none_or(|(row, way)| ways.insert(row, way).is_some()) {
                    break;
                }
            }
            if !chosen.follows_shift && change.action != Action::Create {
                tally.add(change);
                roots.insert(root_name(&search, &links, chosen.root));
            }
        }
        let cause = match roots.len() {
            0 | 1 => roots.into_iter().next(),
            count => Some(message!("cause-of-many", count = count)),
        };
        drop(search);
        self.side_effects =
            cause.map(|it| message!("cause-side-effects", cause = it, tally = tally.words()));
        for id in ways.keys() {
            for row in self.outwards(*id).collect::<Vec<_>>() {
                self[row].is_collateral = true;
            }
        }
        self.ways = ways;
    }
}

fn way(search: &Search, links: &[Chosen], change: usize) -> Option<Way> {
    let chosen = &links[change];
    let upstream = chosen.link.upstream.map(|it| search.changes.list[it].action);
    Some(match (chosen.collateral?, chosen.link.kind) {
        (_, Kind::Shifted | Kind::Position) => Way::Shift,
        _ if chosen.follows_shift => Way::FollowsShift,
        (Kind::Waits, _) => Way::Read,
        _ if upstream == Some(Action::Read) => Way::Read,
        (Kind::Triggered, _) => Way::Trigger,
        (Kind::Reached, _) => Way::Destroy,
        _ => Way::Unknown,
    })
}

/// The root cause, as far as the plan's values tell it. Finding the edit would take too long.
fn root_name(search: &Search, links: &[Chosen], root: usize) -> Message {
    let (link, block) = (&links[root].link, search.changes.list[root].address.keyless());
    match (link.kind, link.difference.as_ref().and_then(|it| it.argument())) {
        (Kind::Destroying | Kind::Reached, _) => message!("cause-of-destroy"),
        (Kind::Unknown, Some(name)) => message!("cause-of-unknown", name = name, block = block),
        (_, Some(name)) => message!("cause-of-argument", name = name, block = block),
        (_, None) => message!("cause-of-block", block = block),
    }
}
