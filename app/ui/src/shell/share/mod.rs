//! The share dialog.

mod contents;
mod copy_link;
mod embed_snippets;

use contents::Contents;
use copy_link::CopyLink;
use embed_snippets::EmbedSnippets;
use leptos::prelude::*;
use planground_messages::message;
use planground_model::{project_file, sharing};
use planground_protocol::Project;

use crate::on_demand::on_demand;
use crate::state::{Planner, Session, Workspace, save_file, say};
use crate::widgets::Dialog;

#[component]
pub fn Share() -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button on:click=move |_| open.set(true)>{say(message!("ui-share"))}</button>
        <Dialog open title=say(message!("ui-share-title"))>{on_demand(|parts| (parts.share)())}</Dialog>
    }
}

#[component]
pub fn ShareForm() -> impl IntoView {
    let project = StoredValue::new(expect_context::<Workspace>().project().get_untracked());
    let report = expect_context::<Planner>().shown.get_untracked();
    let withheld = RwSignal::new(sharing::withheld(&project.read_value(), &report.inputs));
    view! {
        <p>{say(message!("ui-share-explanation"))}</p>
        <Contents project withheld />
        {move || match sharing::without(&project.read_value(), &withheld.read()) {
            Ok(shared) => view! { <Ways shared /> }.into_any(),
            Err(reason) => view! { <p role="alert">{say(reason)}</p> }.into_any(),
        }}
    }
}

/// The link, the project file and the embed snippets for the ticked parts.
#[component]
fn Ways(shared: Project) -> impl IntoView {
    let link = Session::link(&shared);
    let is_long = !link.as_ref().is_ok_and(|link| link.len() <= sharing::CHAT_LENGTH);
    let file = is_long.then(|| match project_file::write(&shared) {
        Ok(text) => file_offer(text),
        Err(reason) => view! { <p role="alert">{say(reason)}</p> }.into_any(),
    });
    match link {
        Ok(link) => {
            view! { <CopyLink link=link.clone() /> {file} <EmbedSnippets link /> }.into_any()
        }
        Err(reason) => view! { <p role="alert">{say(reason)}</p> {file} }.into_any(),
    }
}

fn file_offer(text: String) -> AnyView {
    view! {
        <div class="file-offer">
            <p class="remark">{say(message!("ui-share-too-long"))}</p>
            <button on:click=move |_| save_file(project_file::NAME, &text)>
                {say(message!("ui-share-file"))}
            </button>
        </div>
    }
    .into_any()
}
