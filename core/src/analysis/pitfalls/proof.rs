//! Tries cures by planning them.

use std::collections::HashMap;

use super::Cured;
use crate::analysis::TextEdit;
use crate::analysis::batch::has_new_error;
use crate::analysis::rewrite::{Remarks, Rewrite, Trial, stored_at};
use crate::diag::Diagnostic;
use crate::engine::Outcome;
use crate::{Message, message};

/// Edits that should cure a pitfall, and what to say if they do.
pub struct Draft<'a> {
    pub edits: Vec<TextEdit>,
    pub description: Message,
    /// What a plan cannot check.
    pub notes: Vec<Message>,
    pub sign: Sign<'a>,
}

/// What shows that a cure has worked.
pub enum Sign<'a> {
    /// This counts the troubles of its kind in a plan, and each cure must remove one.
    Fewer(fn(&Outcome) -> usize),
    Shown(Box<Comparison<'a>>),
}

/// Takes the whole plans, before and after.
type Comparison<'a> = dyn Fn(&Outcome, &Outcome) -> bool + 'a;

impl<'a> Sign<'a> {
    pub fn shown(is_cured: impl Fn(&Outcome, &Outcome) -> bool + 'a) -> Self {
        Self::Shown(Box::new(is_cured))
    }
}

/// The drafts are of one kind. The edited text may have no more errors, and destroy nothing more.
pub fn prove(drafts: Vec<Draft>, outcome: &Outcome) -> Cured {
    let before = Trial::run(outcome, &[], &[], &outcome.prior)?.outcome;
    let edits: Vec<_> = drafts.iter().flat_map(|draft| draft.edits.clone()).collect();
    let Trial { mut edits, outcome: after } = Trial::run(outcome, &edits, &[], &outcome.prior)?;
    let is_new = |error: &&Diagnostic| before.errors().all(|old| old.title != error.title);
    let extra = after.errors().nth(before.errors().count());
    if let Some(error) = after.errors().find(is_new).or(extra) {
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
    let is_cured = |(position, draft): (usize, &Draft)| match &draft.sign {
        Sign::Fewer(count) => position > 0 || count(&after) + drafts.len() <= count(&before),
        Sign::Shown(is_cured) => is_cured(&before, &after),
    };
    if !drafts.iter().enumerate().all(is_cured)
        || (drafts.len() > 1 && has_new_error(&before, &after))
    {
        return Err(message!("pitfall-uncured"));
    }
    let summary = after.plan.summary();
    let cured = |Draft { edits: bare_edits, description, notes, .. }| {
        let rewrite = Rewrite::of_edits(std::mem::take(&mut edits), description);
        (Rewrite { summary, ..rewrite }, Remarks { notes, bare_edits, ..Remarks::default() })
    };
    Ok(drafts.into_iter().map(cured).collect())
}

/// The text is not laid out in a way that the cure can edit.
pub fn unwritable() -> Message {
    message!("pitfall-unwritable")
}
