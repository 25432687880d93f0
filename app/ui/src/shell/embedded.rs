//! The frame of an embed: the panes, and one quiet line under them.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::link;
use wasm_bindgen::JsValue;

use super::{DialectSwitch, Logo, NoticeList};
use crate::lesson::LessonPanel;
use crate::results::ResultsPane;
use crate::source::SourcePane;
use crate::state::{Embedding, Lessons, Notices, Words, Workspace, say};

#[component]
pub fn EmbeddedShell() -> impl IntoView {
    let (words, workspace) = (expect_context::<Words>(), expect_context::<Workspace>());
    let has_files = Memo::new(move |_| !workspace.project().read().current.files.is_empty());
    move || {
        let language = words.language.get()?;
        Some(view! {
            <div class="embedded" class:read-only=workspace.read_only.get_value() lang=language.code()>
                <NoticeList />
                <Show when=move || has_files.get()><Panes /><Foot /></Show>
            </div>
        })
    }
}

#[component]
fn Panes() -> impl IntoView {
    let has_editor = expect_context::<Embedding>().panels.read_value().contains(&"editor");
    view! {
        <div class="panes">
            <LessonPanel />
            {has_editor.then(|| view! { <SourcePane /> })}
            <ResultsPane />
        </div>
    }
}

#[component]
fn Foot() -> impl IntoView {
    let (embedding, workspace) = (expect_context::<Embedding>(), expect_context::<Workspace>());
    let (notices, lessons) = (expect_context::<Notices>(), expect_context::<Lessons>());
    let words = expect_context::<Words>();
    let address = move || {
        let home = embedding.home.get_value();
        Ok(match lessons.link(&home) {
            Some(fragment) => format!("{home}?lang={}{fragment}", words.wanted().code()),
            None => home + &link::write(&workspace.project().read_untracked())?,
        })
    };
    // A sandboxed frame may not open tabs, and only without `noopener` does the browser say so.
    let blocked = RwSignal::new(None);
    let open = move |_| match address().map_err(link::LinkError::explain) {
        Ok(address) => match window().open_with_url_and_target(&address, "_blank") {
            Ok(Some(tab)) => drop(tab.set_opener(&JsValue::NULL)),
            _ => blocked.set(Some(address)),
        },
        Err(reason) => notices.add(reason),
    };
    let to_copy = |address: String| {
        view! {
            <label class="blocked">
                {say(message!("ui-embed-open-blocked"))}
                <input readonly prop:value=address on:focus:target=|event| event.target().select() />
            </label>
        }
    };
    let is_unchanged = move || workspace.read_only.get_value() || !embedding.is_changed();
    view! {
        <div class="foot">
            <DialectSwitch />
            <button class="quiet" hidden=is_unchanged on:click=move |_| embedding.reset()>
                {say(message!("ui-embed-reset"))}
            </button>
            <span class="spacer" />
            <button class="quiet home" on:click=open>
                <Logo />
                <span>{say(message!("ui-embed-open"))}</span>
            </button>
            {move || blocked.get().map(to_copy)}
        </div>
    }
}
