use leptos::prelude::*;
use planground_messages::message;
use planground_model::files;
use planground_protocol::{Diagnostic, Severity};

use crate::state::{Planner, Workspace, say};
use crate::widgets::Tabs;

#[component]
pub fn FileTabs() -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let paths = Memo::new(move |_| {
        files::tabs(&workspace.project().read().current, &workspace.file.read())
    });
    view! {
        <Tabs label=say(message!("ui-files"))>
            <For each=move || paths.get() key=String::clone let:path><FileTab path /></For>
        </Tabs>
    }
}

#[component]
fn FileTab(path: String) -> impl IntoView {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let element = NodeRef::<leptos::html::Button>::new();
    let own = StoredValue::new(path.clone());
    let selected = Memo::new(move |_| *workspace.file.read() == *own.read_value());
    let has_errors = move || {
        let is_own_error = |problem: &Diagnostic| {
            problem.severity == Severity::Error
                && problem.span.as_ref().is_some_and(|span| span.file == *own.read_value())
        };
        planner.latest.read().iter().flat_map(|report| &report.diagnostics).any(is_own_error)
    };
    let note = move || {
        let is_unread = planner.shown.read().unread_var_files.contains(&own.read_value());
        is_unread.then(|| say(message!("ui-file-unread")))
    };
    Effect::new(move || {
        if let (true, Some(tab)) = (selected.get(), element.get())
            && let Some(row) = tab.parent_element()
        {
            row.set_scroll_left(tab.offset_left() - (row.client_width() - tab.offset_width()) / 2);
        }
    });
    view! {
        <button
            role="tab"
            node_ref=element
            class:has-errors=has_errors
            data-note=note
            aria-selected=move || selected.get().to_string()
            tabindex=move || if selected.get() { "0" } else { "-1" }
            on:click=move |_| workspace.file.set(own.get_value())
        >
            {path}
        </button>
    }
}
