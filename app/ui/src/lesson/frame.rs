//! The lesson's title and menu, and the way from step to step.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::lessons::Source;
use web_sys::MouseEvent;

use super::watch;
use crate::state::{Lessons, Loaded, Session, course, say};
use crate::widgets::Menu;

pub fn header(lessons: Lessons, loaded: &Loaded, position: Memo<usize>) -> AnyView {
    let stop = |(index, step): (usize, &planground_lesson::Step)| {
        let is_done = Memo::new(move |_| {
            let (open, progress) = (lessons.open.get()?, lessons.progress.read());
            Some(progress.steps.get(index)?.is_done(open.lesson.steps.get(index)?))
        });
        let (number, title) = (index + 1, step.title.clone());
        let name = move || match is_done.get() {
            Some(true) => say(message!("ui-lesson-step-done", number = number, title = &title)),
            _ => say(message!("ui-lesson-step", number = number, title = &title)),
        };
        view! {
            <button
                class:done=move || is_done.get() == Some(true)
                aria-current=move || (position.get() == index).then_some("step")
                aria-label=name
                title=step.title.clone()
                on:click=move |_| lessons.go_to(index)
            >
                {number}
            </button>
        }
    };
    let stops = loaded.lesson.steps.iter().enumerate().map(stop).collect_view();
    view! {
        <div class="bar">
            <h2>{loaded.lesson.title.clone()}</h2>
            <Menu label=say(message!("ui-lesson-menu")) icon="⋯">{menu(lessons)}</Menu>
        </div>
        <div class="stops" hidden=loaded.lesson.steps.len() == 1>{stops}</div>
    }
    .into_any()
}

fn menu(lessons: Lessons) -> AnyView {
    let armed = RwSignal::new(false);
    // Resetting cannot be undone, so it takes a second press.
    let reset = move |event: MouseEvent| match armed.get_untracked() {
        true => lessons.reset(),
        false => {
            event.stop_propagation();
            armed.set(true);
        }
    };
    let reset_label = move || match armed.get() {
        true => say(message!("ui-lesson-reset-confirm")),
        false => say(message!("ui-lesson-reset")),
    };
    let leave = use_context::<Session>().map(|session| {
        let words = say(message!("ui-lesson-leave"));
        view! { <button on:click=move |_| session.leave_lesson()>{words}</button> }
    });
    view! {
        <button on:click=move |_| lessons.restart_step()>{say(message!("ui-lesson-restart"))}</button>
        <button class:destroy=armed on:click=reset>{reset_label}</button>
        {leave}
    }
    .into_any()
}

pub fn footer(lessons: Lessons, loaded: &Loaded, position: Memo<usize>) -> AnyView {
    let last = loaded.lesson.steps.len().saturating_sub(1);
    let is_done = watch(lessons, |step, progress| progress.is_done(step));
    let sequel = use_context::<Session>().zip(sequel(loaded)).map(|(session, name)| {
        view! {
            <button
                class:primary=is_done
                hidden=move || position.get() != last
                on:click=move |_| session.open_lesson(Ok(Source::BuiltIn(name.clone())))
            >
                {say(message!("ui-lesson-sequel"))}
            </button>
        }
    });
    view! {
        <div class="lesson-footer" hidden=last == 0>
            <button
                class="quiet"
                hidden=move || position.get() == 0
                on:click=move |_| lessons.go_to(position.get().saturating_sub(1))
            >
                {say(message!("ui-lesson-back"))}
            </button>
            <span class="spacer" />
            <button
                class:primary=is_done
                hidden=move || position.get() == last
                on:click=move |_| lessons.go_to(last.min(position.get() + 1))
            >
                {say(message!("ui-lesson-next"))}
            </button>
            {sequel}
        </div>
    }
    .into_any()
}

/// The built-in lesson after this one.
fn sequel(loaded: &Loaded) -> Option<String> {
    let Source::BuiltIn(own) = &loaded.source else { return None };
    course(loaded.language).into_iter().map(|(name, _)| name).skip_while(|name| name != own).nth(1)
}
