use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

/// A row of buttons with `role="tab"`, between which the arrow keys move.
#[component]
pub fn Tabs(label: String, children: Children) -> impl IntoView {
    let step = |event: KeyboardEvent| {
        let tab = event_target::<Element>(&event);
        let next = match event.key().as_str() {
            "ArrowLeft" => tab.previous_element_sibling(),
            "ArrowRight" => tab.next_element_sibling(),
            _ => None,
        };
        if let Some(next) = next.map(JsCast::unchecked_into::<HtmlElement>) {
            let _ = next.focus();
            next.click();
        }
    };
    view! { <div class="tabs" role="tablist" aria-label=label on:keydown=step>{children()}</div> }
}
