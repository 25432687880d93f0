use std::ops::Range;

use leptos::prelude::*;
use planground_messages::message;
use planground_protocol::{Content, Piece, Reply, Request};

use crate::state::{Engine, Planner, say};
use crate::widgets::Windowed;

/// Enough lines for the tallest screen.
const SHOWN: usize = 120;

/// A long text from the engine, asked for only while it is in view.
#[component]
pub fn Printed(request: Request, active: Signal<bool>) -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let label = say(match request {
        Request::State => message!("ui-state"),
        _ => message!("ui-plan-text"),
    });
    let lines = RwSignal::<Vec<Vec<Piece>>>::default();
    Effect::new(move || {
        planner.shown.track();
        if active.get() {
            engine.ask(request.clone(), move |reply| {
                lines.try_set(match reply {
                    Some(Reply::PlanText(lines)) => lines,
                    Some(Reply::State(text)) => text.lines().map(plain_line).collect(),
                    _ => return,
                });
            });
        }
    });
    let line = move |position: usize| {
        let pieces = move || Some(lines.read().get(position)?.iter().map(piece).collect_view());
        view! { <div>{pieces}</div> }.into_any()
    };
    let drawn = Box::new(move |visible: Memo<Range<usize>>| {
        view! { <For each=move || visible.get() key=|position| *position children=line /> }
            .into_any()
    });
    view! {
        <p class="blank" hidden=move || !lines.read().is_empty()>{say(message!("ui-nothing-printed"))}</p>
        <Windowed class="printed" label count=Signal::derive(move || lines.read().len()) shown=SHOWN lines=drawn />
    }
}

fn plain_line(text: &str) -> Vec<Piece> {
    vec![Piece { class: "plain".into(), content: Content::Text(text.into()) }]
}

fn piece(Piece { class, content }: &Piece) -> AnyView {
    let text = match content {
        Content::Text(text) => text.clone(),
        Content::Prose(message) => say(message.clone()),
    };
    view! { <span class=class.to_string()>{text}</span> }.into_any()
}
