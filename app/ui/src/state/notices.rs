use leptos::prelude::*;
use planground_messages::Message;

/// What the user must be told, and that concerns no place in the project. Shown until dismissed.
#[derive(Clone, Copy)]
pub struct Notices(RwSignal<Vec<Message>>);

impl Notices {
    pub fn provide() {
        provide_context(Self(RwSignal::default()));
    }

    pub fn list(self) -> Vec<Message> {
        self.0.get()
    }

    pub fn add(self, notice: Message) {
        self.dismiss(&notice);
        self.0.write().push(notice);
    }

    pub fn clear(self) {
        self.0.write().clear();
    }

    pub fn dismiss(self, notice: &Message) {
        self.0.write().retain(|other| other.code != notice.code);
    }
}
