use leptos::html;
use leptos::prelude::*;
use planground_messages::message;

use crate::on_demand;
use crate::state::{Words, say};

/// A modal dialog. Its contents are built anew each time it opens.
#[component]
pub fn Dialog(open: RwSignal<bool>, title: String, children: ChildrenFn) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    let has_words = expect_context::<Words>().has_rest;
    let is_ready = move || on_demand::PANELS.has_settled() && has_words.get().is_some();
    Effect::new(move || match (element.get(), open.get() && is_ready()) {
        // The contents must be there before the dialog opens, for the browser to focus them.
        (Some(dialog), true) => request_animation_frame(move || drop(dialog.show_modal())),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    view! {
        <dialog node_ref=element aria-label=title.clone() on:close=move |_| open.set(false)>
            <h2>{title.clone()}</h2>
            {move || open.get().then(&*children)}
            <button
                class="close"
                aria-label=say(message!("ui-close"))
                on:click=move |_| open.set(false)
            />
        </dialog>
    }
}
