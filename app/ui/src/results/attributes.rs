use leptos::prelude::*;
use planground_messages::message;
use planground_model::advice;
use planground_model::attributes::essential;
use planground_protocol::{Attribute, Change, Shown};

use super::trace::ValueTrace;
use crate::state::say;
use crate::widgets::shown_value;

/// How many more lines each press of the button draws.
const BATCH: usize = 500;

/// A diff of attributes: what changes, and the rest on demand.
#[component]
pub fn Attributes(attributes: Memo<Vec<Attribute>>, address: String) -> impl IntoView {
    let batches = RwSignal::new(0);
    let asked = RwSignal::new(None);
    move || {
        let all = attributes.read();
        let shown = match batches.get() {
            0 => essential(&all),
            batches => all.iter().take(batches * BATCH).collect(),
        };
        let rest = all.len() - shown.len();
        let lines = shown.iter().zip(advice::paths(&shown));
        let lines = lines.map(|(attribute, path)| line(attribute, address.clone(), path, asked));
        view! {
            <ul class="attributes">{lines.collect_view()}</ul>
            <button class="unfold" hidden=rest == 0 on:click=move |_| *batches.write() += 1>
                {say(message!("ui-attributes-more", count = rest))}
            </button>
        }
    }
}

/// `asked` is the path of the line whose unknown value is being explained.
fn line(
    attribute: &Attribute,
    address: String,
    path: Vec<String>,
    asked: RwSignal<Option<Vec<String>>>,
) -> AnyView {
    let Attribute { depth, name, change, before, after, forces_replacement } = attribute;
    let (tone, sign) = match change {
        Change::Same => ("none", ""),
        Change::Added => ("create", "+"),
        Change::Changed => ("update", "~"),
        Change::Removed => ("destroy", "−"),
    };
    let (after_view, explanation) = match after {
        Some(value @ (Shown::KnownAfterApply | Shown::NotSimulated)) => {
            let (button, trace) = unknown(value, address, path, asked);
            (Some(button), Some(trace))
        }
        _ => (after.as_ref().map(shown_value), None),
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
                {after_view}
                {forces_replacement.then(forces)}
                {explanation}
            </span>
        </li>
    }
    .into_any()
}

/// An unknown value as a button, and the trace that it opens.
fn unknown(
    value: &Shown,
    address: String,
    path: Vec<String>,
    asked: RwSignal<Option<Vec<String>>>,
) -> (AnyView, AnyView) {
    let path = StoredValue::new(path);
    let is_open = move || asked.read().as_ref() == Some(&*path.read_value());
    let toggle = move |_| {
        let next = (!is_open()).then(|| path.get_value());
        asked.set(next);
    };
    let button = view! {
        <button
            class="why"
            title=say(message!("ui-why-ask"))
            aria-expanded=move || is_open().to_string()
            on:click=toggle
        >
            {shown_value(value)}
        </button>
    };
    let trace = move || {
        is_open().then(|| view! { <ValueTrace address=address.clone() path=path.get_value() /> })
    };
    (button.into_any(), trace.into_any())
}
