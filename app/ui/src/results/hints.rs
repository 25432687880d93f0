//! Planground's own advice. It is styled unlike the real tool's errors, and can be dismissed.

use leptos::prelude::*;
use planground_messages::message;
use planground_model::advice::Dismissed;
use planground_model::summary;
use planground_protocol::{Hint, Remedy};

use super::rewrite::{ToForEach, fix_button};
use crate::on_demand::CURES;
use crate::state::{Focus, Planner, Workspace, say};

const MOST: usize = 10;

/// Remembers which hints were dismissed, until another project is opened.
pub fn provide_dismissed() {
    let (dismissed, workspace) = (RwSignal::<Dismissed>::default(), expect_context::<Workspace>());
    Effect::new(move || {
        workspace.edition.track();
        dismissed.set(Dismissed::default());
    });
    provide_context(dismissed);
}

/// The hints on one block, or those that concern no block.
#[component]
pub fn Hints(block: Option<String>) -> impl IntoView {
    let (planner, dismissed) =
        (expect_context::<Planner>(), expect_context::<RwSignal<Dismissed>>());
    let hints =
        Memo::new(move |_| dismissed.read().remaining(&planner.shown.read(), block.as_deref()));
    move || hints.get().into_iter().take(MOST).map(|it| hint(it, dismissed)).collect_view()
}

fn hint(hint: Hint, dismissed: RwSignal<Dismissed>) -> AnyView {
    let (focus, span) = (expect_context::<Focus>(), hint.span.clone());
    let (text, place) =
        (say(hint.text.clone()), say(summary::place(&span.file, hint.range.start.line)));
    let remedy = match (&hint.remedy, hint.block.clone()) {
        (Remedy::Edits(edits), _) => Some(fix_button(message!("ui-hint-fix"), edits.clone())),
        (Remedy::ToForEach, Some(block)) => Some(view! { <ToForEach block /> }.into_any()),
        (&Remedy::Cure(number), _) => {
            Some(CURES.view(move |cure| cure(number, message!("ui-hint-fix"))))
        }
        (&Remedy::Commands(number), _) => {
            Some(CURES.view(move |cure| cure(number, message!("ui-hint-commands"))))
        }
        _ => None,
    };
    let place = hint.has_place().then(|| {
        view! { <button class="link" on:click=move |_| focus.reveal(Some(span.clone()))>{place}</button> }
    });
    view! {
        <div class="hint" role="note">
            <p class="title">
                <strong>{say(message!("ui-hint"))}</strong>
                {place}
                <button class="link" on:click=move |_| dismissed.write().add(&hint)>
                    {say(message!("ui-hint-dismiss"))}
                </button>
            </p>
            <p>{text}</p>
            {remedy}
        </div>
    }
    .into_any()
}
