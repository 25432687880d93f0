//! The left pane: the project's files.

mod assist;
mod editor;
mod file_list;
mod file_menu;
mod file_name;
mod file_tabs;
mod host;
mod inspector;
mod project_actions;
mod undo_offer;

use editor::EditorView;
use file_list::FileList;
use file_menu::FileMenu;
use file_tabs::FileTabs;
use inspector::Inspector;
use leptos::prelude::*;
use planground_messages::message;
use undo_offer::UndoOffer;

use crate::state::say;

#[component]
pub fn SourcePane() -> impl IntoView {
    view! {
        <section class="pane source" aria-label=say(message!("ui-source"))>
            <div class="bar">
                <FileTabs />
                <FileList />
                <FileMenu />
            </div>
            <EditorView />
            <Inspector />
            <UndoOffer />
        </section>
    }
}
