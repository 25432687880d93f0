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
pub use file_menu::{FileDialogs, file_actions};
pub use file_name::{new_file, rename_file};
use file_tabs::FileTabs;
pub use inspector::Inspector;
use leptos::prelude::*;
use planground_messages::message;
pub use project_actions::root_form;
use undo_offer::UndoOffer;

use crate::on_demand::CONTROLS;
use crate::state::{Focus, say};

#[component]
pub fn SourcePane() -> impl IntoView {
    let cursor = expect_context::<Focus>().cursor;
    view! {
        <section class="pane source" aria-label=say(message!("ui-source"))>
            <div class="bar">
                <FileTabs />
                <FileList />
                <FileMenu />
            </div>
            <EditorView />
            <div class="floating">
                {CONTROLS.view_if(move || cursor.read().is_some(), |views| views.inspector)}
                <UndoOffer />
            </div>
        </section>
    }
}
