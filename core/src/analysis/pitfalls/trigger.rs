//! `replace_triggered_by` on a whole resource, which a mere update sets off.

use super::proof::{Draft, Sign};
use super::{Cure, Pitfall, Planned};
use crate::addr::{Key, ResourceInstance};
use crate::analysis::{Analyzer, TextEdit};
use crate::engine::Outcome;
use crate::graph::{Reference, Subject};
use crate::message;
use crate::plan::{Action, Reason, ResourceChange};
use crate::source::Span;
use crate::syntax::{Expression, ExpressionKind, Step};

fn is_triggered(change: &&ResourceChange) -> bool {
    change.reason == Some(Reason::ReplaceByTriggers) && change.action.is_replace()
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn find(analyzer: &Analyzer, block: Planned) -> Vec<Pitfall> {
    let pitfall = |trigger: &Expression| {
        let replaced = &block.changes.iter().find(is_triggered)?.address;
        let written = trigger.unquoted();
        let (traversal, has_index) = match &written.kind {
            ExpressionKind::Reference(traversal) => (traversal.clone(), false),
            ExpressionKind::Index { source, .. } => (source.as_traversal()?, true),
            _ => return None,
        };
        let reference = Reference::parse(&traversal, analyzer.dialect()).ok()?;
        let (key, is_one) = match reference.rest(&traversal) {
            [] => (None, has_index),
            [Step::Index { key, .. }] if !has_index => (key.as_key(), true),
            _ => return None,
        };
        let Subject::Resource(resource) = reference.subject else { return None };
        let start = ResourceInstance { module: replaced.module.clone(), resource, key: Key::None };
        let changes = &analyzer.plan.changes;
        let watched = changes.iter().skip(changes.partition_point(|it| it.address < start));
        let updated = watched
            .take_while(|it| {
                (&it.address.module, &it.address.resource) == (&start.module, &start.resource)
            })
            .find(|it| {
                it.action == Action::Update && key.as_ref().is_none_or(|key| *key == it.address.key)
            })?;
        let (address, watched) = (replaced.to_string(), updated.address.to_string());
        // A block with several instances has no `id` of its own.
        let cure = (is_one || updated.address.key == Key::None).then_some(Cure::TriggerOnId);
        let text = message!("pitfall-trigger", address = address, watched = watched);
        Some(Pitfall::of(replaced, text, trigger.span, cure))
    };
    block.resource.lifecycle.replace_triggered_by.iter().filter_map(pitfall).collect()
}

pub fn draft(outcome: &Outcome, trigger: Span) -> Draft<'static> {
    let name = outcome.sources().snippet(trigger);
    Draft {
        edits: vec![TextEdit::new(Span { start: trigger.end, ..trigger }, ".id")],
        description: message!("pitfall-trigger-on-id", name = &name),
        notes: vec![message!("pitfall-trigger-if-meant", name = name)],
        // Another trigger may still fire. It then gets a cure of its own.
        sign: Sign::Fewer(|outcome| {
            let analyzer = Analyzer::new(outcome);
            let found = analyzer.pitfalls(outcome, &analyzer.instance_table(&Default::default()));
            found.iter().filter(|it| it.text.code == "pitfall-trigger").count()
        }),
    }
}
