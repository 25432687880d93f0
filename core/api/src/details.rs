//! What lies behind one row.

use planground_answers::{Cell, Details, Dynamic};
use planground_core::addr::Target;
use planground_core::analysis::Analyzer;
use planground_core::analysis::instance_table::Subject;
use planground_core::diff::Diff;
use planground_core::plan::{Reason, ResourceChange};
use planground_core::{Message, message};

use crate::Snapshot;
use crate::shown;

/// The address of the row of an object that a replacement left behind.
pub fn deposed_address(change: &ResourceChange) -> Option<String> {
    change.deposed.as_ref().map(|_| change.row_address())
}

impl Snapshot {
    /// The attributes behind the row with this address.
    pub fn details(&self, address: &str) -> Option<Details> {
        let analyzer = self.analyzer();
        let table = analyzer.instance_table(&self.prior.elements);
        let with_cause = |change: &ResourceChange| Details {
            cause: self.with_explainer(&analyzer, &table, |explainer| explainer.chain(change)),
            ..of_change(change)
        };
        let Some(target) = self.address(address) else {
            let mut changes = self.outcome.plan.changes.iter();
            return changes
                .find(|it| deposed_address(it).as_deref() == Some(address))
                .map(with_cause);
        };
        let row_id = table.find(&target)?;
        let mut details = match &table[row_id].subject {
            Subject::Change(change) => with_cause(change),
            Subject::Read(read) => {
                of_diff(&Diff::of_object(&read.value, &read.schema), vec![read.basis.explain()])
            }
            Subject::Unjudged(unjudged) => {
                Details { notes: vec![unjudged.why.clone()], ..Details::default() }
            }
            Subject::Module(_) => Details::default(),
        };
        details.notes.splice(..0, table.why_collateral(row_id));
        if table[row_id].after.is_some() {
            details.dynamics = self.dynamics(&analyzer, &target);
        }
        Some(details)
    }

    pub(crate) fn dynamics(&self, analyzer: &Analyzer, instance: &Target) -> Vec<Dynamic> {
        let unfolded = analyzer.dynamic_blocks(instance).into_iter().filter_map(|block| {
            let cell = |(key, label): &(String, Option<_>)| Cell {
                key: key.clone(),
                label: label.as_ref().map(shown::label),
            };
            let items = block.items.map(|items| items.iter().map(cell).collect());
            Some(Dynamic { name: block.name, span: self.span(block.span)?, items })
        });
        unfolded.collect()
    }
}

fn of_change(change: &ResourceChange) -> Details {
    let moved =
        change.previous_address.iter().map(|from| message!("note-moved", from = from.to_string()));
    let notes = moved.chain(change.reason.and_then(explain)).chain([change.basis.explain()]);
    of_diff(&Diff::of_resource(change, None), notes.collect())
}

fn of_diff(diff: &Diff, notes: Vec<Message>) -> Details {
    let attributes = diff.outline().into_iter().map(shown::attribute).collect();
    Details { notes, attributes, ..Details::default() }
}

/// What forces a replacement is marked among the attributes, and needs no note.
fn explain(reason: Reason) -> Option<Message> {
    Some(match reason {
        Reason::ReplaceBecauseCannotUpdate => return None,
        Reason::ReplaceBecauseTainted => message!("note-tainted"),
        Reason::ReplaceByRequest => message!("note-replace-requested"),
        Reason::ReplaceByTriggers => message!("note-replace-triggered"),
        Reason::DeleteBecauseNoResourceConfig => message!("note-block-gone"),
        Reason::DeleteBecauseWrongRepetition => message!("note-repetition-changed"),
        Reason::DeleteBecauseCountIndex => message!("note-index-gone"),
        Reason::DeleteBecauseEachKey => message!("note-key-gone"),
        Reason::DeleteBecauseEnabledFalse => message!("note-disabled"),
        Reason::DeleteBecauseNoModule => message!("note-module-gone"),
        Reason::DeleteBecauseNoMoveTarget => message!("note-move-target-gone"),
        Reason::ReadBecauseConfigUnknown => message!("note-read-unknown-arguments"),
        Reason::ReadBecauseDependencyPending => message!("note-read-dependency"),
        Reason::ReadBecauseCheckNested => message!("note-read-check"),
    })
}
