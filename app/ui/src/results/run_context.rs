//! The controls for the workspace and the variable files that the plan is made with.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::run_context::{self, DEFAULT_WORKSPACE};

use crate::state::{Planner, Workspace, say};

#[component]
pub fn WorkspaceField() -> impl IntoView {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let project = workspace.project();
    let is_wanted = Memo::new(move |_| {
        run_context::has_workspace_choice(&project.read(), &planner.shown.read())
    });
    let known = Memo::new(move |_| run_context::workspaces(&project.read()));
    let set = move |event| {
        let name = event_target_value(&event).trim().to_owned();
        workspace.change(|project| project.current.workspace = name);
    };
    let option = |name: String| view! { <option value=name /> };
    move || {
        is_wanted.get().then(|| {
            view! {
                <div class="run-context">
                    <label>
                        {say(message!("ui-workspace"))}
                        <input
                            list="workspaces"
                            placeholder=DEFAULT_WORKSPACE
                            autocapitalize="off"
                            spellcheck="false"
                            prop:value=move || project.read().current.workspace.clone()
                            on:input=set
                        />
                    </label>
                    <datalist id="workspaces">{move || known.get().into_iter().map(option).collect_view()}</datalist>
                    <span class="about-workspace">{move || say(match project.read().imported_state {
                        Some(_) => message!("ui-workspace-imported"),
                        None => message!("ui-workspace-explanation"),
                    })}</span>
                </div>
            }
        })
    }
}

#[component]
pub fn VarFiles() -> impl IntoView {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let project = workspace.project();
    let chosen = Memo::new(move |_| project.read().current.var_files.clone());
    let choices = Memo::new(move |before: Option<&Vec<String>>| {
        let (step, report) = (&project.read().current, planner.shown.read());
        let now = run_context::var_file_choices(step, &report, &workspace.file.read());
        // A file that was just unticked is not known to be unread until the plan is back.
        before.filter(|_| planner.busy.get()).cloned().unwrap_or(now)
    });
    let is_wanted = Memo::new(move |_| !choices.read().is_empty());
    let item = move |path: String| {
        let own = StoredValue::new(path.clone());
        let tick = move |event| {
            let is_read = event_target_checked(&event);
            workspace.change(|project| {
                run_context::choose_var_file(&mut project.current, &own.read_value(), is_read);
            });
        };
        let is_chosen = move || chosen.read().contains(&own.read_value());
        view! {
            <label><input type="checkbox" prop:checked=is_chosen on:change=tick /><code>{path}</code></label>
        }
    };
    let remark = move || match &chosen.read()[..] {
        [] => Some(say(message!("ui-var-files-none"))),
        [_] => None,
        files => Some(say(message!("ui-var-files-order", files = files.join(", ")))),
    };
    move || {
        is_wanted.get().then(|| {
            let title = say(message!("ui-var-files"));
            view! {
                <div class="run-context" class:caution=move || chosen.read().is_empty() role="group" aria-label=title.clone()>
                    {title.clone()}
                    <For each=move || choices.get() key=String::clone children=item />
                    <span>{remark}</span>
                </div>
            }
        })
    }
}
