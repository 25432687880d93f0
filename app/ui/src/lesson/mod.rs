//! The lesson beside the editor.

mod earlier;
mod ending;
mod exercise;
mod frame;
mod prose;
mod question;

use std::sync::Arc;

use earlier::earlier_work;
use ending::ending;
use exercise::exercise;
use frame::{footer, header};
use leptos::html;
use leptos::prelude::*;
use planground_lesson::{Part, Step};
use planground_messages::message;
use planground_model::lessons::{StepProgress, is_only_prose};
use prose::prose;
use question::question;
use web_sys::{HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::on_demand::LESSON;
use crate::state::{Examiner, Lessons, Loaded, Session, say};

/// Must be the first pane. The styles read its classes to lay out the others, and to cover the
/// results while a question is unanswered.
#[component]
pub fn LessonPanel() -> impl IntoView {
    let lessons = expect_context::<Lessons>();
    move || match lessons.open.get() {
        Some(loaded) => Some(LESSON.view(move |parts| (parts.lesson)(loaded.clone()))),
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
    lessons.keep_in_step();
    let examiner = Examiner::new();
    let position = Memo::new(move |_| lessons.progress.read().position);
    let is_predicting = watch(lessons, |step, progress| progress.is_predicting(step));
    let (header, footer) = (header(lessons, &loaded, position), footer(lessons, &loaded, position));
    let is_alone = watch(lessons, |step, _| is_only_prose(step));
    let body = move || {
        let (position, steps) = (position.get(), &loaded.lesson.steps);
        let ending = (position + 1 == steps.len()).then(|| ending(lessons, &loaded));
        (steps.get(position).map(|it| step(lessons, examiner, it)), earlier_work(lessons), ending)
    };
    let (section, scroller) = (NodeRef::<html::Section>::new(), NodeRef::<html::Div>::new());
    // An embed that has only just started must not move the host's page.
    let is_own_page = use_context::<Session>().is_some();
    Effect::new(move |last: Option<Option<usize>>| {
        let (position, section, scroller) = (position.get(), section.get()?, scroller.get()?);
        let is_turn = last.flatten().is_some_and(|last| last != position);
        if is_turn {
            let _ = scroller.focus();
        }
        if is_turn || is_own_page {
            scroll_to_start(&section, &scroller);
        }
        Some(position)
    });
    view! {
        <section class="lesson" class:predicting=is_predicting class:alone=is_alone node_ref=section aria-label=say(message!("ui-lesson"))>
            {header}
            // `tabindex` lets the keyboard scroll a long step.
            <div class="lesson-step" tabindex="0" node_ref=scroller>{body}</div>
            {footer}
        </section>
        <p class="cover" hidden=move || !is_predicting.get()>{say(message!("ui-lesson-covered"))}</p>
    }
    .into_any()
}

/// Next is at the bottom of a step, so on a phone the next one's task would be above the screen.
fn scroll_to_start(section: &HtmlElement, scroller: &HtmlElement) {
    scroller.set_scroll_top(0);
    let nearest = ScrollIntoViewOptions::new();
    nearest.set_block(ScrollLogicalPosition::Nearest);
    if let Some(title) = section.first_element_child() {
        title.scroll_into_view_with_scroll_into_view_options(&nearest);
    }
}

/// Draws a step. Text below a question stays hidden until the question is answered.
fn step(lessons: Lessons, examiner: Examiner, step: &Step) -> AnyView {
    let answered = watch(lessons, |_, progress| progress.guesses.len());
    let after = move |questions: usize, content: AnyView| {
        view! { <div class="part" hidden=move || { answered.get() < questions }>{content}</div> }
    };
    let (mut parts, mut asked) = (Vec::new(), 0);
    for part in &step.parts {
        parts.push(match part {
            Part::Prose(nodes) => after(asked, prose(nodes).into_any()),
            Part::Question(_) => after(asked, question(lessons, examiner, asked)),
        });
        asked += usize::from(matches!(part, Part::Question(_)));
    }
    parts.push(after(asked, exercise(lessons, examiner, step)));
    let title = (!step.title.is_empty()).then(|| view! { <h3>{step.title.clone()}</h3> });
    (title, parts).into_any()
}
