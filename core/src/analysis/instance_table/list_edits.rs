//! Which elements were removed from the lists behind a plan, and which inserted.

use foldhash::HashSet;
use planground_messages::Argument;

use super::{InstanceTable, RowId, Side};
use crate::addr::{Key, Target};
use crate::analysis::{Label, holder};
use crate::{Message, message};

/// More names than this are counted instead.
const MOST_NAMES: usize = 3;

/// What was done to the lists behind a plan. An element whose name is not known is left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListEdits {
    pub removed: Vec<Label>,
    pub inserted: Vec<Label>,
}

/// An element's label, if it has one, and the words for it.
type Name = (Option<Label>, Argument);

impl InstanceTable<'_> {
    /// The elements that were removed and inserted. If any list shifts, the other lists are left out.
    pub fn intent(&self) -> ListEdits {
        let labels = |names: Vec<Name>| names.into_iter().filter_map(|(label, _)| label).collect();
        let [removed, inserted] = self.edited_names(&self.edited_lists()).map(labels);
        ListEdits { removed, inserted }
    }

    /// The same in words, each as one list.
    pub(super) fn intent_in_words(&self) -> [Option<Argument>; 2] {
        self.edited_names(&self.edited_lists()).map(in_a_row)
    }

    /// What was done to one group's elements: as a title, and as a step of a chain.
    pub(in crate::analysis) fn list_edit(&self, group: usize) -> Option<(Message, Message)> {
        Some(match self.edited_names(&[group]).map(in_a_row) {
            [Some(names), None] => (
                message!("cause-removal", what = names.clone()),
                message!("cause-removed", names = names),
            ),
            [None, Some(names)] => (
                message!("cause-addition", what = names.clone()),
                message!("cause-inserted", names = names),
            ),
            [Some(old), Some(new)] => (
                message!("cause-exchange", old = old.clone(), new = new.clone()),
                message!("cause-exchanged", old = old, new = new),
            ),
            [None, None] if self.shifts(group) => {
                (message!("cause-reordering"), message!("cause-reordered"))
            }
            [None, None] => return None,
        })
    }

    fn rows_of(&self, group: usize) -> impl Iterator<Item = RowId> + use<> {
        (0..self.groups[group].members.len()).map(move |member| RowId { group, member })
    }

    fn shifts(&self, group: usize) -> bool {
        self.rows_of(group).any(|id| self.is_shifted(id))
    }

    fn edited_lists(&self) -> Vec<usize> {
        let mut own: Vec<_> = (0..self.groups.len()).filter(|it| self.has_own_list(*it)).collect();
        if own.iter().any(|group| self.shifts(*group)) {
            own.retain(|group| self.shifts(*group));
        }
        own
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

    /// The removed ones, and the inserted ones.
    fn edited_names(&self, groups: &[usize]) -> [Vec<Name>; 2] {
        let (mut removed, mut inserted, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
        for id in groups.iter().flat_map(|group| self.rows_of(*group)) {
            let row = &self[id];
            let old = row.before.as_ref().filter(|it| row.went_to.is_none() && !it.is_still_listed);
            let new = row.after.as_ref().filter(|_| row.came_from.is_none());
            let mut name = |side: Option<&Side>, is_removed: bool| {
                self.name(id, side?).filter(|(_, words)| seen.insert((words.clone(), is_removed)))
            };
            removed.extend(name(old, true));
            inserted.extend(name(new, false));
        }
        [removed, inserted]
    }

    pub(super) fn name(&self, id: RowId, side: &Side) -> Option<Name> {
        let key = match &self[id].key {
            Key::Name(key) if !self.groups[id.group].is_positional => {
                Label::of(&key.clone().into())
            }
            _ => None,
        };
        let label = side.label.clone().filter(|_| side.identity.is_some());
        let by_value = |attribute: &str, value: &Label| {
            message!("story-element-with", attribute = attribute, value = value.to_string()).into()
        };
        Some(match (key, label, &side.stand_in) {
            (Some(key), ..) if !side.has_computed_key => (Some(key.clone()), in_words(&key)),
            (_, label, Some((attribute, value))) => (label, by_value(attribute, value)),
            (_, Some(label), None) => (Some(label.clone()), in_words(&label)),
            (key, None, None) => {
                (None, message!("story-element-at", key = key?.to_string()).into())
            }
        })
    }
}

fn in_words(label: &Label) -> Argument {
    match label {
        Label::Secret => message!("story-secret").into(),
        _ => label.to_string().into(),
    }
}

fn in_a_row(names: Vec<Name>) -> Option<Argument> {
    let mut words: Vec<_> = names.into_iter().map(|(_, words)| words).collect();
    let count = words.len();
    if count <= MOST_NAMES {
        return listed(words);
    }
    words.truncate(2);
    let (last, first) = (words.pop()?, words.pop()?);
    let first = message!("story-comma", first = first, last = last);
    Some(message!("story-more", first = first, count = count - 2).into())
}

pub(super) fn listed(mut parts: Vec<Argument>) -> Option<Argument> {
    let last = parts.pop()?;
    let comma = |first, last| message!("story-comma", first = first, last = last).into();
    Some(match parts.into_iter().reduce(comma) {
        Some(first) => message!("story-and", first = first, last = last).into(),
        None => last,
    })
}
