//! Why something is unknown: a chain of places, each of which can be shown in the editor.

use leptos::prelude::*;
use planground_messages::message;
use planground_protocol::{Link, Reply, Request, Trace};

use crate::state::{Engine, Focus, Planner, say};

pub fn trace(trace: &Trace) -> AnyView {
    let notes = trace.notes.iter().map(|note| view! { <p class="remark">{say(note.clone())}</p> });
    view! {
        <div class="trace">
            <ol aria-label=say(message!("ui-why"))>{trace.links.iter().map(link).collect_view()}</ol>
            {notes.collect_view()}
        </div>
    }
    .into_any()
}

fn link(Link { text, span, loses_keys, .. }: &Link) -> AnyView {
    let (focus, span) = (expect_context::<Focus>(), span.clone());
    let loss = || view! { <strong>{say(message!("ui-keys-lost"))}</strong> " " };
    view! {
        <li class:loses=*loses_keys>
            <button disabled=span.is_none() on:click=move |_| focus.reveal(span.clone())>
                {loses_keys.then(loss)}
                {say(text.clone())}
            </button>
        </li>
    }
    .into_any()
}

/// The trace of one line of a diff. It is asked for again after each plan.
#[component]
pub fn ValueTrace(address: String, path: Vec<String>) -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let found = RwSignal::new(None);
    let request = Request::Why { address, path };
    Effect::new(move || {
        planner.shown.track();
        engine.ask(request.clone(), move |reply| {
            if let Some(Reply::Why(trace)) = reply {
                found.try_set(trace);
            }
        });
    });
    move || found.read().as_ref().map(trace)
}
