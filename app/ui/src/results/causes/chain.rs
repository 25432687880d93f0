//! The steps from a change back to its edit, each of which can be shown in the editor.

use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::summary;
use planground_protocol::{CauseStep, Chain, Effect};

use super::Why;
use crate::state::{Focus, Planner, say};

/// The chain of an open row, and the way from it to the picture.
#[component]
pub fn RowChain(address: String, cause: Memo<Chain>) -> impl IntoView {
    let planner = expect_context::<Planner>();
    let has_cascade = Memo::new(move |_| planner.shown.read().has_cascade);
    move || {
        let cause = Some(cause.get()).filter(|it| !it.steps.is_empty())?;
        let to_picture = use_context::<Why>().filter(|_| has_cascade.get());
        let words = say(message!("ui-causes-to-picture"));
        let link = to_picture.map(|why| why.button(words, address.clone()));
        Some(chain(message!("ui-causes-why"), &cause, link))
    }
}

/// The chain of an effect's first instance, under a line that names it.
pub fn effect_chain(effect: &Effect) -> AnyView {
    let address = effect.addresses.first().unwrap_or(&effect.block);
    let action = if effect.may_replace { "undecided" } else { effect.action.name() };
    let lead = message!("cause-change", address = address, action = action, count = 1_usize);
    chain(lead, &effect.chain, None)
}

fn chain(lead: Message, chain: &Chain, link: Option<AnyView>) -> AnyView {
    let because = |it: &CauseStep| step(message!("cause-because", step = it.text.clone()), it);
    let steps = chain.steps.iter().map(because);
    let remarks = chain.remarks.iter().map(|it| step(it.text.clone(), it));
    view! {
        <div class="chain">
            <p><strong>{say(lead)}</strong> " " {link}</p>
            <ol>{steps.chain(remarks).collect_view()}</ol>
        </div>
    }
    .into_any()
}

fn step(words: Message, CauseStep { span, range, .. }: &CauseStep) -> AnyView {
    let (focus, span) = (expect_context::<Focus>(), span.clone());
    let place = span.as_ref().zip(range.as_ref());
    let place = place.map(|(span, range)| say(summary::place(&span.file, range.start.line)));
    view! {
        <li>
            <button class="step" disabled=span.is_none() on:click=move |_| focus.follow(span.clone())>
                <span>{say(words)}</span> " "
                <span class="place">{place}</span>
            </button>
        </li>
    }
    .into_any()
}
