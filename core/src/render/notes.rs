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

#[derive(Default)]
struct Notes<'a> {
    /// Each note with what it concerns, in order of first mention.
    entries: Vec<(Message, Vec<&'a dyn Display>)>,
    positions: HashMap<Message, usize>,
}

impl<'a> Notes<'a> {
    fn add(&mut self, note: &Message, subject: &'a dyn Display) {
        let position = self.positions.get(note).copied().unwrap_or(self.entries.len());
        if position == self.entries.len() {
            self.positions.insert(note.clone(), position);
            self.entries.push((note.clone(), Vec::new()));
        }
        self.entries[position].1.push(subject);
    }

    fn of(plan: &'a Plan) -> Self {
        let mut notes = Self::default();
        let is_assumed = |value: &Value| value.deep_marks().assumed();
        for unjudged in &plan.unjudged {
            notes.add(&message!("printed-unjudged", why = unjudged.why.clone()), &unjudged.address);
        }
        let changes = plan.changes.iter().map(|change| (&change.basis, &change.address));
        for (basis, address) in
            changes.chain(plan.reads.iter().map(|read| (&read.basis, &read.address)))
        {
            if let Basis::Assumed(assumption) = basis {
                notes.add(assumption, address);
            }
        }
        for expansion in &plan.expansions {
            if expansion.value.as_ref().is_some_and(is_assumed) {
                notes.add(&message!("printed-assumed-instances"), &expansion.block);
            }
        }
        for change in plan.changes.iter().filter(|change| change.is_noteworthy()) {
            if change.after.as_ref().is_some_and(is_assumed) {
                notes.add(&message!("printed-assumed-values"), &change.address);
            }
        }
        for output in plan.outputs.iter().filter(|output| output.action != Action::NoOp) {
            if is_assumed(&output.after) {
                notes.add(&message!("printed-assumed-outputs"), &output.name);
            }
        }
        notes
    }
}

impl Document {
    pub(super) fn notes(&mut self, plan: &Plan) {
        let notes = Notes::of(plan).entries;
        if !notes.is_empty() {
            self.paragraph(Style::Strong, message!("printed-notes"));
        }
        for (note, subjects) in notes {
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
