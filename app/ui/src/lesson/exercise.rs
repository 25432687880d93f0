//! Hints, the solution and the verdict.

use leptos::prelude::*;
use planground_lesson::Step;
use planground_messages::message;

use super::prose::{line, prose};
use super::watch;
use crate::state::{Examiner, Lessons, say};

pub fn exercise(lessons: Lessons, examiner: Examiner, step: &Step) -> AnyView {
    let uncovered = watch(lessons, |_, progress| progress.hints);
    let hints = step.hints.iter().enumerate().map(|(index, hint)| {
        view! { <div class="hint" hidden=move || uncovered.get() <= index>{prose(hint)}</div> }
    });
    let total = step.hints.len();
    let ask = move || say(message!("ui-lesson-hint", number = uncovered.get() + 1, total = total));
    view! {
        <div aria-live="polite">{hints.collect_view()}</div>
        <div class="lesson-help" hidden=total == 0 && step.solution.is_none()>
            <button
                hidden=move || { uncovered.get() >= total }
                on:click=move |_| lessons.note(|progress| progress.hints += 1)
            >
                {ask}
            </button>
            <button hidden=step.solution.is_none() on:click=move |_| lessons.show_solution()>
                {say(message!("ui-lesson-solution"))}
            </button>
        </div>
        {step.check.is_some().then(|| (verdict(examiner), other_state(lessons)))}
    }
    .into_any()
}

/// After Apply the results may say "No changes" while the verdict counts three to destroy.
fn other_state(lessons: Lessons) -> AnyView {
    let differs = Memo::new(move |_| lessons.graded_instead().is_some());
    let remark = move || {
        view! {
            <p class="other-state">
                {say(message!("ui-lesson-other-state"))} " "
                <button class="link" on:click=move |_| lessons.show_graded()>
                    {say(message!("ui-lesson-state-restore"))}
                </button>
            </p>
        }
    };
    view! { <div aria-live="polite">{move || differs.get().then(remark)}</div> }.into_any()
}

fn verdict(examiner: Examiner) -> AnyView {
    // A memo, or screen readers would announce the same verdict after every keystroke.
    let verdict = Memo::new(move |_| examiner.verdict.get());
    let words = move || {
        let (headline, detail) = match verdict.get() {
            None => (message!("ui-lesson-checking"), None),
            Some(Ok(None)) => (message!("ui-lesson-solved"), None),
            Some(Ok(Some(it))) if it.is_hidden => (message!("ui-lesson-varied"), Some(it.why)),
            Some(Ok(Some(it))) => (message!("ui-lesson-unsolved"), Some(it.why)),
            Some(Err(reason)) => (message!("ui-lesson-ungraded"), Some(reason)),
        };
        view! { <strong>{say(headline)}</strong>" "{detail.map(|it| line(&say(it)))} }
    };
    let is_solved = move || verdict.get() == Some(Ok(None));
    view! { <p class="grade" class:right=is_solved role="status">{words}</p> }.into_any()
}
