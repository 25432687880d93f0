//! The frame of an embed: the panes, and one quiet line under them.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::link;

use super::{DialectSwitch, Logo, NoticeList};
use crate::lesson::LessonPanel;
use crate::results::ResultsPane;
use crate::source::SourcePane;
use crate::state::{Embedding, Notices, Words, Workspace, say};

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
    let notices = expect_context::<Notices>();
    let open = move |_| match link::write(&workspace.project().read_untracked()) {
        Ok(fragment) => {
            let address = embedding.home.get_value() + &fragment;
            let _ = window().open_with_url_and_target_and_features(&address, "_blank", "noopener");
        }
        Err(error) => notices.add(error.explain()),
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
        </div>
    }
}
