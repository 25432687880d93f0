use leptos::prelude::*;
use planground_messages::message;
use planground_model::language::Language;

use crate::state::{Words, say};

/// With two languages, one press is enough: the button offers the other.
#[component]
pub fn LanguageSwitch() -> impl IntoView {
    let words = expect_context::<Words>();
    let current = words.language.get_untracked().unwrap_or_default();
    let others = Language::ALL.into_iter().filter(|language| *language != current);
    let button = |language: Language| {
        let code = language.code().to_uppercase();
        view! {
            <button
                class="quiet"
                lang=language.code()
                aria-label=format!("{code}: {}", language.name())
                title=say(message!("ui-language"))
                on:click=move |_| words.choose(language)
            >
                {code.clone()}
            </button>
        }
    };
    others.map(button).collect_view()
}
