//! Planground's page. It knows the engine only through the protocol, so the engine ships once.
//!
//! All state lives in contexts (see [`state`]), so one document can hold several playgrounds.

mod results;
mod shell;
mod source;
mod state;
mod widgets;

use leptos::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlElement;

/// Runs the playground in `element`, as a page of its own: with links and saved drafts.
#[wasm_bindgen]
pub fn mount(element: HtmlElement) {
    let page = || {
        state::provide();
        state::Session::provide();
        state::Importer::provide();
        view! { <shell::Shell /> }
    };
    leptos::mount::mount_to(element, page).forget();
}
