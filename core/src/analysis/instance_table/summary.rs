//! Sums up a plan in one sentence: the edit to a list, and what the shift of its indexes costs.

use foldhash::HashSet;
use planground_messages::Argument;

use super::{InstanceTable, RowId, Side, Subject};
use crate::addr::{Key, Target};
use crate::analysis::{Label, holder};
use crate::plan::Action;
use crate::{Message, message};

/// More names than this are counted instead.
const MOST_NAMES: usize = 3;

/// What was done to the lists behind a plan.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListEdits {
    pub removed: Vec<Label>,
    pub inserted: Vec<Label>,
}

/// The collateral changes of a plan, counted.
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
    /// The elements that were removed and inserted. If any list shifts, the other lists are left out.
    pub fn intent(&self) -> ListEdits {
        let rows_of = |group: usize| {
            (0..self.groups[group].members.len()).map(move |member| RowId { group, member })
        };
        let own: Vec<_> =
            (0..self.groups.len()).filter(|group| self.has_own_list(*group)).collect();
        let shifts = |group: &&usize| rows_of(**group).any(|id| self.is_shifted(id));
        let shifting: Vec<_> = own.iter().filter(shifts).copied().collect();
        let (mut edits, mut seen) = (ListEdits::default(), HashSet::default());
        for id in (if shifting.is_empty() { own } else { shifting }).into_iter().flat_map(rows_of) {
            let row = &self[id];
            let name = |side: &Option<Side>| match &row.key {
                Key::Name(key) if !self.groups[id.group].is_positional => {
                    side.as_ref().and(Label::of(&key.clone().into()))
                }
                _ => side.as_ref().filter(|side| side.identity.is_some())?.label.clone(),
            };
            let removed = name(&row.before).filter(|_| row.went_to.is_none());
            let inserted = name(&row.after).filter(|_| row.came_from.is_none());
            edits.removed.extend(removed.filter(|name| seen.insert((name.clone(), true))));
            edits.inserted.extend(inserted.filter(|name| seen.insert((name.clone(), false))));
        }
        edits
    }

    /// Whether a group's instances can show an edit to a list. They cannot if they mirror another
    /// block's, if their module instance shifts or goes, or if none of them stays.
    fn has_own_list(&self, position: usize) -> bool {
        let group = &self.groups[position];
        let around = self.find(&Target::Module(holder(&group.block)));
        !group.is_dependant
            && around.is_none_or(|around| self[around].went_to == Some(around))
            && group.members.iter().any(|row| row.key != Key::None && row.went_to.is_some())
    }

    pub fn damage(&self) -> Damage {
        let mut damage = Damage::default();
        let action = |id: RowId| match self[id].subject {
            Subject::Change(change) => Some(change.action),
            _ => None,
        };
        for id in self.row_ids().filter(|id| self[*id].is_collateral) {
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
                usize::from(self.groups[id.group].is_dependant || !self.is_shifted(id));
        }
        damage
    }

    /// One sentence, if an element was removed or an index shift does damage.
    pub fn story(&self) -> Option<Message> {
        let (ListEdits { removed, inserted }, damage) = (self.intent(), self.damage());
        let cause = match (names(&removed), names(&inserted)) {
            (Some(names), None) => message!("story-removed", names = names),
            _ if damage == Damage::default() => return None,
            (None, Some(names)) => message!("story-inserted", names = names),
            (Some(removed), Some(inserted)) => {
                message!("story-exchanged", removed = removed, inserted = inserted)
            }
            (None, None) => message!("story-reordered"),
        };
        let may_replace = |id: &RowId| {
            self[*id].is_collateral
                && matches!(self[*id].subject, Subject::Change(change) if change.may_replace())
        };
        let undecided = self.row_ids().filter(may_replace).count();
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
        let name = |side: &Option<Side>| Some(in_words(side.as_ref()?.label.as_ref()?));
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
        shifted.flatten().or(Some(message!("collateral-follows")))
    }
}

fn in_words(label: &Label) -> Argument {
    match label {
        Label::Secret => message!("story-secret").into(),
        _ => label.to_string().into(),
    }
}

fn names(labels: &[Label]) -> Option<Argument> {
    if labels.len() <= MOST_NAMES {
        return listed(labels.iter().map(in_words).collect());
    }
    let first = message!("story-comma", first = in_words(&labels[0]), last = in_words(&labels[1]));
    Some(message!("story-more", first = first, count = labels.len() - 2).into())
}

fn listed(mut parts: Vec<Argument>) -> Option<Argument> {
    let last = parts.pop()?;
    let comma = |first, last| message!("story-comma", first = first, last = last).into();
    Some(match parts.into_iter().reduce(comma) {
        Some(first) => message!("story-and", first = first, last = last).into(),
        None => last,
    })
}
