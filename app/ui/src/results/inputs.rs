use leptos::prelude::*;
use planground_messages::message;
use planground_model::left_out;
use planground_protocol::Input;

use crate::state::{Planner, Workspace, say};

/// The form for variables that the files give no value.
#[component]
pub fn Inputs() -> impl IntoView {
    let planner = expect_context::<Planner>();
    let inputs = Memo::new(move |_| planner.shown.read().inputs.clone());
    let names = move || inputs.read().iter().map(|input| input.name.clone()).collect::<Vec<_>>();
    view! {
        <section class="card inputs">
            <header>
                <h2>{say(message!("ui-inputs"))}</h2>
                <span class="remark">{say(message!("ui-inputs-explanation"))}</span>
            </header>
            <For each=names key=String::clone let:name><Field name inputs /></For>
        </section>
    }
}

#[component]
fn Field(name: String, inputs: Memo<Vec<Input>>) -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let own = StoredValue::new(name.clone());
    let input = move || inputs.read().iter().find(|input| input.name == *own.read_value()).cloned();
    let value = move || {
        let project = workspace.project().read();
        project.current.variables.get(&*own.read_value()).cloned().unwrap_or_default()
    };
    let set = move |event| {
        if let Some(input) = untrack(input) {
            workspace.change(|it| left_out::type_value(it, &input, event_target_value(&event)));
        }
    };
    view! {
        <label>
            <code>{name}</code>
            <input
                type=move || if input().is_some_and(|input| input.sensitive) { "password" } else { "text" }
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                placeholder=move || input().map(|input| input.ty)
                prop:value=value
                on:input=set
            />
            <small>{move || input().and_then(|input| input.description)}</small>
        </label>
    }
}
