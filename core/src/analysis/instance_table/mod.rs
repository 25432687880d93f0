//! Which element each instance stands for, before and after, and so where each element went.

mod align;
mod elements;
mod gather;
mod impact;
mod naming;
mod stored;
mod story;

use std::collections::HashMap;
use std::rc::Rc;

pub use naming::AppliedElements;
pub use story::{Damage, ListEdits};

use super::{Analyzer, Label, with_key};
use crate::addr::{Key, Target};
use crate::plan::{Read, ResourceChange, Unjudged};
use crate::value::Value;

/// Every resource and module instance that a plan speaks of, block by block.
pub struct InstanceTable<'a> {
    /// Sorted by address, enclosing modules first.
    pub groups: Vec<Group<'a>>,
    positions: HashMap<Target, usize>,
}

/// The instances of one block in one module instance.
pub struct Group<'a> {
    /// Without a last key.
    pub block: Target,
    /// In the order of their keys.
    pub members: Vec<InstanceRow<'a>>,
    /// Its keys are positions in a list, so they shift.
    pub is_positional: bool,
    /// Its elements are the instances of another block.
    pub is_dependant: bool,
}

pub struct InstanceRow<'a> {
    pub key: Key,
    pub subject: Subject<'a>,
    pub before: Option<Side>,
    pub after: Option<Side>,
    /// Whose `after` holds the element that `before` held: often this member itself.
    pub went_to: Option<RowId>,
    pub came_from: Option<RowId>,
    /// It changes only because an index shifted, here or in something that it depends on.
    pub is_collateral: bool,
}

pub enum Subject<'a> {
    Change(&'a ResourceChange),
    Read(&'a Read),
    Unjudged(&'a Unjudged),
    /// A module instance, with the changes inside it at any depth.
    Module(Vec<&'a ResourceChange>),
}

/// An instance as it is, or as it will be.
#[derive(Clone, Default)]
pub struct Side {
    /// The element that it stands for, or else its most telling argument.
    pub label: Option<Label>,
    /// Equal for the same element. It may be secret, so it stays in here.
    identity: Option<Rc<str>>,
    element: Option<Value>,
}

/// Where in a table a member is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowId {
    pub group: usize,
    pub member: usize,
}

impl<'a> Analyzer<'a> {
    /// Without a `memory` of them, the elements of existing instances are told from stored values.
    pub fn instance_table(&self, memory: &AppliedElements) -> InstanceTable<'a> {
        let mut table = InstanceTable::gather(self.plan);
        table.name_elements(self, memory);
        table.link_elements();
        table.judge(self);
        table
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

    pub fn address(&self, row_id: RowId) -> Target {
        with_key(&self.groups[row_id.group].block, self[row_id].key.clone())
    }
}

impl<'a> std::ops::Index<RowId> for InstanceTable<'a> {
    type Output = InstanceRow<'a>;

    fn index(&self, row_id: RowId) -> &InstanceRow<'a> {
        &self.groups[row_id.group].members[row_id.member]
    }
}

impl std::ops::IndexMut<RowId> for InstanceTable<'_> {
    fn index_mut(&mut self, row_id: RowId) -> &mut Self::Output {
        &mut self.groups[row_id.group].members[row_id.member]
    }
}

impl Group<'_> {
    fn position(&self, key: &Key) -> Option<usize> {
        self.members.binary_search_by(|member| member.key.cmp(key)).ok()
    }
}

impl<'a> InstanceRow<'a> {
    /// Its own change, or those inside a module instance.
    pub fn changes(&self) -> &[&'a ResourceChange] {
        match &self.subject {
            Subject::Change(change) => std::slice::from_ref(change),
            Subject::Module(changes) => changes,
            Subject::Read(_) | Subject::Unjudged(_) => &[],
        }
    }
}
