//! The moves that would save objects in a real plan. Nothing can be planned again, so each object's
//! stored values are compared with those planned for the address that it would move to.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::alike::arguments;
use super::{Move, Reindexing, likely_renames};
use crate::addr::{Key, PathStep, Target};
use crate::analysis::instance_table::{InstanceTable, RowId, Subject};
use crate::plan::observed::{Observed, differing_attributes, fulfils};
use crate::plan::{Action, Plan, ResourceChange};
use crate::value::Value;
use crate::{Message, message};

/// Unproved moves, with what they would do.
pub struct Saving {
    pub description: Message,
    pub moves: Vec<Move>,
}

/// Of objects that are destroyed, and created again with the same arguments at another address.
pub fn saving_renames(plan: &Plan, is_wanted: &dyn Fn(&Move) -> bool) -> Option<Saving> {
    let observed = plan.observed.as_ref()?;
    let change = |end: &Target| match end {
        Target::Resource(instance) => plan.change(instance),
        Target::Module(_) => None,
    };
    let fits = |(from, to): (&ResourceChange, &ResourceChange)| {
        let has_evidence =
            !arguments(to).is_empty() || from.address.resource == to.address.resource;
        has_evidence && misfits(observed, from, to).is_empty()
    };
    let mut moves = likely_renames(plan);
    moves.retain(|it| is_wanted(it) && change(&it.from).zip(change(&it.to)).is_some_and(fits));
    let description = message!("real-plan-save-renamed", count = moves.len());
    (!moves.is_empty()).then_some(Saving { description, moves })
}

/// Of objects whose elements shift. All blocks move together: an object that is left behind would
/// then refer to another one than before.
pub fn saving_reindexing(plan: &Plan, table: &InstanceTable) -> Option<Saving> {
    let observed = plan.observed.as_ref()?;
    let forcing: BTreeSet<_> = (plan.changes.iter())
        .flat_map(|change| change.replace_paths.iter().map(move |path| (change, path)))
        .filter_map(|(change, path)| Some((&change.address.resource.type_name, path.0.first()?)))
        .collect();
    let shifting = table.groups.iter().filter_map(|group| Reindexing::of(table, group));
    let moves: Vec<_> = shifting.filter(Reindexing::shifts).flat_map(|it| it.moves()).collect();
    let starts: BTreeSet<_> = moves.iter().map(|it| &it.from).collect();
    let is_moved = |row: &RowId| table.outwards(*row).any(|it| starts.contains(&table.address(it)));
    let (mut saved, mut differing) = (0_usize, BTreeSet::new());
    for row in
        table.row_ids().filter(|row| table.is_shifted(*row) && is_moved(row)).map(|row| &table[row])
    {
        let (Subject::Change(from), Some(Subject::Change(to))) =
            (&row.subject, row.went_to.map(|to| &table[to].subject))
        else {
            continue;
        };
        let (misfits, kind) = (misfits(observed, from, to), &from.address.resource.type_name);
        let forces = |name: &Rc<str>| forcing.contains(&(kind, &PathStep::Attribute(name.clone())));
        if from.action.destroys()
            && !misfits.iter().any(forces)
            && !waits_anyway(observed, from, to)
        {
            saved += 1;
            differing.extend(misfits);
        }
    }
    let names = differing.iter().map(|name| &**name).collect::<Vec<_>>().join(", ");
    let description = match differing.is_empty() {
        true => message!("real-plan-save-shifted", count = saved),
        false => message!("real-plan-save-shifted-maybe", count = saved, arguments = names),
    };
    (saved > 0).then_some(Saving { description, moves })
}

/// Whether an unknown value would replace the object at any index, since the block reads none.
fn waits_anyway(observed: &Observed, from: &ResourceChange, to: &ResourceChange) -> bool {
    let block = observed.outline.block(&Target::Resource(to.address.clone()));
    let reads_index = block.is_none_or(|it| it.references().any(|it| it == "count.index"));
    let is_unknown =
        |path| from.after.as_ref().and_then(|it| it.at(path)).is_some_and(|it| !it.is_known());
    matches!(to.address.key, Key::Index(_))
        && from.address.module == to.address.module
        && !reads_index
        && from.replace_paths.iter().any(is_unknown)
}

/// The arguments in which the object of `from` is not what `to` plans.
fn misfits(observed: &Observed, from: &ResourceChange, to: &ResourceChange) -> Vec<Rc<str>> {
    let (Some(stored), Some(planned)) = (&from.before, &to.after) else { return Vec::new() };
    // An update carries over what the provider computed for the object that is there now.
    let mut names = match (to.action, &to.before) {
        (Action::Update | Action::NoOp, Some(own)) => {
            let block = observed.outline.block(&Target::Resource(to.address.clone()));
            let written = block.into_iter().flat_map(|it| &it.arguments).map(|it| it.0.clone());
            written.chain(differing_attributes(own, planned)).collect()
        }
        _ => differing_attributes(stored, planned),
    };
    names.retain(|name| {
        let [stored, planned] =
            [stored, planned].map(|it| it.get(name).cloned().unwrap_or(Value::NULL));
        !fulfils(&stored, &planned)
    });
    names
}
