//! "Predict the plan".

use leptos::prelude::*;
use planground_lesson::{Answer, Guess, Question};
use planground_messages::message;
use web_sys::SubmitEvent;

use super::prose::line;
use crate::state::{Examiner, Lessons, say};

/// The step's question at `index`, once the engine has answered it.
pub fn question(lessons: Lessons, examiner: Examiner, index: usize) -> AnyView {
    let given = Memo::new(move |_| {
        lessons.progress.track();
        lessons.with_step(|_, progress| progress.guesses.get(index).cloned()).flatten()
    });
    let body = move || match examiner.questions.get()? {
        Ok(questions) => Some(form(lessons, index, questions.into_iter().nth(index)?, given)),
        Err(reason) => Some(
            view! {
                <p class="grade" role="alert">{say(reason)}</p>
                <button on:click=move |_| examiner.ask_questions()>
                    {say(message!("ui-lesson-retry"))}
                </button>
            }
            .into_any(),
        ),
    };
    body.into_any()
}

fn form(lessons: Lessons, index: usize, question: Question, given: Memo<Option<Guess>>) -> AnyView {
    let guess = RwSignal::new(Guess::default());
    Effect::new(move || guess.set(given.get().unwrap_or_default()));
    let is_given = move || given.read().is_some();
    let may_be_empty = matches!(question.answer, Answer::Chosen { is_multiple: true, .. });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        lessons.note(|progress| {
            // Another tab may have answered meanwhile.
            if progress.guesses.len() == index {
                progress.guesses.push(guess.get_untracked());
            }
        });
    };
    let (text, fields) = (line(&question.text), fields(&question, guess, given));
    view! {
        <form class="question" on:submit=submit>
            <fieldset disabled=is_given>
                <legend>{text}</legend>
                {fields}
                <button
                    hidden=is_given
                    disabled=move || !may_be_empty && *guess.read() == Guess::default()
                >
                    {say(message!("ui-lesson-answer"))}
                </button>
            </fieldset>
            <div role="status">{move || given.get().map(|guess| reveal(&question, &guess))}</div>
        </form>
    }
    .into_any()
}

fn fields(question: &Question, guess: RwSignal<Guess>, given: Memo<Option<Guess>>) -> AnyView {
    let Answer::Chosen { choices, right, is_multiple } = question.answer.clone() else {
        return view! {
            <input
                aria-label=say(message!("ui-lesson-your-answer"))
                autocomplete="off"
                autocapitalize="off"
                prop:value=move || guess.read().typed.clone()
                on:input=move |event| guess.write().typed = event_target_value(&event)
            />
        }
        .into_any();
    };
    let choice = |(index, text): (usize, &String)| {
        let is_right = right.contains(&index);
        let toggle = move |_| {
            guess.update(|Guess { chosen, .. }| {
                chosen.retain(|_| is_multiple);
                if !chosen.remove(&index) {
                    chosen.insert(index);
                }
            });
        };
        view! {
            <label class:right=move || is_right && given.read().is_some()>
                <input
                    type=if is_multiple { "checkbox" } else { "radio" }
                    name="choice"
                    prop:checked=move || guess.read().chosen.contains(&index)
                    on:change=toggle
                />
                <span>{line(text)}</span>
            </label>
        }
    };
    choices.iter().enumerate().map(choice).collect_view().into_any()
}

fn reveal(question: &Question, guess: &Guess) -> AnyView {
    let is_right = question.answer.accepts(guess);
    let headline = match &question.answer {
        _ if is_right => message!("ui-lesson-right"),
        Answer::Typed(answer) => message!("ui-lesson-wrong", answer = answer),
        Answer::Chosen { right, .. } if right.is_empty() => message!("ui-lesson-wrong-none"),
        Answer::Chosen { choices, right, .. } => {
            let right: Vec<&str> =
                right.iter().filter_map(|it| Some(&**choices.get(*it)?)).collect();
            message!("ui-lesson-wrong", answer = right.join("; "))
        }
    };
    view! {
        <p class="grade" class:right=is_right>
            <strong>{line(&say(headline))}</strong>" "{question.explanation.as_deref().map(line)}
        </p>
    }
    .into_any()
}
