//! What the page says of a real plan: where it is from, drift, and the moves that would save objects.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::{real_plan, timeline};
use planground_protocol::{Drift, PlanFiles, RealPlan, Reply, Request, SavingMoves};

use crate::state::{Engine, Planner, Workspace, say};
use crate::widgets::folded_list;

/// The note under the summary.
#[component]
pub fn RealPlanNote() -> impl IntoView {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let close =
        move |_| workspace.change_undoably(message!("ui-real-plan-closed"), timeline::forget);
    let restore =
        move |_| workspace.change_undoably(message!("ui-real-plan-restored"), real_plan::restore);
    let is_observed = move || planner.shown.read().is_observed;
    let words = move || match is_observed() {
        true => say(message!("ui-real-plan-shown")),
        false => say(message!("ui-real-plan-simulated")),
    };
    view! {
        <p class:caution=move || !is_observed() hidden=move || !planner.has_result()>
            {words}
            <button class="link" hidden=is_observed on:click=restore>
                {say(message!("ui-real-plan-restore"))}
            </button>
            <button class="link" on:click=close>{say(message!("ui-real-plan-close"))}</button>
        </p>
    }
}

/// What stands above the cards.
#[component]
pub fn RealPlanFacts() -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let answer = RwSignal::<Option<RealPlan>>::new(None);
    Effect::new(move || {
        planner.shown.track();
        engine.ask(Request::RealPlan, move |reply| {
            if let Some(Reply::RealPlan(found)) = reply {
                answer.try_set(found);
            }
        });
    });
    let plan = Memo::new(move |_| answer.get());
    move || {
        let RealPlan { origin, files, drift, saving_moves } = plan.get()?;
        let files = match files {
            PlanFiles::Used => message!("ui-real-plan-files-used"),
            PlanFiles::Absent => message!("ui-real-plan-files-absent"),
            PlanFiles::Different => message!("ui-real-plan-files-different"),
        };
        let drift: Vec<_> = drift.iter().map(Drift::text).map(say).collect();
        Some(view! {
            <div class="real-plan">
                <p class="remark">{say(origin)} " " {say(files)}</p>
                {folded_list(message!("ui-real-plan-drift", count = drift.len()), &drift)}
            </div>
            {saving_moves.into_iter().map(saving).collect_view()}
        })
    }
}

fn saving(saving: SavingMoves) -> AnyView {
    let folded = |title, text: String| {
        view! { <details><summary>{say(title)}</summary><pre tabindex="0">{text}</pre></details> }
    };
    let commands = folded(message!("ui-real-plan-commands"), saving.commands());
    view! {
        <div class="hint" role="note">
            <p class="title"><strong>{say(message!("ui-real-plan-saving"))}</strong></p>
            <p>{say(saving.description)}</p>
            {saving.blocks.map(|text| folded(message!("ui-real-plan-blocks"), text))}
            {commands}
        </div>
    }
    .into_any()
}
