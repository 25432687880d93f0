//! Work from a version of the step that has since changed, or from another tab.

use leptos::prelude::*;
use planground_messages::message;
use planground_protocol::File;

use crate::state::{Lessons, say};

pub fn earlier_work(lessons: Lessons) -> AnyView {
    let own = Memo::new(move |_| {
        let (position, mut all) = (lessons.progress.read().position, lessons.earlier.get());
        all.retain(|work| work.position == position);
        all
    });
    let file =
        |File { path, text }: &File| view! { <h4>{path.clone()}</h4><pre>{text.to_string()}</pre> };
    let work = move |files: Vec<File>| {
        let texts = files.iter().map(file).collect_view();
        view! {
            <details class="earlier">
                <summary>{say(message!("ui-lesson-earlier"))}</summary>
                {texts}
                <button on:click=move |_| lessons.restore(files.clone())>
                    {say(message!("ui-lesson-earlier-restore"))}
                </button>
            </details>
        }
    };
    (move || own.get().into_iter().map(|it| work(it.files)).collect_view()).into_any()
}
