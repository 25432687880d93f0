use leptos::prelude::*;
use planground_messages::{Catalog, Message, message};
use planground_model::language::Language;
use planground_model::words;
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
    fn catalog_url(code: &str) -> String;
}

/// The catalogue of the page's language.
#[derive(Clone, Copy)]
pub struct Words {
    catalog: StoredValue<Catalog, LocalStorage>,
    /// `None` until the first catalogue has arrived, so that no English flashes by.
    pub language: RwSignal<Option<Language>>,
    wanted: StoredValue<Language>,
    notices: Notices,
}

impl Words {
    pub fn provide() {
        let words = Self {
            catalog: StoredValue::new_local(words::english()),
            language: RwSignal::new(None),
            wanted: StoredValue::default(),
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
        if language == Language::English {
            return self.adopt(language, "");
        }
        leptos::task::spawn_local(async move {
            match browser::fetch_text(&catalog_url(language.code())).await {
                _ if self.wanted.try_get_value() != Some(language) => {}
                Some(entries) => self.adopt(language, &entries),
                None => {
                    self.adopt(Language::English, "");
                    self.notices.add(message!("ui-language-download"));
                }
            }
        });
    }

    fn adopt(self, language: Language, entries: &str) {
        self.catalog.set_value(words::english().translated(language.code(), entries));
        announce_language(language.code());
        self.language.set(Some(language));
    }

    /// The language that is spoken, or will be once its catalogue has arrived.
    pub fn wanted(self) -> Language {
        self.wanted.get_value()
    }

    pub fn with<T>(self, read: impl FnOnce(&Catalog) -> T) -> T {
        self.catalog.with_value(read)
    }
}

/// Translates a message. Call it only in views and effects: event handlers have no context.
pub fn say(message: Message) -> String {
    expect_context::<Words>().with(|catalog| catalog.format(&message))
}
