use leptos::prelude::*;
use planground_messages::message;
use planground_model::lessons::Source;

use crate::state::{Offline, Session, Words, course, say, tally};

/// The built-in lessons, as entries of the Examples menu.
#[component]
pub fn CourseEntries() -> impl IntoView {
    let (session, offline) = (expect_context::<Session>(), expect_context::<Offline>());
    let language = expect_context::<Words>().wanted();
    let entry = move |(number, (name, title)): (usize, (String, String))| {
        let tally = tally(&name, language);
        let tally = move || tally.get().filter(|(done, _)| *done > 0);
        let spoken = move || {
            tally().map(|(done, all)| say(message!("ui-course-tally", done = done, all = all)))
        };
        let mark = move || {
            tally().map(|(done, all)| {
                let sign = if done == all { "✓".into() } else { format!("{done}/{all}") };
                view! { <small class:done=done == all aria-hidden="true">{sign}</small> }
            })
        };
        let open = move |_| session.open_lesson(Ok(Source::BuiltIn(name.clone())));
        view! {
            <button class="course-entry" title=spoken on:click=open>
                <span>{format!("{number}. {title}")}</span>
                {mark}
            </button>
        }
    };
    view! {
        <h2>{say(message!("ui-course"))}</h2>
        {(1..).zip(course(language)).map(entry).collect_view()}
        <button on:click=move |_| session.pick_lesson()>{say(message!("ui-lesson-pick"))}</button>
        <p class="offline" hidden=move || !offline.is_stored.get()>{say(message!("ui-offline-stored"))}</p>
    }
}
