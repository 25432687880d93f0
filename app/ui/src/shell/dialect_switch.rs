use leptos::prelude::*;
use planground_messages::message;
use planground_protocol::Dialect;

use crate::state::{Workspace, say};

const DIALECTS: [(Dialect, &str); 2] =
    [(Dialect::Terraform, "Terraform"), (Dialect::OpenTofu, "OpenTofu")];

#[component]
pub fn DialectSwitch() -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let choose = move |event| {
        let chosen = event_target_value(&event);
        if let Some((dialect, _)) = DIALECTS.into_iter().find(|(_, name)| *name == chosen) {
            workspace.change(|project| project.dialect = dialect);
        }
    };
    let option = move |(dialect, name): (Dialect, &'static str)| {
        let selected = move || workspace.project().read().dialect == dialect;
        view! { <option prop:selected=selected>{name}</option> }
    };
    view! {
        <span class="select drops">
            <select aria-label=say(message!("ui-dialect")) on:change=choose>
                {DIALECTS.into_iter().map(option).collect_view()}
            </select>
        </span>
    }
}
