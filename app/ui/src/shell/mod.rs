//! The frame around the two panes.

pub mod compare;
mod course_menu;
mod dialect_switch;
mod embedded;
mod examples_menu;
mod github_form;
mod import_dialog;
mod language_switch;
mod notice_list;
mod share;

use dialect_switch::DialectSwitch;
pub use embedded::EmbeddedShell;
pub use examples_menu::examples;
pub use github_form::github_form;
use import_dialog::ImportDialog;
pub use import_dialog::ImportForm;
use language_switch::LanguageSwitch;
use leptos::prelude::*;
use notice_list::NoticeList;
use planground_messages::message;
use share::Share;
pub use share::ShareForm;

use crate::lesson::LessonPanel;
use crate::on_demand::on_demand;
use crate::results::ResultsPane;
use crate::source::SourcePane;
use crate::state::{Words, say};
use crate::widgets::Menu;

/// Messages are translated when a view is built, so a change of language rebuilds the page.
#[component]
pub fn Shell() -> impl IntoView {
    let language = expect_context::<Words>().language;
    move || language.get().map(|_| view! { <Frame /> })
}

#[component]
fn Frame() -> impl IntoView {
    view! {
        <header class="top">
            <h1><Logo /><span>"Planground"</span></h1>
            <Menu label=say(message!("ui-examples"))>{on_demand(|parts| (parts.examples)())}</Menu>
            <span class="spacer" />
            <LanguageSwitch />
            <DialectSwitch />
            <Share />
        </header>
        <NoticeList />
        <main class="panes">
            <LessonPanel />
            <SourcePane />
            <ResultsPane />
        </main>
        <ImportDialog />
    }
}

#[component]
fn Logo() -> impl IntoView {
    view! {
        <svg class="logo" viewBox="0 0 32 32" fill="none" stroke-width="3" stroke-linecap="round" aria-hidden="true">
            <rect width="32" height="32" rx="8" fill="#4f46e5" />
            <path d="M8 9h16M8 23c8 0 8-7 16-7" stroke="#fff" />
            <path d="M8 16h1" stroke="#fda4af" />
        </svg>
    }
}
