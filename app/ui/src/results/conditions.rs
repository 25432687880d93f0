//! The notes under the summary: where the plan starts, what it is made with, and what it could not
//! judge.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::{kinds, run_context, steps, timeline};
use planground_protocol::{AddressOption, Project, Report};
use web_sys::SubmitEvent;

use super::left_out::LeftOutNotes;
use super::real_plan::RealPlanNote;
use super::run_context::{VarFiles, WorkspaceField};
use crate::state::{Importer, Planner, Workspace, say};
use crate::widgets::folded_list;

pub fn are_any(project: &Project, report: &Report) -> bool {
    start(project).is_some()
        || project.planned_step.is_some()
        || steps::all(project).any(|step| !step.left_out.is_empty())
        || run_context::has_workspace_choice(project, report)
        || project.current.files.iter().any(|file| kinds::is_tfvars(&file.path))
        || !timeline::flags(&project.current).is_empty()
        || !timeline::unjudged(report).is_empty()
}

#[component]
pub fn Conditions() -> impl IntoView {
    let planner = expect_context::<Planner>();
    let unjudged = Memo::new(move |_| timeline::unjudged(&planner.shown.read()));
    let unjudged = move || {
        let addresses = unjudged.read();
        folded_list(message!("ui-unjudged", count = addresses.len()), &addresses)
    };
    let project = expect_context::<Workspace>().project();
    let has_plan = Memo::new(move |_| project.read().planned_step.is_some());
    // A real plan has chosen its workspace and its variables.
    let is_simulated = Memo::new(move |_| !planner.shown.read().is_observed);
    view! {
        <div class="conditions">
            {move || has_plan.get().then(RealPlanNote)}
            <Origin />
            <LeftOutNotes />
            {move || is_simulated.get().then(WorkspaceField)}
            {move || (!has_plan.get()).then(VarFiles)}
            <Options />
            {unjudged}
        </div>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    Fresh,
    StateMissing,
    Rewound { can_restore: bool },
    Imported,
}

fn start(project: &Project) -> Option<Start> {
    if project.fresh {
        Some(Start::Fresh)
    } else if project.lacks_state {
        Some(Start::StateMissing)
    } else if project.position() < project.applied.len() {
        Some(Start::Rewound { can_restore: timeline::restorable(project).is_some() })
    } else {
        (project.imported_state.is_some() && project.planned_step.is_none())
            .then_some(Start::Imported)
    }
}

#[component]
fn Origin() -> impl IntoView {
    let (workspace, importer) = (expect_context::<Workspace>(), use_context::<Importer>());
    let start = Memo::new(move |_| start(&workspace.project().read()));
    let restore =
        move |_| workspace.change_undoably(message!("ui-step-restored"), timeline::restore);
    let go_without = move |_| workspace.change(|project| project.lacks_state = false);
    move || {
        let start = start.get()?;
        let words = match start {
            Start::Fresh => message!("ui-fresh-explanation"),
            Start::StateMissing => message!("ui-state-missing"),
            Start::Rewound { .. } => message!("ui-rewound"),
            Start::Imported => message!("ui-state-in-memory"),
        };
        let is_missing = start == Start::StateMissing;
        let load = importer.filter(|_| is_missing).map(|importer| {
            let pick = move |_| importer.pick_state();
            view! { <button class="link" on:click=pick>{say(message!("ui-state-load-again"))}</button> }
        });
        let can_restore = start == Start::Rewound { can_restore: true };
        Some(view! {
            <p class:caution=is_missing>
                {say(words)}
                {load}
                <button class="link" hidden=!is_missing on:click=go_without>
                    {say(message!("ui-state-go-without"))}
                </button>
                <button class="link" hidden=!can_restore on:click=restore>
                    {say(message!("ui-step-restore"))}
                </button>
            </p>
        })
    }
}

/// The options in force, as the command line spells them.
#[component]
fn Options() -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let options = Memo::new(move |_| {
        let step = &workspace.project().read().current;
        let of =
            |option| timeline::addresses(step, option).iter().map(move |it| (option, it.clone()));
        (timeline::OPTIONS.into_iter().flat_map(of).collect::<Vec<_>>(), step.destroy)
    });
    move || {
        let (addresses, destroy) = options.get();
        let another =
            addresses.first().map(|(option, _)| view! { <AnotherAddress option=*option /> });
        let is_any = destroy || another.is_some();
        let chips = addresses.into_iter().map(|(option, address)| {
            chip(timeline::flag(option, &address), move |project| {
                timeline::set(&mut project.current, option, &address, false);
            })
        });
        let destroy = destroy.then(|| chip("-destroy".into(), |it| it.current.destroy = false));
        is_any.then(
            || view! { <div class="options">{chips.collect_view()} {destroy} {another}</div> },
        )
    }
}

fn chip(flag: String, clear: impl Fn(&mut Project) + 'static) -> AnyView {
    let workspace = expect_context::<Workspace>();
    let label = say(message!("ui-option-clear", option = &flag));
    view! {
        <span class="option">
            <code>{flag}</code>
            <button class="close" aria-label=label on:click=move |_| workspace.change(&clear) />
        </span>
    }
    .into_any()
}

/// A targeted plan has no rows for the other instances, so they are named by typing.
#[component]
fn AnotherAddress(option: AddressOption) -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let typed = StoredValue::new(String::new());
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        let address = typed.read_value().trim().to_owned();
        if !address.is_empty() {
            workspace.change(|project| timeline::set(&mut project.current, option, &address, true));
        }
    };
    view! {
        <form on:submit=add>
            <input
                aria-label=say(message!("ui-option-another"))
                placeholder=timeline::flag(option, "…")
                autocapitalize="off"
                spellcheck="false"
                on:input=move |event| typed.set_value(event_target_value(&event))
            />
        </form>
    }
}
