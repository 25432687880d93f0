use leptos::prelude::*;
use planground_messages::message;
use planground_model::marks::severity_name;
use planground_model::{modules, summary, words};
use planground_protocol::{Diagnostic, Edit};

use crate::on_demand::{EXPLANATIONS, MODULES};
use crate::state::{Focus, Planner, Workspace, say};

pub fn problems(found: Vec<Diagnostic>) -> Option<AnyView> {
    (!found.is_empty()).then(|| {
        EXPLANATIONS.view(move |parts| found.iter().map(parts.problem).collect_view().into_any())
    })
}

/// An error, warning or hint, with buttons that show its source and apply its fix.
pub fn problem(diagnostic: &Diagnostic) -> AnyView {
    let focus = expect_context::<Focus>();
    let place = diagnostic.span.clone().map(|span| {
        let words = say(summary::place(&span.file, diagnostic.line));
        let reveal = move |_| focus.reveal(Some(span.clone()));
        view! { <button class="link place" on:click=reveal>{words}</button> }
    });
    let instances = diagnostic.instances.first().map(|first| {
        let others = diagnostic.instance_count.saturating_sub(1);
        let words = say(message!("ui-problem-instances", first = first, others = others));
        view! { <p class="remark">{words}</p> }
    });
    let block = diagnostic.span.clone();
    let offer = modules::is_not_installed(diagnostic)
        .then(|| MODULES.view(move |views| (views.offer)(block.clone())));
    view! {
        <div class=format!("problem is-{}", severity_name(diagnostic.severity))>
            <p class="title"><strong lang="en">{diagnostic.title.clone()}</strong> {place}</p>
            <p>{say(diagnostic.detail.clone())}</p>
            {instances}
            {offer}
            {diagnostic.suggestion.clone().map(suggestion)}
        </div>
    }
    .into_any()
}

fn suggestion(edit: Edit) -> AnyView {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let label = say(words::suggestion(&edit));
    let accept = move |_| {
        // The edit's offsets fit only the text that was planned.
        if planner.is_fresh() && !untrack(|| planner.is_stale()) {
            let done = message!("ui-suggestion-taken", name = &edit.text);
            workspace.edit(done, std::slice::from_ref(&edit));
        }
    };
    view! { <button on:click=accept>{label}</button> }.into_any()
}
