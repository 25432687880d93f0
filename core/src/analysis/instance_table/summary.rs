//! Sums up a plan in a sentence or two: the edit to a list, what its shift costs, and other side effects.

use super::impact::Way;
use super::list_edits::listed;
use super::{InstanceTable, RowId, Side, Subject};
use crate::plan::Action;
use crate::{Message, message};

/// The collateral changes that a shift causes, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Damage {
    /// Destroyed, and created again at the same or another index.
    pub replaced: usize,
    pub updated: usize,
    pub destroyed: usize,
    /// Created for an element whose earlier object is not destroyed.
    pub created: usize,
    /// How many of all these are in blocks that only depend on the shifted ones.
    pub in_dependants: usize,
}

impl InstanceTable<'_> {
    fn shifted_rows(&self) -> impl Iterator<Item = (RowId, Way)> {
        let ways = self.ways.iter().map(|(id, way)| (*id, *way));
        ways.filter(|(_, way)| matches!(way, Way::Shift | Way::FollowsShift))
    }

    pub fn damage(&self) -> Damage {
        let mut damage = Damage::default();
        let action = |id: RowId| match self[id].subject {
            Subject::Change(change) => Some(change.action),
            _ => None,
        };
        for (id, way) in self.shifted_rows() {
            let row = &self[id];
            *match action(id) {
                Some(Action::Update) => &mut damage.updated,
                Some(Action::Create)
                    if row.came_from.and_then(action).is_some_and(Action::destroys) =>
                {
                    continue;
                }
                Some(Action::Create) => &mut damage.created,
                Some(Action::Delete) if !row.went_to.and_then(action).is_some_and(Action::adds) => {
                    &mut damage.destroyed
                }
                Some(action) if action.destroys() => &mut damage.replaced,
                _ => continue,
            } += 1;
            damage.in_dependants +=
                usize::from(self.groups[id.group].is_dependant || way == Way::FollowsShift);
        }
        damage
    }

    /// A sentence or two, if an element was removed or some change is collateral.
    pub fn story(&self) -> Option<Message> {
        self.stories()
            .reduce(|first, second| message!("cause-both", first = first, second = second))
    }

    /// The same, sentence by sentence.
    pub fn stories(&self) -> impl Iterator<Item = Message> + use<> {
        self.story_of_lists().into_iter().chain(self.side_effects.clone())
    }

    fn story_of_lists(&self) -> Option<Message> {
        let ([removed, inserted], damage) = (self.intent_in_words(), self.damage());
        let cause = match (removed, inserted) {
            (Some(names), None) => message!("story-removed", names = names),
            _ if damage == Damage::default() => return None,
            (None, Some(names)) => message!("story-inserted", names = names),
            (Some(removed), Some(inserted)) => {
                message!("story-exchanged", removed = removed, inserted = inserted)
            }
            (None, None) => message!("story-reordered"),
        };
        let may_replace = |(id, _): &(RowId, Way)| matches!(self[*id].subject, Subject::Change(change) if change.may_replace());
        let undecided = self.shifted_rows().filter(may_replace).count();
        let in_place = damage.updated - undecided;
        let parts = [
            (damage.replaced, message!("story-replace", count = damage.replaced)),
            (undecided, message!("story-update-or-replace", count = undecided)),
            (in_place, message!("story-update", count = in_place)),
            (damage.destroyed, message!("story-destroy", count = damage.destroyed)),
            (damage.created, message!("story-create", count = damage.created)),
        ];
        let parts = parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, part)| part.into());
        Some(match (listed(parts.collect()), damage.in_dependants) {
            (None, _) => message!("story-alone", cause = cause),
            (Some(damage), 0) => message!("story-shift", cause = cause, damage = damage),
            (Some(damage), count) => {
                message!("story-shift-spreads", cause = cause, damage = damage, count = count)
            }
        })
    }

    /// Why a row counts as collateral, if it does.
    pub fn why_collateral(&self, id: RowId) -> Option<Message> {
        let row = Some(&self[id]).filter(|row| row.is_collateral)?;
        let name = |side: &Option<Side>| Some(self.name(id, side.as_ref()?)?.1);
        let address = |other: Option<RowId>| Some(self.address(other?).to_string());
        let shifted = self.is_shifted(id).then(|| {
            Some(match (name(&row.before), name(&row.after)) {
                (Some(before), Some(after)) => {
                    message!("collateral-becomes", before = before, after = after)
                }
                (Some(before), None) => {
                    message!("collateral-leaves", before = before, address = address(row.went_to)?)
                }
                (None, after) => message!(
                    "collateral-arrives",
                    after = after?,
                    address = address(row.came_from)?
                ),
            })
        });
        shifted.flatten().or(Some(match self.ways.get(&id) {
            Some(Way::Shift | Way::FollowsShift) => message!("collateral-follows"),
            Some(Way::Unknown) => message!("cause-collateral-unknown"),
            Some(Way::Read) => message!("cause-collateral-read"),
            Some(Way::Trigger) => message!("cause-collateral-trigger"),
            Some(Way::Destroy) => message!("cause-collateral-destroy"),
            None => message!("cause-collateral-inside"),
        }))
    }

    /// How a row shifts, as a step of a chain.
    pub(in crate::analysis) fn how_shifted(&self, id: RowId) -> Message {
        let (row, own) = (&self[id], self.address(id).to_string());
        let name = |side: &Option<Side>| Some(self.name(id, side.as_ref()?)?.1);
        let address = |other: Option<RowId>| other.map(|it| self.address(it).to_string());
        match (name(&row.before), name(&row.after), address(row.went_to), address(row.came_from)) {
            (Some(old), Some(new), ..) => {
                message!("cause-becomes", address = own, old = old, new = new)
            }
            (Some(name), _, Some(to), _) => {
                message!("cause-shifts", name = name, from = own, to = to)
            }
            (_, Some(name), _, Some(from)) => {
                message!("cause-shifts", name = name, from = from, to = own)
            }
            _ => message!("cause-index-shifts", address = own),
        }
    }
}
