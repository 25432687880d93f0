use leptos::prelude::*;
use planground_messages::{Message, message};
use web_sys::HtmlSelectElement;

use crate::state::say;

/// A labelled list to choose from, by position.
#[component]
pub fn Choice(
    label: Message,
    options: Vec<String>,
    chosen: Signal<usize>,
    choose: Callback<usize>,
) -> impl IntoView {
    let option = move |(position, text): (usize, String)| {
        view! { <option prop:selected=move || chosen.get() == position>{text}</option> }
    };
    let change = move |event| {
        choose.run(event_target::<HtmlSelectElement>(&event).selected_index().max(0) as usize);
    };
    view! {
        <label class="choice">
            <span>{say(label)}</span>
            <select on:change=change>{options.into_iter().enumerate().map(option).collect_view()}</select>
        </label>
    }
}

pub fn root_choice(folders: Vec<String>, root: RwSignal<String>) -> AnyView {
    let name = |folder: &String| match folder.is_empty() {
        true => say(message!("ui-root-top")),
        false => folder.clone(),
    };
    let options = folders.iter().map(name).collect();
    let folders = StoredValue::new(folders);
    let chosen = Signal::derive(move || {
        folders.read_value().iter().position(|it| *it == *root.read()).unwrap_or_default()
    });
    let choose = Callback::new(move |position: usize| {
        root.set(folders.read_value().get(position).cloned().unwrap_or_default());
    });
    view! { <Choice label=message!("ui-root") options chosen choose /> }.into_any()
}
