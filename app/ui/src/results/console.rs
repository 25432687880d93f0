//! Evaluates expressions against the plan, in any module instance.

use leptos::html;
use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::console::{self, History};
use planground_model::summary;
use planground_protocol::{Diagnostic, Evaluated, Reply, Request};
use web_sys::{KeyboardEvent, SubmitEvent};

use super::problem::problem;
use crate::state::{Engine, Planner, say};
use crate::widgets::shown_value;

/// How many entries the log shows. The arrow keys still recall older ones.
const MOST_ENTRIES: usize = 200;
/// How many module instances the scope list offers.
const MOST_SCOPES: usize = 2000;

struct Entry {
    scope: String,
    expression: String,
    answer: Result<Evaluated, Vec<Diagnostic>>,
    remark: Option<Message>,
}

#[component]
pub fn Console() -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let entries = RwSignal::<Vec<Entry>>::default();
    let chosen = RwSignal::new(String::new());
    // The chosen module instance may have left the plan.
    let scope = Memo::new(move |_| {
        Some(chosen.get())
            .filter(|scope| planner.shown.read().scopes.contains(scope))
            .unwrap_or_default()
    });
    let evaluate = Callback::new(move |expression: String| {
        let scope = scope.get_untracked();
        let request = Request::Console { scope: scope.clone(), expression: expression.clone() };
        engine.ask(request, move |reply| {
            let Some(mut entries) = entries.try_write() else { return };
            let latest = planner.latest.get_untracked().unwrap_or_default();
            let (answer, remark) = match reply {
                Some(Reply::Console(answer)) if untrack(|| planner.has_result()) => {
                    let remark = console::remark(&answer, &latest);
                    (answer, remark)
                }
                _ => {
                    let errors = summary::errors(&latest).take(1).cloned().collect();
                    (Err(errors), Some(message!("ui-console-no-plan")))
                }
            };
            entries.push(Entry { scope, expression, answer, remark });
            if entries.len() > MOST_ENTRIES {
                entries.remove(0);
            }
        });
    });
    let log = NodeRef::<html::Div>::new();
    Effect::new(move || {
        entries.track();
        if let Some(log) = log.get() {
            request_animation_frame(move || log.set_scroll_top(log.scroll_height()));
        }
    });
    view! {
        <div class="console-log" role="log" tabindex="0" node_ref=log>
            <p class="remark">{say(message!("ui-console-explanation"))}</p>
            {move || entries.read().iter().map(entry).collect_view()}
        </div>
        <div class="console-input">
            <ScopeChoice scope chosen />
            <Prompt evaluate />
        </div>
    }
}

fn entry(Entry { scope, expression, answer, remark }: &Entry) -> AnyView {
    let answer = match answer {
        Ok(Evaluated { value, ty }) => {
            view! { <p class="answer">{shown_value(value)} <span class="type">{ty.clone()}</span></p> }
                .into_any()
        }
        Err(problems) => problems.iter().map(problem).collect_view().into_any(),
    };
    view! {
        <div class="entry">
            <p class="question"><span class="remark">{format!("{scope}> ")}</span>{expression.clone()}</p>
            {answer}
            {remark.clone().map(|remark| view! { <p class="remark">{say(remark)}</p> })}
        </div>
    }
    .into_any()
}

#[component]
fn ScopeChoice(scope: Memo<String>, chosen: RwSignal<String>) -> impl IntoView {
    let planner = expect_context::<Planner>();
    let scopes = Memo::new(move |_| {
        planner.shown.read().scopes.iter().take(MOST_SCOPES).cloned().collect::<Vec<_>>()
    });
    let option = move |address: String| {
        let label =
            if address.is_empty() { say(message!("ui-root-module")) } else { address.clone() };
        let selected = address == scope.get();
        view! { <option value=address prop:selected=selected>{label}</option> }
    };
    view! {
        <span class="select drops" hidden=move || scopes.read().len() < 2>
            <select
                aria-label=say(message!("ui-console-scope"))
                on:change=move |event| chosen.set(event_target_value(&event))
            >
                {move || scopes.get().into_iter().map(option).collect_view()}
            </select>
        </span>
    }
}

#[component]
fn Prompt(evaluate: Callback<String>) -> impl IntoView {
    let typed = RwSignal::new(String::new());
    let history = StoredValue::new(History::default());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let expression = typed.get_untracked();
        if !expression.trim().is_empty() {
            history.write_value().record(&expression);
            typed.set(String::new());
            evaluate.run(expression);
        }
    };
    let recall = move |event: KeyboardEvent| {
        let mut history = history.write_value();
        let line = match event.key().as_str() {
            "ArrowUp" => history.older(&typed.get_untracked()),
            "ArrowDown" => history.newer(),
            _ => None,
        };
        if let Some(line) = line {
            event.prevent_default();
            typed.set(line.to_owned());
        }
    };
    view! {
        <form class="field-row" on:submit=submit>
            <input
                aria-label=say(message!("ui-console-expression"))
                placeholder="[for n in range(3) : n * n]"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                prop:value=typed
                on:input=move |event| typed.set(event_target_value(&event))
                on:keydown=recall
            />
            <button>{say(message!("ui-console-evaluate"))}</button>
        </form>
    }
}
