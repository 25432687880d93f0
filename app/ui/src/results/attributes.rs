use leptos::prelude::*;
use planground_messages::message;
use planground_model::attributes::essential;
use planground_protocol::{Attribute, Change};

use crate::state::say;
use crate::widgets::shown_value;

/// How many more lines each press of the button draws.
const BATCH: usize = 500;

/// A diff of attributes: what changes, and the rest on demand.
#[component]
pub fn Attributes(attributes: Memo<Vec<Attribute>>) -> impl IntoView {
    let batches = RwSignal::new(0);
    move || {
        let all = attributes.read();
        let shown = match batches.get() {
            0 => essential(&all),
            batches => all.iter().take(batches * BATCH).collect(),
        };
        let rest = all.len() - shown.len();
        view! {
            <ul class="attributes">{shown.into_iter().map(line).collect_view()}</ul>
            <button class="unfold" hidden=rest == 0 on:click=move |_| *batches.write() += 1>
                {say(message!("ui-attributes-more", count = rest))}
            </button>
        }
    }
}

fn line(attribute: &Attribute) -> AnyView {
    let Attribute { depth, name, change, before, after, forces_replacement } = attribute;
    let (tone, sign) = match change {
        Change::Same => ("none", ""),
        Change::Added => ("create", "+"),
        Change::Changed => ("update", "~"),
        Change::Removed => ("destroy", "−"),
    };
    let has_value = before.is_some() || after.is_some();
    let forces =
        || view! { " " <span class="forces">{say(message!("ui-forces-replacement"))}</span> };
    view! {
        <li style=("--depth", depth.to_string())>
            <span class=format!("sign {tone}")>{sign}</span>
            <span>
                <span class="name">{name.clone()}</span>
                {(has_value && !name.is_empty()).then_some(" = ")}
                {before.as_ref().map(shown_value)}
                {(before.is_some() && after.is_some()).then_some(" → ")}
                {after.as_ref().map(shown_value)}
                {forces_replacement.then(forces)}
            </span>
        </li>
    }
    .into_any()
}
