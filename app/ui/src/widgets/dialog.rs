use leptos::html;
use leptos::prelude::*;
use planground_messages::message;

use crate::state::say;

/// A modal dialog. Its contents are built anew each time it opens.
#[component]
pub fn Dialog(open: RwSignal<bool>, title: String, children: ChildrenFn) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    let built = RwSignal::new(false);
    // The contents must be there before the dialog opens, for the browser to focus them.
    Effect::new(move || built.set(open.get()));
    Effect::new(move || {
        let (Some(dialog), built) = (element.get(), built.get()) else { return };
        if built {
            request_animation_frame(move || drop(dialog.show_modal()))
        } else {
            dialog.close()
        }
    });
    view! {
        <dialog node_ref=element aria-label=title.clone() on:close=move |_| open.set(false)>
            <h2>{title.clone()}</h2>
            {move || built.get().then(|| children())}
            <button
                class="close"
                aria-label=say(message!("ui-close"))
                on:click=move |_| open.set(false)
            />
        </dialog>
    }
}
