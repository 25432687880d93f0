use leptos::prelude::*;
use planground_messages::{Catalog, Message};
use planground_model::words;

/// The catalogue of the page's language.
#[derive(Clone, Copy)]
pub struct Words(StoredValue<Catalog, LocalStorage>);

impl Words {
    pub fn provide() {
        provide_context(Self(StoredValue::new_local(words::english())));
    }

    pub fn with<T>(self, read: impl FnOnce(&Catalog) -> T) -> T {
        self.0.with_value(read)
    }
}

/// Puts a message into words. For views and effects; other callbacks have no context.
pub fn say(message: Message) -> String {
    expect_context::<Words>().with(|catalog| catalog.format(&message))
}
