//! One row for each instance.

use std::fmt::{Display, Write};

use planground_answers::{Action, Block, Cell, Repetition, Row};
use planground_core::addr::{Key, ModuleInstance, Target};
use planground_core::analysis::Analyzer;
use planground_core::analysis::instance_table::{InstanceRow, InstanceTable, RowId, Side, Subject};
use planground_core::plan::{self, ResourceChange};
use planground_core::provider::Basis;
use planground_core::value::Value;

use super::blocks::Blocks;
use crate::Snapshot;
use crate::details::deposed_address;
use crate::shown;

/// The rest are in their rows' details.
const MOST_ASSUMPTIONS: usize = 3;

impl Blocks {
    pub fn add_rows(&mut self, snapshot: &Snapshot, analyzer: &Analyzer, table: &InstanceTable) {
        // For each group, its block and the position there of its first row.
        let mut starts = Vec::with_capacity(table.groups.len());
        for group in &table.groups {
            let block = self.of(&group.block);
            self.list[block].is_positional |= group.is_positional;
            let rows = &mut self.list[block].rows;
            starts.push((block, rows.len()));
            rows.resize_with(rows.len() + group.members.len(), Row::default);
        }
        let mut has_planned = vec![false; self.list.len()];
        for row_id in table.row_ids() {
            let (member, address) = (&table[row_id], table.address(row_id));
            let position = |row_id: RowId| starts[row_id.group].1 + row_id.member;
            let block = &mut self.list[starts[row_id.group].0];
            let went_to = member.went_to.map(|row_id| position(row_id) as u32);
            block.rows[position(row_id)] = Row { went_to, ..row(member, &address) };
            match member.subject {
                Subject::Change(change) => {
                    block.failed |= change.after.as_ref().is_some_and(Value::has_failed);
                    note_assumption(block, &change.basis);
                }
                Subject::Read(read) => note_assumption(block, &read.basis),
                Subject::Unjudged(_) | Subject::Module(_) => {}
            }
            if member.after.is_some()
                && !std::mem::replace(&mut has_planned[starts[row_id.group].0], true)
            {
                block.dynamics = snapshot.dynamics(analyzer, &address);
            }
            if block.span.is_none() {
                block.repetition = match member.key {
                    Key::None => Repetition::Single,
                    Key::Index(_) => Repetition::Count,
                    Key::Name(_) => Repetition::ForEach,
                };
            }
        }
        analyzer.plan.changes.iter().for_each(|change| self.add_deposed(change));
    }

    fn add_deposed(&mut self, change: &ResourceChange) {
        let Some(address) = deposed_address(change) else { return };
        let block = self.of(&Target::Resource(change.address.clone()));
        let key = keys(&change.address.module, &change.address.key);
        let label =
            change.deposed.as_ref().map(|key| planground_answers::Shown::Text(key.to_string()));
        let before = Some(Cell { key, label });
        self.list[block].rows.push(Row {
            address,
            action: action(change),
            before,
            ..Row::default()
        });
    }
}

fn row(member: &InstanceRow, address: &Target) -> Row {
    let own_key = if let Target::Resource(instance) = address { &instance.key } else { &Key::None };
    let (action, previous) = match &member.subject {
        Subject::Change(change) => (action(change), change.previous_address.as_ref()),
        Subject::Read(_) => (Action::None, None),
        Subject::Unjudged(_) => (Action::Unjudged, None),
        Subject::Module(_) => (module_action(member), None),
    };
    let cell = |side: &Side, key| Cell { key, label: side.label.as_ref().map(shown::label) };
    let key = keys(address.module(), own_key);
    let earlier_key = || previous.map_or_else(|| key.clone(), |it| keys(&it.module, &it.key));
    Row {
        address: spelled([address]),
        action,
        before: member.before.as_ref().map(|side| cell(side, earlier_key())),
        after: member.after.as_ref().map(|side| cell(side, key)),
        went_to: None,
        moved_from: previous.map(ToString::to_string),
        collateral: member.is_collateral,
    }
}

fn keys(module: &ModuleInstance, own: &Key) -> String {
    spelled(module.steps().iter().map(|step| &step.key).chain([own]))
}

/// `to_string` starts empty, and would grow three times for a usual address.
fn spelled(parts: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::with_capacity(64);
    for part in parts {
        let _ = write!(text, "{part}");
    }
    text
}

fn action(change: &ResourceChange) -> Action {
    match change.action {
        plan::Action::NoOp if change.importing.is_some() => Action::Import,
        plan::Action::NoOp if change.previous_address.is_some() => Action::Move,
        plan::Action::NoOp => Action::None,
        plan::Action::Create => Action::Create,
        plan::Action::Read => Action::Read,
        plan::Action::Update if change.may_replace() => Action::UpdateOrReplace,
        plan::Action::Update => Action::Update,
        plan::Action::DeleteThenCreate | plan::Action::CreateThenDelete => Action::Replace,
        plan::Action::Delete => Action::Destroy,
        plan::Action::Forget => Action::Forget,
    }
}

/// "No change" can rest on an assumption too, and so can a data source's values.
fn note_assumption(block: &mut Block, basis: &Basis) {
    if let Basis::Assumed(assumption) = basis
        && block.assumptions.len() < MOST_ASSUMPTIONS
        && !block.assumptions.contains(assumption)
    {
        block.assumptions.push(assumption.clone());
    }
}

/// What happens to everything in a module instance, or else that something in it changes.
fn module_action(module: &InstanceRow) -> Action {
    let mut actions =
        module.changes().iter().map(|change| action(change)).filter(|it| *it != Action::Read);
    let first = actions.next().unwrap_or_default();
    if actions.all(|action| action == first) { first } else { Action::Update }
}
