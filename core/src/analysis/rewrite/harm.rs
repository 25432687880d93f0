//! Judges a rewrite from the side of a deployment that it was not made for.
//!
//! `prod/` may call the module that was rewritten for `dev/`, and gets no `moved` blocks. Or
//! `prod.tfvars` gives the same root another list, for which the `moved` blocks are wrong.

use std::collections::HashMap;

use super::proof::stored_at;
use crate::addr::{Key, ModuleInstance, ModuleStep, ResourceInstance, Target};
use crate::analysis::instance_table::AppliedElements;
use crate::analysis::pitfalls::foreign_import;
use crate::analysis::{Analyzer, keyless};
use crate::diag::Diagnostic;
use crate::engine::Outcome;
use crate::plan::{Action, ResourceChange};
use crate::{Message, message};

/// What a rewrite would do to a deployment, or why that cannot be told. `None` if it is safe.
///
/// `before` and `after` plan the deployment's files against the same state.
pub fn harm(
    before: &Outcome,
    after: &Outcome,
    applied: &AppliedElements,
    has_moves: bool,
) -> Option<Message> {
    if let Some(error) = before.errors().next().filter(|_| has_moves) {
        return Some(message!(
            "harm-unplanned",
            title = &*error.title,
            reason = error.detail.clone()
        ));
    }
    if after.errors().count() > before.errors().count() {
        let is_new = |error: &&Diagnostic| before.errors().all(|old| old.title != error.title);
        let error = after.errors().find(is_new).or(after.errors().next())?;
        return Some(message!("rewrite-would-fail", title = &*error.title));
    }
    unexpanded(before, after)
        .or_else(|| harmed_object(before, after, applied, has_moves))
        .or_else(|| foreign_import(&before.plan, &after.plan))
}

fn harmed_object(
    before: &Outcome,
    after: &Outcome,
    applied: &AppliedElements,
    has_moves: bool,
) -> Option<Message> {
    let table = Analyzer::new(before).instance_table(applied);
    let current = |change: &&ResourceChange| change.deposed.is_none();
    let planned: HashMap<_, _> =
        before.plan.changes.iter().filter(current).map(|it| (stored_at(it), it)).collect();
    after.plan.changes.iter().filter(current).find_map(|change| {
        let earlier = planned.get(stored_at(change));
        let was = earlier.map_or(Action::NoOp, |it| it.action);
        let row = earlier.and_then(|it| table.find(&Target::Resource(it.address.clone())));
        let is_shifted = row.is_some_and(|row| table.is_shifted(row));
        let is_removed = row.is_some_and(|row| table[row].went_to.is_none());
        let is_moved = earlier.is_some_and(|it| it.address != change.address);
        let address = || stored_at(change).to_string();
        match change.action {
            Action::Delete if is_removed => None,
            action if action.destroys() && (!was.destroys() || is_moved) => {
                Some(message!("harm-destroy", address = address()))
            }
            // A hint's fix is meant to change values. A move is not.
            Action::Update if has_moves && (was != Action::Update || (is_moved && is_shifted)) => {
                Some(message!("harm-change", address = address()))
            }
            _ => None,
        }
    })
}

/// Why a plan says nothing about a block whose `count` or `for_each` was rewritten: its keys, or
/// those of a module around it, wait for a value that Planground does not have.
pub(super) fn unexpanded(before: &Outcome, after: &Outcome) -> Option<Message> {
    let mut waiting = (after.plan.expansions.iter())
        .filter(|it| {
            it.keys.is_none()
                || it.is_partial()
                || it.value.as_ref().is_some_and(|it| it.marks().assumed())
        })
        .peekable();
    waiting.peek()?;
    let rewritten = rewritten_blocks(&Analyzer::new(before), &Analyzer::new(after));
    let found = waiting.find(|expansion| {
        let outer = keyless(&expansion.block);
        rewritten.iter().any(|block| match &outer {
            Target::Module(call) => block.module().steps().starts_with(call.steps()),
            Target::Resource(_) => outer == *block,
        })
    })?;
    Some(message!("harm-unexpanded", block = found.block.to_string()))
}

/// The blocks whose `count` or `for_each` is written differently. Their addresses have no keys.
fn rewritten_blocks(before: &Analyzer, after: &Analyzer) -> Vec<Target> {
    let written = |analyzer: &Analyzer, block: &Target| {
        Some(analyzer.sources().snippet(analyzer.block(block)?.repetition.expr()?.span))
    };
    let mut blocks = Vec::new();
    for node in &after.config().nodes {
        let step = |name| ModuleStep { name, key: Key::None };
        let module: ModuleInstance = node.calls.iter().cloned().map(step).collect();
        blocks.extend(node.module.resources.keys().cloned().map(|resource| {
            Target::Resource(ResourceInstance { module: module.clone(), resource, key: Key::None })
        }));
        blocks.extend(node.parent.map(|_| Target::Module(module)));
    }
    blocks.retain(|block| written(before, block) != written(after, block));
    blocks
}
