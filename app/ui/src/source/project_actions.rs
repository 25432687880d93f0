//! The entries of the files' menu that concern the whole project.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::{files, intake, run_context, timeline};

use crate::state::{Importer, Workspace, say};
use crate::widgets::root_choice;

#[component]
pub fn ProjectActions(choosing_root: RwSignal<bool>) -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let project = workspace.project().read_untracked();
    let is_only_root = intake::roots(&project.current.files) == [project.current.root.clone()];
    let has_state = timeline::has_before(&project);
    let transfers = use_context::<Importer>().map(|importer| {
        view! {
            <h2>{say(message!("ui-own-files"))}</h2>
            <button on:click=move |_| importer.pick_folder()>{say(message!("ui-open-folder"))}</button>
            <button on:click=move |_| importer.pick_files()>{say(message!("ui-open-files"))}</button>
            <button on:click=move |_| importer.github.set(Some(String::new()))>
                {say(message!("ui-github-title")) + "…"}
            </button>
            <button on:click=move |_| importer.comparer.open.set(true)>{say(message!("ui-open-comparison"))}</button>
            <button on:click=move |_| importer.pick_state()>{say(message!("ui-open-state"))}</button>
            <button on:click=move |_| importer.pick_plan()>{say(message!("ui-real-plan-open"))}</button>
            <button on:click=move |_| importer.pick_files()>{say(message!("ui-open-schema"))}</button>
            <button on:click=move |_| importer.download()>{say(message!("ui-download"))}</button>
        }
    });
    let destroy = move |_| workspace.change(|it| timeline::plan_destroy(&mut it.current));
    view! {
        <button disabled=!has_state on:click=destroy>{say(message!("ui-plan-a-destroy"))}</button>
        <button hidden=is_only_root on:click=move |_| choosing_root.set(true)>
            {say(message!("ui-root-choose"))}
        </button>
        {transfers}
    }
}

pub fn root_form(open: RwSignal<bool>) -> AnyView {
    let workspace = expect_context::<Workspace>();
    let step = workspace.project().read_untracked().current.clone();
    let roots = intake::roots(&step.files);
    let shown = roots.iter().find(|root| **root == step.root).or(roots.first());
    let root = RwSignal::new(shown.cloned().unwrap_or_default());
    let confirm = move |_| {
        workspace.change(|it| run_context::choose_root(&mut it.current, root.get_untracked()));
        workspace.file.set(files::first_to_show(&workspace.project().read_untracked().current));
        open.set(false);
    };
    view! {
        <p>{say(message!("ui-root-explanation"))}</p>
        {root_choice(roots, root)}
        <div class="dialog-actions">
            <button class="primary" on:click=confirm>{say(message!("ui-root-confirm"))}</button>
        </div>
    }
    .into_any()
}
