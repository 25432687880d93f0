//! Which element each instance stands for, before and after, and so where each element went.
//!
//! After `"beta"` is removed from `["alpha", "beta", "gamma"]`, a counted block has these rows:
//!
//! | `key` | `before` | `after` | `went_to` | `came_from` |
//! |---|---|---|---|---|
//! | 0 | alpha | alpha | row 0 | row 0 |
//! | 1 | beta | gamma | | row 2 |
//! | 2 | gamma | | row 1 | |

mod align;
mod elements;
mod gather;
mod impact;
mod lineage;
mod list_edits;
mod naming;
mod stored;
mod summary;
mod written_names;

use std::rc::Rc;

use foldhash::HashMap;

pub use list_edits::ListEdits;
pub use naming::AppliedElements;
pub use summary::Damage;

use super::{Analyzer, Label, with_key};
use crate::Message;
use crate::addr::{Key, Target};
use crate::plan::{Action, Read, ResourceChange, Unjudged};
use crate::value::Value;

/// Every resource and module instance in a plan, block by block.
pub struct InstanceTable<'a> {
    /// Sorted by address, enclosing modules first.
    pub groups: Vec<Group<'a>>,
    positions: HashMap<Target, usize>,
    /// The resource instances whose change is collateral.
    ways: HashMap<RowId, impact::Way>,
    /// A sentence on those of them that no shift is behind.
    side_effects: Option<Message>,
}

/// The instances of one block in one module instance.
pub struct Group<'a> {
    /// The block's address, without an instance key of its own.
    pub block: Target,
    /// In the order of their keys.
    pub members: Vec<InstanceRow<'a>>,
    /// Its keys are positions in a list, so they shift.
    pub is_positional: bool,
    /// It has one instance for each instance of another block: `count = length(aws_subnet.all)`.
    pub is_dependant: bool,
}

/// One instance of a resource or a module.
pub struct InstanceRow<'a> {
    pub key: Key,
    pub subject: Subject<'a>,
    /// `None` if the instance does not exist yet.
    pub before: Option<Side>,
    /// `None` if the instance will be gone.
    pub after: Option<Side>,
    /// The row that has this row's old element after the apply: this row itself if nothing
    /// shifted, and `None` if the element was removed.
    pub went_to: Option<RowId>,
    /// The row that had this row's new element before the apply. `None` if the element is new.
    pub came_from: Option<RowId>,
    /// Nobody asked for its change, or for one inside it: see [`super::cause`].
    pub is_collateral: bool,
}

/// What the plan says about a row's instance.
pub enum Subject<'a> {
    Change(&'a ResourceChange),
    Read(&'a Read),
    Unjudged(&'a Unjudged),
    /// A module instance, with the changes inside it at any depth.
    Module(Vec<&'a ResourceChange>),
}

/// An instance on one side of the plan: before the apply, or after it.
#[derive(Clone, Default)]
pub struct Side {
    /// The name of its element, or else an argument such as `name` or `bucket`.
    pub label: Option<Label>,
    /// The element's full name, by which rows are paired. It may be secret, so it is private.
    identity: Option<Rc<str>>,
    element: Option<Value>,
    /// An attribute and its value, where only those tell the element from the others.
    stand_in: Option<(Rc<str>, Label)>,
    /// Its key is computed from the element, as by `md5(name)`, and so is no name for it.
    has_computed_key: bool,
    /// The element was not removed: `count` only stops short of it.
    is_still_listed: bool,
}

/// The position of a row: `table.groups[group].members[member]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowId {
    pub group: usize,
    pub member: usize,
}

impl<'a> Analyzer<'a> {
    /// Where `applied` lacks an existing instance, its element is inferred from its stored values.
    pub fn instance_table(&self, applied: &AppliedElements) -> InstanceTable<'a> {
        let mut table = self.named_table(applied);
        let alters = |it: &ResourceChange| it.action == Action::Update || it.action.destroys();
        match self.plan.changes.iter().any(alters) {
            true => self.trace_changes(&mut table),
            false => table.link_elements(),
        }
        table
    }

    /// As [`Self::instance_table`], short of which changes are collateral.
    pub fn untraced_table(&self, applied: &AppliedElements) -> InstanceTable<'a> {
        let mut table = self.named_table(applied);
        table.link_elements();
        table
    }

    /// The elements that the instances have once this plan is applied.
    pub fn applied_elements(&self, earlier: &AppliedElements) -> AppliedElements {
        self.named_table(earlier).remember(earlier)
    }

    /// Each instance with its old and new element, not yet linked to the others.
    fn named_table(&self, applied: &AppliedElements) -> InstanceTable<'a> {
        let mut table = InstanceTable::gather(self.plan);
        table.name_elements(self, applied);
        table
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn trace_changes(&self, table: &mut InstanceTable) {
        let references = self.references(&[]);
        table.share_names(self, &*references);
        table.link_elements();
        table.mark_collateral(self.plan, &*references);
    }
}

impl<'a> InstanceTable<'a> {
    pub fn row_ids(&self) -> impl Iterator<Item = RowId> {
        let groups = self.groups.iter().enumerate();
        groups.flat_map(|(group, it)| {
            (0..it.members.len()).map(move |member| RowId { group, member })
        })
    }

    pub fn find(&self, address: &Target) -> Option<RowId> {
        let group = *self.positions.get(&with_key(address, Key::None))?;
        Some(RowId { group, member: self.groups[group].position(address.key())? })
    }

    pub fn address(&self, id: RowId) -> Target {
        with_key(&self.groups[id.group].block, self[id].key.clone())
    }
}

impl<'a> std::ops::Index<RowId> for InstanceTable<'a> {
    type Output = InstanceRow<'a>;

    fn index(&self, id: RowId) -> &InstanceRow<'a> {
        &self.groups[id.group].members[id.member]
    }
}

impl std::ops::IndexMut<RowId> for InstanceTable<'_> {
    fn index_mut(&mut self, id: RowId) -> &mut Self::Output {
        &mut self.groups[id.group].members[id.member]
    }
}

impl Group<'_> {
    /// Whether it is known, for each existing instance, which element it was applied with.
    pub(super) fn knows_applied_elements(&self) -> bool {
        self.members.iter().filter_map(|row| row.before.as_ref()).all(|it| it.identity.is_some())
    }

    /// Whether it gains or loses an element, and keeps another.
    pub(super) fn is_resized(&self) -> bool {
        self.members.iter().any(|row| row.key != Key::None && row.went_to.is_some())
            && self.members.iter().any(InstanceRow::comes_or_goes)
    }

    /// The full name of a side's element. It may be secret, so it is only for comparing.
    pub(super) fn element_name<'r>(
        &self,
        row: &'r InstanceRow,
        side: &'r Option<Side>,
    ) -> Option<&'r Rc<str>> {
        match (&row.key, side.as_ref()?) {
            (Key::Name(key), _) if !self.is_positional => Some(key),
            (_, side) => side.identity.as_ref(),
        }
    }

    fn position(&self, key: &Key) -> Option<usize> {
        self.members.binary_search_by(|row| row.key.cmp(key)).ok()
    }
}

impl<'a> InstanceRow<'a> {
    /// Whether its old element was removed, or its new one inserted.
    fn comes_or_goes(&self) -> bool {
        (self.before.is_some() && self.went_to.is_none())
            || (self.after.is_some() && self.came_from.is_none())
    }

    /// Its own change, or those inside a module instance.
    pub fn changes(&self) -> &[&'a ResourceChange] {
        match &self.subject {
            Subject::Change(change) => std::slice::from_ref(change),
            Subject::Module(changes) => changes,
            Subject::Read(_) | Subject::Unjudged(_) => &[],
        }
    }
}
