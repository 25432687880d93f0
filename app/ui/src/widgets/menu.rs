use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{FocusEvent, KeyboardEvent, Node};

/// A button that drops a list of buttons, built anew each time. Pressing one closes the list,
/// unless it stops the click from bubbling.
#[component]
pub fn Menu(
    label: String,
    /// Drawn in place of the label.
    #[prop(optional)]
    icon: Option<&'static str>,
    children: ChildrenFn,
) -> impl IntoView {
    let open = RwSignal::new(false);
    let (menu, button) = (NodeRef::<html::Div>::new(), NodeRef::<html::Button>::new());
    let close = move || {
        open.set(false);
        let _ = button.get_untracked().map(|button| button.focus());
    };
    let close_on_escape = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            close();
        }
    };
    let close_on_leaving = move |event: FocusEvent| {
        let next = event.related_target().map(JsCast::unchecked_into::<Node>);
        if next.is_some() && menu.get_untracked().is_some_and(|menu| !menu.contains(next.as_ref()))
        {
            open.set(false);
        }
    };
    let items = move || {
        view! {
            <div class="menu-backdrop" on:click=move |_| close() />
            <div class="menu-items" on:click=move |_| close()>{children()}</div>
        }
    };
    view! {
        <div class="menu" node_ref=menu on:keydown=close_on_escape on:focusout=close_on_leaving>
            <button
                class=if icon.is_some() { "quiet icon" } else { "quiet drops" }
                node_ref=button
                aria-label=icon.map(|_| label.clone())
                aria-expanded=move || open.get().to_string()
                on:click=move |_| open.update(|open| *open = !*open)
            >
                {icon.map_or(label.clone(), str::to_owned)}
            </button>
            {move || open.get().then(&items)}
        </div>
    }
}
