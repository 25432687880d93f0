use leptos::prelude::*;
use planground_messages::{Message, message};
use wasm_bindgen_futures::JsFuture;
use web_sys::{FocusEvent, HtmlInputElement};

use crate::state::say;

#[component]
pub fn CopyLink(link: String) -> impl IntoView {
    let outcome = RwSignal::<Option<Message>>::new(None);
    let text = StoredValue::new(link.clone());
    let length = say(message!("ui-share-length", count = link.len()));
    let copy = move |_| {
        leptos::task::spawn_local(async move {
            let copied = copy_to_clipboard(&text.get_value()).await;
            outcome.try_set(Some(if copied {
                message!("ui-copied")
            } else {
                message!("ui-copy-failed")
            }));
        });
    };
    let select_all = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    view! {
        <div class="field-row">
            <input
                readonly
                aria-label=say(message!("ui-share-link"))
                value=link
                on:focus=select_all
            />
            <button class="primary" on:click=copy>{say(message!("ui-share-copy"))}</button>
        </div>
        <p class="remark link-facts">
            <span>{length}</span>
            <span role="status">{move || outcome.get().map(say)}</span>
        </p>
    }
}

async fn copy_to_clipboard(text: &str) -> bool {
    // Pages served over plain HTTP have no clipboard.
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}
