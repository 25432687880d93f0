use leptos::prelude::*;
use planground_messages::message;

use crate::state::{Workspace, say};

#[component]
pub fn UndoOffer() -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let offer = move || {
        let label = workspace.undo.read().as_ref()?.label.clone();
        Some(view! {
            <div class="undo">
                <span>{say(label)}</span>
                <button on:click=move |_| workspace.take_back()>{say(message!("ui-undo"))}</button>
                <button
                    class="close"
                    aria-label=say(message!("ui-close"))
                    on:click=move |_| workspace.undo.set(None)
                />
            </div>
        })
    };
    view! { <div role="status">{offer}</div> }
}
