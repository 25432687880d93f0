use leptos::prelude::*;
use planground_messages::message;
use planground_protocol::{Obstacle, UnknownKey, UnknownKeys};

use super::rewrite::fix_button;
use super::trace::trace;
use crate::state::{Focus, say};

/// How many known keys are listed, and how many unknown ones.
const MOST: usize = 8;

/// Which of a block's keys are known, which are not, and what those wait for.
pub fn unknown_keys(keys: &UnknownKeys) -> AnyView {
    let known = |key: &String| {
        view! {
            <li>
                <code>{key.clone()}</code>
                <span class="remark">{say(message!("ui-key-known"))}</span>
            </li>
        }
    };
    let unknown = |key| unknown_key(key, keys.obstacle == Obstacle::NotSimulated);
    let is_secret = keys.obstacle == Obstacle::Sensitive;
    let more = |count: usize| {
        let rest = count.checked_sub(MOST).filter(|rest| *rest > 0)?;
        Some(view! { <li class="remark">{say(message!("ui-keys-more", count = rest))}</li> })
    };
    view! {
        <ul class="keys" hidden=is_secret aria-label=say(message!("ui-keys"))>
            {keys.known.iter().take(MOST).map(known).collect_view()}
            {more(keys.known.len())}
            {keys.unknown.iter().take(MOST).map(unknown).collect_view()}
            {more(keys.unknown.len())}
        </ul>
        {keys.fix.as_ref().map(|fix| fix_button(fix.label.clone(), fix.edits()))}
        {trace(&keys.trace)}
    }
    .into_any()
}

fn unknown_key(key: &UnknownKey, not_simulated: bool) -> AnyView {
    let UnknownKey { waits_for, source, candidate } = key;
    let (focus, source) = (expect_context::<Focus>(), source.clone());
    let (class, state, relation) = match (candidate, not_simulated) {
        (Some(candidate), _) => ("value", candidate.clone(), message!("ui-key-filtered")),
        (None, true) => {
            ("value assumed", say(message!("ui-value-not-simulated")), message!("ui-key-needs"))
        }
        (None, false) => {
            ("value unknown", say(message!("ui-key-unknown")), message!("ui-key-waits-for"))
        }
    };
    view! {
        <li>
            <span class=class>{state}</span>
            <span class="remark">{say(relation)}</span>
            <button
                class="link"
                disabled=source.is_none()
                on:click=move |_| focus.reveal(source.clone())
            >
                <code>{waits_for.clone()}</code>
            </button>
        </li>
    }
    .into_any()
}
