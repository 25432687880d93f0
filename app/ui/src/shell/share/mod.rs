//! The share dialog.

mod contents;
mod copy_link;
mod embed_snippets;
mod reader_plan;

use contents::Contents;
use copy_link::CopyLink;
use embed_snippets::EmbedSnippets;
use leptos::prelude::*;
use planground_messages::message;
use planground_model::sharing::{self, Choices};
use planground_model::{left_out, project_file};
use planground_protocol::{Project, Rehearsal, Reply, Request};
use reader_plan::ReaderPlan;

use crate::on_demand::on_demand;
use crate::state::{Engine, Planner, Session, Workspace, save_file, say};
use crate::widgets::Dialog;

#[component]
pub fn Share() -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <button on:click=move |_| open.set(true)>{say(message!("ui-share"))}</button>
        <Dialog open title=say(message!("ui-share-title"))>{on_demand(|parts| (parts.share)())}</Dialog>
    }
}

/// There is no link until the engine has said which files the plan reads.
#[component]
pub fn ShareForm() -> impl IntoView {
    let engine = expect_context::<Engine>();
    let project = StoredValue::new(expect_context::<Workspace>().project().get_untracked());
    // A link is the way to rescue a project that stops the engine, so it must come without a plan.
    let answer = RwSignal::new(engine.failure.get_untracked().map(|_| None));
    if answer.read_untracked().is_none() {
        engine.ask(Request::Rehearse(left_out::completed(&project.read_value())), move |reply| {
            answer.try_set(Some(match reply {
                Some(Reply::Rehearse(own)) => Some(own),
                _ => None,
            }));
        });
    }
    view! {
        <p>{say(message!("ui-share-explanation"))}</p>
        {move || match answer.get() {
            Some(own) => view! { <Selection project own /> }.into_any(),
            None => view! { <p class="remark">{say(message!("ui-planning"))}</p> }.into_any(),
        }}
    }
}

#[component]
fn Selection(project: StoredValue<Project>, own: Option<Rehearsal>) -> impl IntoView {
    let report = expect_context::<Planner>().shown.get_untracked();
    let entries = sharing::entries(&project.read_value(), &report.inputs, own.as_ref());
    let entries = StoredValue::new(entries);
    let choices = RwSignal::new(Choices::read(&expect_context::<Session>().share_choices()));
    let mut trimmed = project.get_value();
    sharing::trim_schemas(&mut trimmed);
    let outcome = move || match sharing::ticked(&trimmed, &entries.read_value(), &choices.get()) {
        Ok(shared) => {
            view! { <ReaderPlan own=own.clone() shared=shared.clone() /> <Ways shared /> }
                .into_any()
        }
        Err(reason) => view! { <p role="alert">{say(reason)}</p> }.into_any(),
    };
    view! { <Contents project entries choices /> {outcome} }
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
