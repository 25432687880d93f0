//! What a plan takes on trust. It follows the body, which thus stays the real tool's.

use std::collections::HashMap;
use std::fmt::Display;

use super::{Document, Style};
use crate::plan::{Action, Plan};
use crate::provider::Basis;
use crate::value::Value;
use crate::{Message, message};

/// How many addresses a note names.
const LISTED: usize = 5;

/// Each note with one thing that it concerns.
pub(super) fn of(plan: &Plan) -> Vec<(Message, &dyn Display)> {
    let mut notes: Vec<(Message, &dyn Display)> = Vec::new();
    let is_assumed = |value: &Value| value.deep_marks().assumed();
    for unjudged in &plan.unjudged {
        notes.push((message!("printed-unjudged", why = unjudged.why.clone()), &unjudged.address));
    }
    let changes = plan.changes.iter().map(|change| (&change.basis, &change.address));
    for (basis, address) in changes.chain(plan.reads.iter().map(|it| (&it.basis, &it.address))) {
        if let Basis::Assumed(assumption) = basis {
            notes.push((assumption.clone(), address));
        }
    }
    for expansion in &plan.expansions {
        if expansion.value.as_ref().is_some_and(is_assumed) {
            notes.push((message!("printed-assumed-instances"), &expansion.block));
        }
    }
    for change in plan.changes.iter().filter(|change| change.is_noteworthy()) {
        if change.after.as_ref().is_some_and(is_assumed) {
            notes.push((message!("printed-assumed-values"), &change.address));
        }
    }
    for output in &plan.outputs {
        if (output.action != Action::NoOp && is_assumed(&output.after))
            || output.is_assumed_unchanged()
        {
            notes.push((message!("printed-assumed-outputs"), &output.name));
        }
    }
    notes
}

impl Document {
    /// Says each note once, in order of first mention, over the first few things that it concerns.
    pub fn notes(&mut self, notes: impl IntoIterator<Item = (Message, impl Display)>) {
        let (mut groups, mut positions) = (Vec::new(), HashMap::new());
        for (note, subject) in notes {
            let position = *positions.entry(note).or_insert_with_key(|note| {
                groups.push((note.clone(), Vec::new()));
                groups.len() - 1
            });
            groups[position].1.push(subject);
        }
        if !groups.is_empty() {
            self.paragraph(Style::Strong, message!("printed-notes"));
        }
        for (note, subjects) in groups {
            self.paragraph(Style::Plain, note);
            for subject in subjects.iter().take(LISTED) {
                self.plain("  ");
                self.format(Style::Assumed, format_args!("{subject}"));
                self.plain("\n");
            }
            if subjects.len() > LISTED {
                self.plain("  ");
                self.prose(Style::Muted, message!("printed-more", count = subjects.len() - LISTED));
                self.plain("\n");
            }
        }
    }
}
