//! What a change does to one deployment.

use std::collections::HashSet;

use leptos::prelude::*;
use planground_messages::message;
use planground_model::{cascade, comparison};
use planground_protocol::{
    CauseGroup, CauseStep, Deployment, Doubt, Effect, Presence, Review, Verdict,
};

use crate::state::{Importer, Session, Workspace, browser, say};
use crate::widgets::{action_badge, folded_list};

/// Of each kind of item. The editor shows the rest.
const MOST: usize = 20;

/// The verdict on the only deployment is the headline, and is not repeated.
pub fn review(review: &Review, is_only: bool) -> AnyView {
    let Some(deployment) = review.deployment.clone() else { return ().into_any() };
    let (name, explanation) = (deployment.name(), &review.explanation);
    let title = if name == "." { say(message!("ui-root")) } else { name };
    let undecided = explanation.changes.iter().filter(|it| it.may_replace);
    let undecided: HashSet<_> = undecided.map(|it| it.address.as_str()).collect();
    view! {
        <section class="compared" aria-label=title.clone()>
            <header>
                <h3>{title.clone()}</h3>
                {(deployment.presence != Presence::Unknown).then(|| open_button(deployment.clone()))}
            </header>
            <p>{(!is_only).then(|| say(Verdict::of([review]).text()))} " " {explanation.summary.clone().map(say)}</p>
            {first_of(&explanation.causes.groups, &|it| group(it, &undecided))}
            <div class="caution">{first_of(&review.open_questions(), &doubt)}</div>
            <div class="remark">{first_of(&review.notes(), &doubt)}</div>
        </section>
    }
    .into_any()
}

fn first_of<T>(items: &[T], show: &dyn Fn(&T) -> AnyView) -> Vec<AnyView> {
    let more = (items.len() > MOST).then(|| {
        let words = say(message!("ui-list-more", count = items.len() - MOST));
        view! { <p class="remark">{words}</p> }.into_any()
    });
    items.iter().take(MOST).map(show).chain(more).collect()
}

/// The editor has the picture, the attributes and the rewrites.
fn open_button(deployment: Deployment) -> AnyView {
    let (comparer, session) = (expect_context::<Importer>().comparer, expect_context::<Session>());
    let workspace = expect_context::<Workspace>();
    let open = move |_| {
        let Some((base, head)) = comparer.base.get().zip(comparer.head.get()) else { return };
        let mut project = comparison::project(&base, &head, &deployment);
        project.dialect = workspace.project().read_untracked().dialect;
        (project.seed, project.clock) = (browser::random(), browser::now());
        comparer.open.set(false);
        session.open_new(project, true);
    };
    view! { <button on:click=open>{say(message!("ui-compare-open"))}</button> }.into_any()
}

fn group(group: &CauseGroup, undecided: &HashSet<&str>) -> AnyView {
    view! {
        <h4>{say(group.headline.clone())}</h4>
        {first_of(&group.effects, &|it| effect(it, undecided))}
    }
    .into_any()
}

fn effect(effect: &Effect, undecided: &HashSet<&str>) -> AnyView {
    let Effect { action, addresses, chain, is_collateral, .. } = effect;
    let may_replace = addresses.iter().any(|it| undecided.contains(it.as_str()));
    let (name, count) = match &addresses[..] {
        [only] => (only, None),
        _ => (&effect.block, Some(addresses.len())),
    };
    let step = |step: &CauseStep| {
        let place = step.range.as_ref().map(|it| format!(" ({}:{})", it.filename, it.start.line));
        view! { <p>{say(message!("cause-because", step = step.text.clone()))} {place}</p> }
            .into_any()
    };
    let remark = |it: &CauseStep| view! { <p>{say(it.text.clone())}</p> }.into_any();
    let collateral =
        is_collateral.then(|| view! { <em>{say(message!("ui-compare-collateral"))}</em> });
    let instances =
        count.and_then(|count| folded_list(message!("ui-instances", count = count), addresses));
    view! {
        <details class="effect">
            <summary>
                {action_badge(cascade::action(*action, may_replace), count)}
                " " <code>{name.clone()}</code> " " {collateral}
            </summary>
            {first_of(&chain.steps, &step)}
            {first_of(&chain.remarks, &remark)}
            {instances}
        </details>
    }
    .into_any()
}

fn doubt(Doubt { text, addresses }: &Doubt) -> AnyView {
    folded_list(text.clone(), addresses)
        .unwrap_or_else(|| view! { <p>{say(text.clone())}</p> }.into_any())
}
