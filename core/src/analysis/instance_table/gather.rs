//! Builds the table's rows from a plan, grouped by block.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Group, InstanceRow, InstanceTable, Side, Subject};
use crate::addr::{Key, ModuleInstance, ResourceInstance, Target};
use crate::analysis::with_key;
use crate::plan::{Action, Plan, ResourceChange};
use crate::sort;

impl<'a> InstanceRow<'a> {
    fn new(key: Key, subject: Subject<'a>, before: bool, after: bool) -> Self {
        let (before, after) = (before.then(Side::default), after.then(Side::default));
        Self { key, subject, before, after, went_to: None, came_from: None, is_collateral: false }
    }
}

#[derive(Default)]
struct Gathering<'a> {
    resources: HashMap<Target, Vec<InstanceRow<'a>>>,
    modules: HashMap<Target, BTreeMap<Key, InstanceRow<'a>>>,
}

impl<'a> Gathering<'a> {
    fn block(&mut self, address: &ResourceInstance) -> &mut Vec<InstanceRow<'a>> {
        let block = Target::Resource(ResourceInstance { key: Key::None, ..address.clone() });
        self.resources.entry(block).or_default()
    }

    fn module(&mut self, call: Target, key: &Key) -> &mut InstanceRow<'a> {
        let new = || InstanceRow::new(key.clone(), Subject::Module(Vec::new()), false, false);
        self.modules.entry(call).or_default().entry(key.clone()).or_insert_with(new)
    }

    /// Visits a module instance and those around it.
    fn enclosing(&mut self, module: &ModuleInstance, mut visit: impl FnMut(&mut InstanceRow<'a>)) {
        for (depth, step) in module.steps().iter().enumerate() {
            let instance = Target::Module(module.steps()[..=depth].iter().cloned().collect());
            visit(self.module(with_key(&instance, Key::None), &step.key));
        }
    }

    fn add_changes(&mut self, changes: &'a [ResourceChange]) {
        let current = || changes.iter().filter(|change| change.deposed.is_none());
        let Some(first) = changes.first() else { return };
        let rows = self.block(&first.address);
        rows.reserve(changes.len());
        rows.extend(current().map(|change| {
            let stays = !matches!(change.action, Action::Delete | Action::Forget);
            let existed = change.before.as_ref().is_some_and(|before| !before.is_null());
            InstanceRow::new(change.address.key.clone(), Subject::Change(change), existed, stays)
        }));
        let existed =
            changes.iter().any(|change| !matches!(change.action, Action::Create | Action::Read));
        // A real plan does not list the instances of its modules.
        let stays = changes.iter().any(|change| change.after.is_some());
        self.enclosing(&first.address.module, |module| {
            module.after = module.after.take().or(stays.then(Side::default));
            module.before = module.before.take().or(existed.then(Side::default));
            if let Subject::Module(inside) = &mut module.subject {
                inside.extend(current());
            }
        });
    }
}

impl<'a> InstanceTable<'a> {
    pub(super) fn gather(plan: &'a Plan) -> Self {
        let mut all = Gathering::default();
        for expansion in plan.expansions.iter().filter(|it| matches!(it.block, Target::Module(_))) {
            for key in expansion.keys.iter().flat_map(|keys| keys.iter()) {
                all.module(expansion.block.clone(), key).after =
                    (!plan.is_destroy).then(Side::default);
            }
        }
        let same_block = |a: &ResourceInstance, b: &ResourceInstance| {
            (&a.resource, &a.module) == (&b.resource, &b.module)
        };
        for changes in plan.changes.chunk_by(|a, b| same_block(&a.address, &b.address)) {
            all.add_changes(changes);
        }
        for read in &plan.reads {
            let row = InstanceRow::new(read.address.key.clone(), Subject::Read(read), false, true);
            all.block(&read.address).push(row);
        }
        for unjudged @ crate::plan::Unjudged { address, .. } in &plan.unjudged {
            let row =
                InstanceRow::new(address.key.clone(), Subject::Unjudged(unjudged), true, true);
            all.block(address).push(row);
            all.enclosing(&address.module, |module| {
                (module.before, module.after) = (Some(Side::default()), Some(Side::default()));
            });
        }
        let modules =
            all.modules.into_iter().map(|(call, members)| (call, members.into_values().collect()));
        let mut groups: Vec<_> = modules.chain(all.resources).map(group).collect();
        sort::by(&mut groups, |a, b| a.block.cmp(&b.block));
        let positions =
            groups.iter().zip(0..).map(|(group, at)| (group.block.clone(), at)).collect();
        Self { groups, positions, ways: HashMap::default(), side_effects: None }
    }
}

fn group((block, mut members): (Target, Vec<InstanceRow>)) -> Group {
    sort::by(&mut members, |a, b| a.key.cmp(&b.key));
    members.dedup_by(|later, first| later.key == first.key);
    Group { block, members, is_positional: false, is_dependant: false }
}
