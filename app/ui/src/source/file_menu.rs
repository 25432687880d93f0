use leptos::prelude::*;
use planground_messages::message;
use planground_model::{files, timeline};

use super::assist::Assist;
use super::project_actions::ProjectActions;
use crate::on_demand::on_demand;
use crate::state::{Workspace, say};
use crate::widgets::{Dialog, Menu};

/// Whether each dialog that the menu leads to is open.
#[derive(Clone, Copy, Default)]
pub struct FileDialogs {
    renaming: RwSignal<bool>,
    choosing_root: RwSignal<bool>,
}

/// What can be done to the files, beside their tabs.
#[component]
pub fn FileMenu() -> impl IntoView {
    let assist = Assist::from_context();
    let (adding, dialogs) = (RwSignal::new(false), FileDialogs::default());
    let FileDialogs { renaming, choosing_root } = dialogs;
    view! {
        <button
            class="quiet icon"
            aria-label=say(message!("ui-file-new"))
            title=say(message!("ui-file-new"))
            on:click=move |_| adding.set(true)
        >
            "+"
        </button>
        <span class="spacer" />
        <button class="quiet" title="Shift+Alt+F" on:click=move |_| assist.format()>
            {say(message!("ui-format"))}
        </button>
        <Menu label=say(message!("ui-more")) icon="⋯">
            {on_demand(move |parts| (parts.file_actions)(dialogs))}
        </Menu>
        <Dialog open=choosing_root title=say(message!("ui-root"))>
            {on_demand(move |parts| (parts.root_form)(choosing_root))}
        </Dialog>
        <Dialog open=adding title=say(message!("ui-file-new"))>
            {on_demand(move |parts| (parts.new_file)(adding))}
        </Dialog>
        <Dialog open=renaming title=say(message!("ui-file-rename"))>
            {on_demand(move |parts| (parts.rename_file)(renaming))}
        </Dialog>
    }
}

pub fn file_actions(FileDialogs { renaming, choosing_root }: FileDialogs) -> AnyView {
    let workspace = expect_context::<Workspace>();
    let delete = move |_| {
        let path = workspace.file.get_untracked();
        workspace.change_undoably(message!("ui-file-deleted", path = &path), |project| {
            files::delete(&mut project.current, &path);
        });
    };
    let forget = move |_| {
        workspace.change_undoably(message!("ui-state-forgotten"), timeline::forget);
    };
    let is_only_file = move || workspace.project().read().current.files.len() == 1;
    let has_no_state = move || {
        let project = workspace.project().read();
        project.applied.is_empty() && project.imported_state.is_none()
    };
    view! {
        <button on:click=move |_| renaming.set(true)>{say(message!("ui-file-rename"))}</button>
        <button disabled=is_only_file on:click=delete>{say(message!("ui-file-delete"))}</button>
        <button disabled=has_no_state on:click=forget>{say(message!("ui-state-forget"))}</button>
        <ProjectActions choosing_root />
    }
    .into_any()
}
