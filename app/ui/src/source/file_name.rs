//! The forms that ask for a file's name.

use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::files;
use planground_protocol::File;
use web_sys::SubmitEvent;

use crate::state::{Workspace, say};

pub fn new_file(open: RwSignal<bool>) -> AnyView {
    let workspace = expect_context::<Workspace>();
    let add = Callback::new(move |path: String| {
        workspace.write(File { path: path.clone(), text: "".into() });
        workspace.file.set(path);
        open.set(false);
    });
    view! { <NameForm former=String::new() verb=message!("ui-file-add") accept=add /> }.into_any()
}

pub fn rename_file(open: RwSignal<bool>) -> AnyView {
    let workspace = expect_context::<Workspace>();
    let rename = Callback::new(move |path: String| {
        let former = workspace.file.get_untracked();
        workspace.file.set(path.clone());
        workspace.change(|project| files::rename(&mut project.current, &former, &path));
        open.set(false);
    });
    let former = workspace.file.get_untracked();
    view! { <NameForm former verb=message!("ui-file-rename-confirm") accept=rename /> }.into_any()
}

#[component]
fn NameForm(former: String, verb: Message, accept: Callback<String>) -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let typed = RwSignal::new(former.clone());
    let refusal = RwSignal::new(None);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let files = workspace.project().read_untracked().current.files.clone();
        let others = files.iter().filter(|file| file.path != former);
        match files::check_path(&typed.get_untracked(), others) {
            Ok(path) => accept.run(path),
            Err(reason) => refusal.set(Some(reason)),
        }
    };
    view! {
        <p>{say(message!("ui-file-name-explanation"))}</p>
        <form class="field-row" on:submit=submit>
            <input
                aria-label=say(message!("ui-file-name"))
                placeholder="variables.tf"
                autocapitalize="off"
                spellcheck="false"
                value=typed.get_untracked()
                on:input=move |event| typed.set(event_target_value(&event))
            />
            <button class="primary">{say(verb)}</button>
        </form>
        <p class="outcome error" role="alert">{move || refusal.get().map(say)}</p>
    }
}
