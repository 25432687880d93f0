use leptos::prelude::*;
use planground_messages::message;
use planground_model::lessons::Source;

use crate::state::{Session, Words, course, say};

/// The built-in lessons, as entries of the Examples menu.
#[component]
pub fn CourseEntries() -> impl IntoView {
    let session = expect_context::<Session>();
    let entry = move |(number, (name, title)): (usize, (String, String))| {
        let open = move |_| session.open_lesson(Ok(Source::BuiltIn(name.clone())));
        view! { <button on:click=open>{format!("{number}. {title}")}</button> }
    };
    view! {
        <h2>{say(message!("ui-course"))}</h2>
        {(1..).zip(course(expect_context::<Words>().wanted())).map(entry).collect_view()}
        <button on:click=move |_| session.pick_lesson()>{say(message!("ui-lesson-pick"))}</button>
    }
}
