//! The applied steps, any of which the plan can start from.

use leptos::html;
use leptos::prelude::*;
use planground_messages::message;
use planground_model::{run_context, timeline};

use crate::state::{Planner, Workspace, say};

#[component]
pub fn Timeline() -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let project = workspace.project();
    let steps = Memo::new(move |_| project.read().applied.len());
    let list = NodeRef::<html::Div>::new();
    Effect::new(move || {
        steps.track();
        if let Some(list) = list.get() {
            request_animation_frame(move || list.set_scroll_left(list.scroll_width()));
        }
    });
    let switch = move |event| workspace.change(|it| it.fresh = event_target_checked(&event));
    // At an earlier step, the note under the summary has this button.
    let can_restore = move || {
        let project = project.read();
        project.steps_back == 0 && timeline::restorable(&project).is_some()
    };
    let restore =
        move |_| workspace.change_undoably(message!("ui-step-restored"), timeline::restore);
    let restore_label = say(message!("ui-step-restore"));
    view! {
        <div class="timeline" role="group" aria-label=say(message!("ui-timeline"))>
            <span class="remark">{say(message!("ui-timeline-from"))}</span>
            <div class="steps" node_ref=list>
                <For each=move || 0..=steps.get() key=|position| *position let:position>
                    <Stop position />
                </For>
            </div>
            <button
                class="quiet icon"
                hidden=move || !can_restore()
                aria-label=restore_label.clone()
                title=restore_label.clone()
                on:click=restore
            >
                "↺"
            </button>
            <label title=say(message!("ui-fresh-explanation"))>
                <input type="checkbox" role="switch" prop:checked=move || project.read().fresh on:change=switch />
                {say(message!("ui-fresh"))}
            </label>
        </div>
    }
}

/// The button that plans against the state after `position` steps.
#[component]
fn Stop(position: usize) -> impl IntoView {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let (project, step) = (workspace.project(), position.checked_sub(1));
    let name = Memo::new(move |_| match step {
        Some(_) => message!("ui-step", number = position),
        None if project.read().imported_state.is_some() => message!("ui-step-imported"),
        None => message!("ui-step-empty"),
    });
    let totals = Memo::new(move |_| planner.shown.read().steps.get(step?).copied());
    let figures = move || {
        let figures = totals.get().map(timeline::figures).unwrap_or_default();
        figures
            .into_iter()
            .map(|(tone, text)| view! { " " <span class=tone>{text}</span> })
            .collect_view()
    };
    let flags = Memo::new(move |_| {
        let flags = timeline::flags(project.read().applied.get(step?)?);
        (!flags.is_empty()).then(|| flags.join(" "))
    });
    // The button shows only `-target`; its tooltip has `-target=aws_instance.web`.
    let first_flag = move || flags.get()?.split(['=', ' ']).next().map(str::to_owned);
    let place = Memo::new(move |_| {
        let project = project.read();
        let name = run_context::workspace(project.applied.get(step?)?);
        (run_context::workspaces(&project).len() > 1).then(|| name.to_owned())
    });
    let is_chosen = move || !project.read().fresh && project.read().position() == position;
    view! {
        <button
            aria-pressed=move || is_chosen().to_string()
            title=move || flags.get()
            on:click=move |_| workspace.change(|project| timeline::go_to(project, position))
        >
            {move || say(name.get())}
            {move || place.get().map(|name| view! { " " <code>{name}</code> })}
            {figures}
            {move || first_flag().map(|flag| view! { " " <code>{flag}</code> })}
        </button>
    }
}
