use leptos::ev::Custom;
use leptos::prelude::*;
use planground_messages::message;

use super::Notices;

/// Whether the site is stored for use without a network, as `js/offline.ts` reports it.
#[derive(Clone, Copy)]
pub struct Offline {
    pub is_stored: RwSignal<bool>,
}

impl Offline {
    pub fn provide() {
        let (is_stored, notices) = (RwSignal::new(false), expect_context::<Notices>());
        provide_context(Self { is_stored });
        window_event_listener(Custom::<web_sys::Event>::new("planground:stored"), move |_| {
            is_stored.set(true);
            notices.dismiss(&message!("ui-offline-failed"));
        });
        window_event_listener(Custom::<web_sys::Event>::new("planground:not-stored"), move |_| {
            notices.add(message!("ui-offline-failed"));
        });
    }
}
