use leptos::prelude::*;
use planground_messages::{Message, message};
use wasm_bindgen_futures::JsFuture;
use web_sys::{FocusEvent, HtmlInputElement};

use crate::state::{Session, say};
use crate::widgets::Dialog;

#[component]
pub fn Share() -> impl IntoView {
    let session = expect_context::<Session>();
    let open = RwSignal::new(false);
    view! {
        <button on:click=move |_| open.set(true)>{say(message!("ui-share"))}</button>
        <Dialog open title=say(message!("ui-share-title"))>
            {move || match session.link() {
                Ok(link) => view! { <CopyLink link /> }.into_any(),
                Err(reason) => view! { <p role="alert">{say(reason)}</p> }.into_any(),
            }}
        </Dialog>
    }
}

#[component]
fn CopyLink(link: String) -> impl IntoView {
    let outcome = RwSignal::<Option<Message>>::new(None);
    let text = StoredValue::new(link.clone());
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
        <p>{say(message!("ui-share-explanation"))}</p>
        <div class="field-row">
            <input
                readonly
                aria-label=say(message!("ui-share-link"))
                value=link
                on:focus=select_all
            />
            <button class="primary" on:click=copy>{say(message!("ui-share-copy"))}</button>
        </div>
        <p class="outcome" role="status">{move || outcome.get().map(say)}</p>
    }
}

async fn copy_to_clipboard(text: &str) -> bool {
    // Pages served over plain HTTP have no clipboard.
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}
