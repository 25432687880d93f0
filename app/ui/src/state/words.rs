//! The page's language, and its catalogue, which arrives in two parts (`app/tools/catalogs.ts`).
//!
//! The first is enough for most first plans. The rest is fetched a moment later, or earlier for a
//! reply or a panel that needs it, which then waits.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planground_messages::{Catalog, Message, message};
use planground_model::language::Language;
use wasm_bindgen::prelude::*;

use super::{Notices, browser};

#[wasm_bindgen(raw_module = "planground:language")]
extern "C" {
    #[wasm_bindgen(js_name = wantedLanguages)]
    fn wanted_languages() -> Vec<String>;
    #[wasm_bindgen(js_name = rememberLanguage)]
    fn remember_language(code: &str);
    #[wasm_bindgen(js_name = announceLanguage)]
    fn announce_language(code: &str);
    #[wasm_bindgen(js_name = catalogUrl)]
    fn catalog_url(name: &str) -> String;
    #[wasm_bindgen(js_name = firstEnglishEntries)]
    fn first_english_entries() -> String;
}

/// How long after a first plan the rest is fetched unasked.
const REST_DELAY: Duration = Duration::from_secs(1);

/// The catalogue of the page's language.
#[derive(Clone, Copy)]
pub struct Words {
    catalog: StoredValue<Catalog, LocalStorage>,
    /// `None` until the first catalogue has arrived, so that no English flashes by.
    pub language: RwSignal<Option<Language>>,
    /// Whether the rest has arrived. `None` until a download has ended.
    pub has_rest: RwSignal<Option<bool>>,
    wanted: StoredValue<Language>,
    /// A view was built without an entry that it needs.
    lacks_entry: StoredValue<bool>,
    notices: Notices,
}

impl Words {
    pub fn provide() {
        let words = Self {
            catalog: StoredValue::new_local(first_english()),
            language: RwSignal::new(None),
            has_rest: RwSignal::new(None),
            wanted: StoredValue::default(),
            lacks_entry: StoredValue::default(),
            notices: expect_context(),
        };
        words.speak(Language::best_of(&wanted_languages()));
        provide_context(words);
    }

    /// As [`Self::speak`], for this and later visits.
    pub fn choose(self, language: Language) {
        remember_language(language.code());
        self.speak(language);
    }

    pub fn speak(self, language: Language) {
        self.wanted.set_value(language);
        let is_preloaded = language == Language::English && !first_english_entries().is_empty();
        if is_preloaded && !self.is_whole() {
            return self.adopt(language, "", None);
        }
        spawn_local(async move {
            let first = match is_preloaded {
                true => Some(String::new()),
                false => browser::fetch_text(&catalog_url(language.code())).await,
            };
            // What is on the page may be worded from the rest.
            let rest = if self.is_whole() { Some(rest_of(language).await) } else { None };
            match (first, rest) {
                _ if self.wanted.try_get_value() != Some(language) => {}
                (None, _) | (_, Some(None)) => self.fall_back(language),
                (Some(first), rest) => self.adopt(language, &first, rest.flatten()),
            }
        });
    }

    fn adopt(self, language: Language, first: &str, rest: Option<String>) {
        let catalog = first_english().translated(language.code(), first);
        self.catalog.set_value(catalog.with(rest.as_deref().unwrap_or_default()));
        self.has_rest.set(rest.map(|_| true));
        announce_language(language.code());
        self.language.set(Some(language));
    }

    fn fall_back(self, failed: Language) {
        match (self.language.get_untracked(), failed) {
            (Some(spoken), _) => self.wanted.set_value(spoken),
            (None, Language::English) => self.adopt(Language::English, "", None),
            (None, _) => self.speak(Language::English),
        }
        self.notices.add(message!("ui-language-download"));
    }

    fn is_whole(self) -> bool {
        self.has_rest.try_get_untracked() == Some(Some(true))
    }

    /// Answers whether the catalogue is now whole.
    pub async fn fetch_rest(self) -> bool {
        while let Some(language) = self.wanted.try_get_value().filter(|_| !self.is_whole()) {
            let rest = rest_of(language).await;
            if self.wanted.try_get_value() != Some(language) || self.is_whole() {
                continue;
            }
            let Some(rest) = rest else {
                self.has_rest.set(Some(false));
                return false;
            };
            self.catalog
                .update_value(|it| *it = std::mem::replace(it, Catalog::empty("en")).with(&rest));
            self.has_rest.set(Some(true));
        }
        self.is_whole()
    }

    pub fn fetch_rest_ahead(self) {
        if !self.is_whole() {
            spawn_local(async move { _ = self.fetch_rest().await });
        }
    }

    pub fn fetch_rest_soon(self) {
        if !self.is_whole() {
            set_timeout(move || self.fetch_rest_ahead(), REST_DELAY);
        }
    }

    /// The language that is spoken, or will be once its catalogue has arrived.
    pub fn wanted(self) -> Language {
        self.wanted.get_value()
    }

    pub fn with<T>(self, read: impl FnOnce(&Catalog) -> T) -> T {
        self.catalog.with_value(read)
    }
}

fn first_english() -> Catalog {
    Catalog::empty("en").with(&first_english_entries())
}

async fn rest_of(language: Language) -> Option<String> {
    browser::fetch_text(&catalog_url(&format!("{}-rest", language.code()))).await
}

/// Translates a message. Call it only in views and effects: event handlers have no context.
pub fn say(message: Message) -> String {
    let words = expect_context::<Words>();
    if words.has_rest.get_untracked().is_some() || words.with(|catalog| catalog.has(&message)) {
        return words.with(|catalog| catalog.format(&message));
    }
    // Nothing waited for the rest, so the page is built again once it is here.
    if !std::mem::replace(&mut *words.lacks_entry.write_value(), true) {
        spawn_local(async move {
            words.fetch_rest().await;
            words.lacks_entry.try_set_value(false);
            words.language.try_update(|_| ());
        });
    }
    "…".to_owned()
}
