use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::embed::snippets::Snippets;
use web_sys::{FocusEvent, HtmlTextAreaElement};

use crate::state::say;

/// The two ways to put a permalink on another page.
#[component]
pub fn EmbedSnippets(link: String) -> impl IntoView {
    let Snippets { element, frame } = Snippets::new(&link);
    let select_all = |event: FocusEvent| event_target::<HtmlTextAreaElement>(&event).select();
    let field = |label: Message, html: String| {
        view! {
            <label>
                {say(label)}
                <textarea readonly rows="3" prop:value=html on:focus=select_all />
            </label>
        }
    };
    view! {
        <details class="embed-snippets">
            <summary>{say(message!("ui-embed-snippets"))}</summary>
            {field(message!("ui-embed-snippet-element"), element)}
            {field(message!("ui-embed-snippet-frame"), frame)}
        </details>
    }
}
