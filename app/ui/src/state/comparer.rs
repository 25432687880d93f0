use std::sync::Arc;

use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planground_messages::Message;
use planground_model::comparison::Version;

use super::transfer;

pub type Slot = RwSignal<Option<Arc<Version>>>;

/// The versions that *Compare two versions* was given. They stay while the page does, in memory.
#[derive(Clone, Copy, Default)]
pub struct Comparer {
    pub open: RwSignal<bool>,
    pub base: Slot,
    pub head: Slot,
    /// Why the last folder or zip was not taken.
    pub refusal: RwSignal<Option<Message>>,
}

impl Comparer {
    pub fn pick(self, slot: Slot, is_folder: bool) {
        self.receive(slot, transfer::pick_files(is_folder, !is_folder));
    }

    /// The first drop is the base, and any later one the head.
    pub fn receive_drop(self, delivery: Promise) {
        let has_base = self.base.read_untracked().is_some();
        self.receive(if has_base { self.head } else { self.base }, delivery);
    }

    fn receive(self, slot: Slot, delivery: Promise) {
        spawn_local(async move {
            let Some(delivered) = transfer::receive(delivery).await.transpose() else { return };
            let version = delivered.and_then(|(files, unread)| Version::of(files, unread));
            // After a refusal, the earlier answer must not pass for one about the new files.
            self.refusal.set(version.as_ref().err().cloned());
            slot.set(version.ok().map(Arc::new));
        });
    }
}
