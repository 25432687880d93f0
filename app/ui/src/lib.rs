//! Planground's page. It knows the engine only through the protocol, so the engine ships once.
//!
//! All state lives in contexts (see [`state`]), so one document can hold several playgrounds.

mod embed;
mod lesson;
mod on_demand;
mod results;
mod shell;
mod source;
mod split_module;
mod state;
mod widgets;

use leptos::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlElement;

/// Runs the playground in `element`, as a page of its own: with links and saved drafts.
#[wasm_bindgen]
pub fn mount(element: HtmlElement, after_first_plan: js_sys::Function) {
    let page = move || {
        state::provide();
        state::Session::provide();
        state::Importer::provide();
        state::Offline::provide();
        let planner = expect_context::<state::Planner>();
        Effect::new(move |told: Option<bool>| {
            let tell = || after_first_plan.call0(&wasm_bindgen::JsValue::NULL).is_ok();
            told == Some(true) || (planner.latest.get().is_some() && tell())
        });
        view! { <shell::Shell /> }
    };
    leptos::mount::mount_to(element, page).forget();
}

/// Downloads the parts of the page that the first plan did without.
#[wasm_bindgen(js_name = preloadParts)]
pub fn preload_parts() {
    on_demand::fetch_ahead();
}
