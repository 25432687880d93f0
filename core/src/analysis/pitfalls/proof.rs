//! Tries a cure by planning it.

use std::collections::HashMap;

use super::Cured;
use crate::analysis::TextEdit;
use crate::analysis::rewrite::{Remarks, Rewrite, Trial, stored_at};
use crate::diag::Diagnostic;
use crate::engine::Outcome;
use crate::{Message, message};

/// Edits that should cure a pitfall, and what to say if they do.
pub struct Draft {
    pub edits: Vec<TextEdit>,
    pub description: Message,
    /// What a plan cannot check.
    pub notes: Vec<Message>,
}

impl Draft {
    /// The edited text may have no more errors and destroy nothing more. `is_cured` then compares
    /// the whole plans, before and after.
    pub fn prove(self, outcome: &Outcome, is_cured: &dyn Fn(&Outcome, &Outcome) -> bool) -> Cured {
        let before = Trial::run(outcome, &[], &[], &outcome.prior)?.outcome;
        let Trial { edits, outcome: after } =
            Trial::run(outcome, &self.edits, &[], &outcome.prior)?;
        let is_new = |error: &&Diagnostic| errors(&before).all(|old| old.title != error.title);
        let extra = errors(&after).nth(errors(&before).count());
        if let Some(error) = errors(&after).find(is_new).or(extra) {
            return Err(message!("rewrite-would-fail", title = &*error.title));
        }
        let current = |outcome: &'_ Outcome| -> HashMap<_, _> {
            let changes = outcome.plan.changes.iter().filter(|it| it.deposed.is_none());
            changes.map(|it| (stored_at(it).clone(), it.action)).collect()
        };
        let was = current(&before);
        let harmed = current(&after).into_iter().filter(|(address, action)| {
            action.destroys() && was.get(address).is_some_and(|was| !was.destroys())
        });
        if let Some(address) = harmed.map(|(address, _)| address).min() {
            return Err(message!("harm-destroy", address = address.to_string()));
        }
        if !is_cured(&before, &after) {
            return Err(message!("pitfall-uncured"));
        }
        let Self { edits: bare_edits, description, notes } = self;
        let rewrite =
            Rewrite { edits, moves: Vec::new(), description, summary: after.plan.summary() };
        Ok((rewrite, Remarks { notes, bare_edits, ..Remarks::default() }))
    }
}

pub fn errors(outcome: &Outcome) -> impl Iterator<Item = &Diagnostic> {
    outcome.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
}

/// The text is not laid out in a way that the cure can edit.
pub fn unwritable() -> Message {
    message!("pitfall-unwritable")
}
