//! *Compare two versions*: takes two folders or zips, and says what the change would destroy.

mod review;

use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_protocol::{Reply, Request, Review, Verdict, Versions};

use crate::state::{Comparer, Engine, Importer, Slot, Workspace, browser, say};
use crate::widgets::folded_list;

/// `None` while the engine works.
type Answer = Option<Result<Vec<Review>, Message>>;

pub fn form() -> AnyView {
    let comparer = expect_context::<Importer>().comparer;
    let (engine, project) = (expect_context::<Engine>(), expect_context::<Workspace>().project());
    let (answer, workspace) = (RwSignal::<Answer>::new(None), RwSignal::new(String::new()));
    let (attempt, asked) = (RwSignal::new(()), StoredValue::new(0));
    Effect::new(move || {
        attempt.track();
        let (workspace, versions) = (workspace.get(), comparer.base.get().zip(comparer.head.get()));
        *asked.write_value() += 1;
        answer.set(None);
        let Some((base, head)) = versions else { return };
        let (base, head, own) = (base.files.clone(), head.files.clone(), asked.get_value());
        let dialect = project.read_untracked().dialect;
        let versions = Versions { base, head, dialect, workspace, clock: browser::now() };
        engine.ask(Request::Compare(versions), move |reply| {
            if asked.try_get_value() == Some(own) {
                answer.set(Some(match reply {
                    Some(Reply::Compare(answer)) => answer,
                    _ => Err(message!("ui-compare-failed")),
                }));
            }
        });
    });
    let has_both = move || comparer.base.read().is_some() && comparer.head.read().is_some();
    let outcome = move || {
        has_both().then(|| match &*answer.read() {
            None => view! { <p class="remark">{say(message!("ui-compare-working"))}</p> }.into_any(),
            Some(Ok(reviews)) => verdict(reviews, comparer),
            Some(Err(reason)) => view! {
                <p class="error">
                    {say(reason.clone())} " "
                    <button class="link" on:click=move |_| attempt.set(())>{say(message!("ui-retry"))}</button>
                </p>
            }
            .into_any(),
        })
    };
    let reviews = move || {
        let answer = answer.read();
        let mut reviews: Vec<_> = answer.iter().flatten().flatten().collect();
        reviews.sort_by_key(|it| it.urgency());
        reviews.iter().map(|it| review::review(it, reviews.len() == 1)).collect_view()
    };
    let wants_workspace = move || {
        let answer = answer.read();
        let mut doubts = answer.iter().flatten().flatten().flat_map(|it| &it.doubts);
        !workspace.read().is_empty() || doubts.any(|it| it.text.code == "review-workspace")
    };
    view! {
        <div class="comparison">
            <p class="remark">{say(message!("ui-compare-explanation"))}</p>
            <div class="versions">
                {version(message!("ui-compare-base"), comparer.base, comparer)}
                {version(message!("ui-compare-head"), comparer.head, comparer)}
            </div>
            <p class="error" role="alert">{move || comparer.refusal.get().map(say)}</p>
            <label class="choice" hidden=move || !wants_workspace()>
                <span>{say(message!("ui-compare-workspaces"))}</span>
                <input
                    placeholder="dev, prod"
                    autocapitalize="off"
                    spellcheck="false"
                    on:change=move |event| workspace.set(event_target_value(&event).trim().to_owned())
                />
            </label>
            <div role="status">{outcome}</div>
            {reviews}
        </div>
    }
    .into_any()
}

fn version(title: Message, slot: Slot, comparer: Comparer) -> AnyView {
    let title = say(title);
    let contents = move || match slot.get() {
        None => view! { <p class="remark">{say(message!("ui-compare-nothing"))}</p> }.into_any(),
        Some(version) => {
            let left_out = message!("ui-import-left-out", count = version.left_out.len());
            view! {
                <p>{say(message!("ui-compare-files", count = version.files.len()))}</p>
                {folded_list(left_out, &version.left_out)}
            }
            .into_any()
        }
    };
    view! {
        <div role="group" aria-label=title.clone()>
            <h3>{title.clone()}</h3>
            {contents}
            <div class="picks">
                <button on:click=move |_| comparer.pick(slot, true)>{say(message!("ui-compare-folder"))}</button>
                <button on:click=move |_| comparer.pick(slot, false)>{say(message!("ui-compare-zip"))}</button>
            </div>
        </div>
    }
    .into_any()
}

fn verdict(reviews: &[Review], comparer: Comparer) -> AnyView {
    let verdict = Verdict::of(reviews);
    let lacks = |slot: Slot| slot.read().as_ref().is_some_and(|it| !it.left_out.is_empty());
    let lack = (lacks(comparer.base) || lacks(comparer.head))
        .then(|| say(message!("ui-compare-left-out")));
    view! { <p class="verdict" class:destroy={verdict.destroy > 0}>{say(verdict.text())} " " {lack}</p> }
        .into_any()
}
