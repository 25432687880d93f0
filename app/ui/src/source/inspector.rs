//! A table of the iterations of the `for` expression or `dynamic` block under the cursor.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::advice;
use planground_protocol::{Iterations, Reply, Request, Round, Span};

use crate::state::{Engine, Focus, Planner, Workspace, say};
use crate::widgets::{Dialog, shown_value};

#[component]
pub fn Inspector() -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let (workspace, focus) = (expect_context::<Workspace>(), expect_context::<Focus>());
    let loops = RwSignal::<Vec<Span>>::default();
    Effect::new(move || {
        planner.shown.track();
        engine.ask(Request::Loops { file: workspace.file.get() }, move |reply| {
            if let Some(Reply::Loops(found)) = reply {
                loops.try_set(found);
            }
        });
    });
    let current = Memo::new(move |_| {
        let (file, offset) = focus.cursor.get().filter(|_| !planner.is_stale())?;
        advice::loop_at(&loops.read(), &file, offset).cloned()
    });
    let (open, tables) = (RwSignal::new(false), RwSignal::<Vec<Iterations>>::default());
    let inspect = move |_| {
        let Some(span) = current.get_untracked() else { return };
        engine.ask(Request::Iterations(span), move |reply| {
            if let Some(Reply::Iterations(found)) = reply {
                tables.try_set(found);
                open.try_set(true);
            }
        });
    };
    let contents = move || match &tables.read()[..] {
        [] => view! { <p class="remark">{say(message!("ui-iterations-unreached"))}</p> }.into_any(),
        tables => tables.iter().map(table).collect_view().into_any(),
    };
    view! {
        <button
            class="inspect"
            hidden=move || current.read().is_none()
            on:click=inspect
        >
            {say(message!("ui-iterations-show"))}
        </button>
        <Dialog open title=say(message!("ui-iterations"))>
            <div class="iterations" tabindex="0">{contents}</div>
        </Dialog>
    }
}

fn table(Iterations { context, unknown, rounds, more }: &Iterations) -> AnyView {
    let has_filter = rounds.iter().any(|round| round.verdict.is_some());
    let filter = has_filter.then_some(message!("ui-round-filter"));
    let headings = [message!("ui-round-key"), message!("ui-round-value")].into_iter().chain(filter);
    let headings = headings.chain([message!("ui-round-result")]);
    let remark = match unknown {
        Some(value) => Some(
            view! { {say(message!("ui-iterations-unknown"))} " " {shown_value(value)} }.into_any(),
        ),
        None if rounds.is_empty() => Some(say(message!("ui-iterations-empty")).into_any()),
        None => (*more > 0).then(|| say(message!("ui-keys-more", count = *more)).into_any()),
    };
    view! {
        <h3 hidden=context.is_empty()>{context.join(" · ")}</h3>
        <table hidden=rounds.is_empty()>
            <thead><tr>{headings.map(|it| view! { <th>{say(it)}</th> }).collect_view()}</tr></thead>
            <tbody>{rounds.iter().map(row).collect_view()}</tbody>
        </table>
        {remark.map(|remark| view! { <p class="remark">{remark}</p> })}
    }
    .into_any()
}

fn row(Round { key, value, verdict, result_key, result }: &Round) -> AnyView {
    let dropped = || say(message!("ui-round-dropped")).into_any();
    view! {
        <tr class:dropped=result.is_none()>
            <td>{shown_value(key)}</td>
            <td>{shown_value(value)}</td>
            {verdict.as_ref().map(|verdict| view! { <td>{shown_value(verdict)}</td> })}
            <td>
                {result_key.as_ref().map(|key| view! { {shown_value(key)} " => " })}
                {result.as_ref().map_or_else(dropped, shown_value)}
            </td>
        </tr>
    }
    .into_any()
}
