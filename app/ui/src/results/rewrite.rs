//! Buttons that edit the text. An edit's offsets are valid only in the text that was planned.

use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_protocol::{Declined, Edit, Reply, Request, Rewrite, Totals};

use crate::state::{Engine, Planner, Workspace, say};

fn fits(planner: Planner) -> bool {
    planner.is_fresh() && !untrack(|| planner.is_stale())
}

pub fn fix_button(label: Message, edits: Vec<Edit>) -> AnyView {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let accept = move |_| {
        if fits(planner) {
            workspace.edit(message!("ui-fixed"), &edits);
        }
    };
    view! { <button class="fix" on:click=accept>{say(label)}</button> }.into_any()
}

/// What the plan after a rewrite showed, and then what to mind.
fn proof(rewrite: &Rewrite) -> Message {
    let Totals { add, change, destroy, .. } = rewrite.totals;
    let verdict = match rewrite.doubt() {
        Some(reason) => message!("ui-rewrite-unproved", reason = reason),
        None if rewrite.moves_nothing => message!("ui-rewrite-unapplied"),
        None => message!("ui-rewrite-proved", add = add, change = change, destroy = destroy),
    };
    let notes = rewrite.notes.iter().cloned();
    notes.fold(verdict, |first, next| message!("ui-rewrite-noted", first = first, next = next))
}

/// Proves a hint's cure and makes it, or shows its commands, or says why it does not work.
pub fn cure(number: u32, label: Message) -> AnyView {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let (engine, answer) =
        (expect_context::<Engine>(), RwSignal::<Option<Result<Rewrite, Message>>>::new(None));
    Effect::new(move || {
        workspace.project().track();
        answer.set(None);
    });
    let ask = move |_| {
        let revision = workspace.revision();
        // The number counts the hints of the text that was planned.
        if fits(planner) {
            engine.ask(Request::Cure(number), move |reply| match reply {
                _ if revision != workspace.revision() || !fits(planner) => {}
                Some(Reply::Cure(Ok(rewrite))) if !rewrite.needs_commands => {
                    workspace.edit(proof(&rewrite), &rewrite.edits)
                }
                Some(Reply::Cure(found)) => drop(answer.try_set(Some(found))),
                _ => {}
            });
        }
    };
    let outcome = move || {
        Some(match answer.get()? {
            Ok(rewrite) => {
                let words = [rewrite.description.clone(), rewrite.outcome()]
                    .into_iter()
                    .chain(rewrite.notes.clone());
                let words = words.map(say).collect::<Vec<_>>().join(" ");
                view! { <p>{words}</p> <pre tabindex="0">{rewrite.commands()}</pre> }.into_any()
            }
            Err(reason) => view! { <p class="declined">{say(reason)}</p> }.into_any(),
        })
    };
    view! {
        <button class="fix" on:click=ask>{say(label)}</button>
        <div class="tried" aria-live="polite">{outcome}</div>
    }
    .into_any()
}

/// Rewrites a block to `for_each`, or says why not, or asks which attribute is to be the key.
#[component]
pub fn ToForEach(block: String) -> impl IntoView {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let (engine, block) = (expect_context::<Engine>(), StoredValue::new(block));
    let declined = RwSignal::<Option<Declined>>::new(None);
    Effect::new(move || {
        workspace.project().track();
        declined.set(None);
    });
    let ask = move |key: Option<String>| {
        let request = Request::ToForEach { block: block.get_value(), key };
        planner.when_fresh(move |_| {
            let revision = workspace.revision();
            engine.ask(request, move |reply| match reply {
                _ if revision != workspace.revision() || !fits(planner) => {}
                Some(Reply::ToForEach(Ok(rewrite))) => {
                    workspace.edit(proof(&rewrite), &rewrite.edits)
                }
                Some(Reply::ToForEach(Err(reason))) => drop(declined.try_set(Some(reason))),
                _ => {}
            });
        });
    };
    let choice = move |key: Option<String>| {
        let label = key
            .as_ref()
            .map_or(message!("ui-to-for-each"), |key| message!("ui-key-by", name = key));
        view! { <button class="fix" on:click=move |_| ask(key.clone())>{say(label)}</button> }
    };
    let choices = move || match declined.get() {
        Some(Declined { keys, .. }) => keys.into_iter().map(Some).map(choice).collect_view(),
        None => vec![choice(None)],
    };
    view! {
        <p class="declined" aria-live="polite">{move || declined.get().map(|it| say(it.reason))}</p>
        <div class="choices">{choices}</div>
    }
}

/// Offers `moved` blocks when a destroy and a create are one object under a new name.
#[component]
pub fn Renames() -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let workspace = expect_context::<Workspace>();
    // The rewrite, and the revision of the text that its offsets refer to.
    let offer = RwSignal::<Option<(Rewrite, u32)>>::new(None);
    Effect::new(move || {
        planner.shown.track();
        let revision = workspace.revision();
        if planner.is_fresh() {
            engine.ask(Request::Renames, move |reply| {
                if let (Some(Reply::Renames(found)), true) =
                    (reply, revision == workspace.revision())
                {
                    offer.try_set(found.map(|rewrite| (rewrite, revision)));
                }
            });
        }
    });
    let accept = move |_| {
        if let Some((rewrite, _)) = offer.get_untracked().filter(|it| it.1 == workspace.revision())
        {
            workspace.edit(proof(&rewrite), &rewrite.edits);
        }
    };
    let words =
        Memo::new(move |_| offer.get().map(|(it, _)| (it.description.clone(), it.commands())));
    move || {
        let (description, commands) = words.get()?;
        Some(view! {
            <div class="hint" role="note">
                <p class="title"><strong>{say(message!("ui-renamed"))}</strong></p>
                <p>{say(description)}</p>
                <button class="fix" on:click=accept>{say(message!("ui-add-moved"))}</button>
                <details>
                    <summary>{say(message!("ui-as-commands"))}</summary>
                    <pre>{commands}</pre>
                </details>
            </div>
        })
    }
}
