//! When the open project is saved, and how the address follows its draft.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use planground_messages::message;
use planground_model::drafts::{Bookmark, Refused, Saved, Slot};

use super::saver::{self, Saver};
use super::{DRAFT_FRAGMENT, Session};
use crate::state::browser;

const BETWEEN_SAVES_MS: u32 = 200;

impl Session {
    /// Saves what is open, before something else takes its place.
    pub(super) fn leave(self) {
        self.is_leaving.set_value(true);
        *self.openings.write_value() += 1;
        self.save_changes();
    }

    pub(super) fn save_to(self, slot: Slot) {
        self.saver().slot.borrow_mut().is_main = false;
        let on_saved = move |saver: &Rc<Saver>, saved| self.after_saving(saver, saved);
        self.saver.set_value(Saver::new(slot, Box::new(on_saved)));
        self.saved_revision.set_value(self.workspace.revision());
        self.has_just_saved.set_value(false);
        self.is_leaving.set_value(false);
    }

    /// A value may come in a link, or be typed before its variable is made sensitive. A lesson's own
    /// values are no secrets, and must stay in its progress.
    pub(super) fn note_secrets(self) {
        let Some(report) = self.planner.latest.get_untracked() else { return };
        let is_news = !self.lessons.is_open() && self.workspace.note_secrets(&report.inputs);
        if is_news && self.saver().has_saved() {
            self.save();
        }
    }

    /// The first edit is saved at once, so that the address names its draft before any reload.
    pub(super) fn save_soon(self) {
        if !self.has_just_saved.get_value() && self.save_changes() {
            self.has_just_saved.set_value(true);
            let resume = move || {
                self.has_just_saved.set_value(false);
                self.save_soon();
            };
            Timeout::new(BETWEEN_SAVES_MS, resume).forget();
        }
    }

    /// Whether there were any.
    pub(super) fn save_changes(self) -> bool {
        let has_changes = self.saved_revision.get_value() != self.workspace.revision();
        if has_changes {
            self.saved_revision.set_value(self.workspace.revision());
            self.saver().slot.borrow_mut().edited = true;
            self.save();
        }
        has_changes
    }

    pub(super) fn save(self) {
        if self.saver().slot.borrow().edited {
            saver::ask_for_persistence();
        }
        if !self.lessons.is_open() {
            self.saver().save(self.workspace.project().get_untracked());
        }
    }

    fn after_saving(self, saver: &Rc<Saver>, saved: Result<Saved, Refused>) {
        let Ok(saved) = saved else {
            // Once it is dismissed, it does not come back at every keystroke.
            if !saver.has_failed.get() {
                self.notices.add(message!("ui-save-failed"));
            }
            return;
        };
        self.notices.dismiss(&message!("ui-save-failed"));
        if saved == Saved::AsCopy {
            self.notices.add(message!("ui-saved-as-copy"));
        }
        if Rc::ptr_eq(saver, &self.saver()) && !self.is_leaving.get_value() {
            let slot = saver.slot.borrow();
            let named = slot.id.as_ref().filter(|_| !slot.is_main);
            let fragment = named.map(|id| format!("{DRAFT_FRAGMENT}{id}"));
            browser::set_fragment(&fragment.unwrap_or_default());
            self.set_bookmark();
        }
    }

    pub(super) fn set_bookmark(self) {
        let (saver, project) = (self.saver(), self.workspace.project().read_untracked());
        browser::set_bookmark(Bookmark::write(&saver.slot.borrow(), &project));
    }
}
