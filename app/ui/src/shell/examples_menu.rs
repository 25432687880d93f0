use leptos::prelude::*;
use planground_messages::message;
use planground_model::drafts::Listing;
use planground_model::examples::Example;
use wasm_bindgen::JsValue;
use web_sys::MouseEvent;

use super::course_menu::CourseEntries;
use crate::state::{Session, say};

/// The entries of the Examples menu.
pub fn examples() -> AnyView {
    let session = expect_context::<Session>();
    let item = move |example: Example| {
        let title = say(example.title.clone());
        view! { <button on:click=move |_| session.open_example(&example)>{title}</button> }
    };
    view! {
        {Example::all().into_iter().map(item).collect_view()}
        <CourseEntries />
        <SavedDrafts />
    }
    .into_any()
}

#[component]
fn SavedDrafts() -> impl IntoView {
    let drafts = expect_context::<Session>().other_drafts();
    let heading = (!drafts.is_empty()).then(|| view! { <h2>{say(message!("ui-drafts"))}</h2> });
    (heading, drafts.into_iter().map(|draft| view! { <SavedDraft draft /> }).collect_view())
}

#[component]
fn SavedDraft(draft: Listing) -> impl IntoView {
    let session = expect_context::<Session>();
    let Listing { id, saved, title } = draft;
    let id = StoredValue::new(id);
    let (armed, deleted) = (RwSignal::new(false), RwSignal::new(false));
    // Deleting cannot be undone, so it takes a second press.
    let delete = move |event: MouseEvent| {
        event.stop_propagation();
        if armed.get_untracked() {
            session.delete_draft(id.get_value());
            deleted.set(true);
        }
        armed.set(true);
    };
    let label = say(message!("ui-draft-delete", title = &title));
    view! {
        <div class="draft" hidden=deleted>
            <button on:click=move |_| session.resume(&id.get_value())>
                {title}
                <small>{local_time(saved)}</small>
            </button>
            <button
                class=move || if armed.get() { "destroy" } else { "close" }
                aria-label=move || (!armed.get()).then(|| label.clone())
                on:click=delete
            >
                {move || armed.get().then(|| say(message!("ui-draft-delete-confirm")))}
            </button>
        </div>
    }
}

fn local_time(seconds: i64) -> String {
    let time = js_sys::Date::new(&JsValue::from_f64(seconds as f64 * 1000.0));
    time.to_locale_string("default", &JsValue::UNDEFINED).into()
}
