use leptos::prelude::*;
use planground_messages::message;
use planground_model::names;
use planground_protocol::{Cell, Dynamic, Shown};

use super::rows::cell;
use crate::state::{Focus, say};
use crate::widgets::shown_value;

/// How many `dynamic` blocks the overview shows. The attribute diff has them all.
const MOST: usize = 24;

/// What each `dynamic` block unfolds into.
pub fn dynamics(dynamics: &[Dynamic]) -> AnyView {
    dynamics.iter().take(MOST).map(dynamic).collect_view().into_any()
}

fn dynamic(Dynamic { name, span, items }: &Dynamic) -> AnyView {
    let (focus, span) = (expect_context::<Focus>(), span.clone());
    let count = match items {
        Some(items) => say(message!("ui-dynamic-blocks", count = items.len())).into_any(),
        None => shown_value(&Shown::KnownAfterApply),
    };
    let items = items.as_deref().unwrap_or_default();
    let shown: Vec<_> = items.iter().take(MOST).collect();
    let chip = |item: &&Cell| {
        view! { <li class="cell">{cell(item, names::cell_cuts(item, &shown))}</li> }
    };
    view! {
        <div class="dynamic">
            <p>
                <button on:click=move |_| focus.reveal(Some(span.clone()))>
                    {format!("dynamic \"{name}\"")}
                </button>
                <span class="remark">{count}</span>
            </p>
            <ul>
                {shown.iter().map(chip).collect_view()}
                {(items.len() > MOST).then(|| view! { <li>"…"</li> })}
            </ul>
        </div>
    }
    .into_any()
}
