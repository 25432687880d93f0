use leptos::prelude::*;
use planground_messages::message;
use planground_model::files;

use crate::state::{Workspace, say};

/// Every file, in a project that has too many for a tab each.
#[component]
pub fn FileList() -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let paths = Memo::new(move |_| files::listed(&workspace.project().read().current));
    let option = move |path: String| {
        let own = path.clone();
        let selected = move || *workspace.file.read() == own;
        view! { <option value=path.clone() prop:selected=selected>{path.clone()}</option> }
    };
    view! {
        <span class="file-list drops" hidden=move || paths.read().is_empty()>
            <select
                aria-label=say(message!("ui-all-files"))
                title=say(message!("ui-all-files"))
                on:change=move |event| workspace.file.set(event_target_value(&event))
            >
                {move || paths.get().into_iter().map(option).collect_view()}
            </select>
        </span>
    }
}
