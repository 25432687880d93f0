//! The lesson beside the editor.

mod exercise;
mod frame;
mod prose;
mod question;

use std::sync::Arc;

use exercise::exercise;
use frame::{footer, header};
use leptos::prelude::*;
use planground_lesson::{Part, Step};
use planground_messages::message;
use planground_model::lessons::StepProgress;
use prose::prose;
use question::question;

use crate::on_demand::on_demand;
use crate::state::{Lessons, Loaded, say};

/// Must be the first pane. The styles read its classes to lay out the others, and to cover the
/// results while a question is unanswered.
#[component]
pub fn LessonPanel() -> impl IntoView {
    let lessons = expect_context::<Lessons>();
    move || match lessons.open.get() {
        Some(loaded) => Some(on_demand(move |parts| (parts.lesson)(loaded.clone()))),
        None if lessons.loading.get() => {
            let words = say(message!("ui-lesson-loading"));
            Some(
                view! { <p class="lesson predicting loading" role="status">{words}</p> }.into_any(),
            )
        }
        None => None,
    }
}

/// A memo of one fact about the current step, so that a view is redrawn only when that fact
/// changes.
fn watch<T>(lessons: Lessons, read: fn(&Step, &StepProgress) -> T) -> Memo<T>
where
    T: Default + PartialEq + Send + Sync + 'static,
{
    Memo::new(move |_| {
        lessons.progress.track();
        lessons.with_step(read).unwrap_or_default()
    })
}

pub fn panel(loaded: Arc<Loaded>) -> AnyView {
    let lessons = expect_context::<Lessons>();
    let position = Memo::new(move |_| lessons.progress.read().position);
    let is_predicting = watch(lessons, |step, progress| progress.is_predicting(step));
    let (header, footer) = (header(lessons, &loaded, position), footer(lessons, &loaded, position));
    let body = move || loaded.lesson.steps.get(position.get()).map(|it| step(lessons, it));
    view! {
        <section class="lesson" class:predicting=is_predicting aria-label=say(message!("ui-lesson"))>
            {header}
            {body}
            {footer}
        </section>
        <p class="cover" hidden=move || !is_predicting.get()>{say(message!("ui-lesson-covered"))}</p>
    }
    .into_any()
}

/// Draws a step. Text below a question stays hidden until the question is answered.
fn step(lessons: Lessons, step: &Step) -> AnyView {
    let answered = watch(lessons, |_, progress| progress.guesses.len());
    let after = move |questions: usize, content: AnyView| {
        view! { <div class="part" hidden=move || { answered.get() < questions }>{content}</div> }
    };
    let (mut parts, mut asked) = (Vec::new(), 0);
    for part in &step.parts {
        parts.push(match part {
            Part::Prose(nodes) => after(asked, prose(nodes).into_any()),
            Part::Question(_) => after(asked, question(lessons, asked)),
        });
        asked += usize::from(matches!(part, Part::Question(_)));
    }
    parts.push(after(asked, exercise(lessons, step)));
    let title = (!step.title.is_empty()).then(|| view! { <h3>{step.title.clone()}</h3> });
    // `tabindex` lets the keyboard scroll a long step.
    view! { <div class="lesson-step" tabindex="0">{title}{parts}</div> }.into_any()
}
