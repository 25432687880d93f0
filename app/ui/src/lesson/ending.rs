//! What follows the last step: how the lesson went, and after the last lesson, how the course did.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::language::Language;
use planground_model::lessons::Source;

use crate::state::{Lessons, Loaded, Session, course, say, tally};

pub fn ending(lessons: Lessons, loaded: &Loaded) -> AnyView {
    let remaining = Memo::new(move |_| {
        let open = lessons.open.get();
        open.map(|it| lessons.progress.read().remaining(&it.lesson)).unwrap_or_default()
    });
    let last = loaded.lesson.steps.len().saturating_sub(1);
    let language = loaded.language;
    let course = course(language);
    let ends_course =
        course.last().is_some_and(|(name, _)| loaded.source == Source::BuiltIn(name.clone()));
    let session = use_context::<Session>().filter(|_| ends_course);
    let go_back = move |position: usize| {
        let words = say(message!("ui-lesson-go-to", number = position + 1));
        view! { <button on:click=move |_| lessons.go_to(position)>{words}</button> }
    };
    let view = move || {
        let remaining = remaining.get();
        let words = match remaining.is_empty() {
            true => message!("ui-lesson-finished"),
            false => message!("ui-lesson-unfinished"),
        };
        (last > 0 && !remaining.contains(&last)).then(|| view! {
            <div class="ending">
                <p>{say(words)}</p>
                <div class="lesson-help">{remaining.into_iter().map(go_back).collect_view()}</div>
                {session.map(|session| course_ending(session, &course, language))}
            </div>
        })
    };
    view.into_any()
}

fn course_ending(session: Session, course: &[(String, String)], language: Language) -> AnyView {
    let is_left = |(name, _): &&(String, String)| {
        tally(name, language).get().is_none_or(|(done, all)| done < all)
    };
    let others = &course[..course.len().saturating_sub(1)];
    let left: Vec<_> = others.iter().filter(is_left).cloned().collect();
    let words = match left.is_empty() {
        true => message!("ui-course-finished"),
        false => message!("ui-course-unfinished"),
    };
    let entry = move |(name, title): (String, String)| {
        let open = move |_| session.open_lesson(Ok(Source::BuiltIn(name.clone())));
        view! { <button on:click=open>{title}</button> }
    };
    view! {
        <p>{say(words)}</p>
        <div class="lesson-help">
            {left.into_iter().map(entry).collect_view()}
            <button class="primary" on:click=move |_| session.leave_lesson()>
                {say(message!("ui-course-leave"))}
            </button>
        </div>
    }
    .into_any()
}
