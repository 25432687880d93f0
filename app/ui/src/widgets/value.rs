use leptos::prelude::*;
use planground_model::words;
use planground_protocol::{Action, Shown};

use crate::state::{Words, say};

/// A value, with the look of its kind: plain, unknown, sensitive or assumed.
pub fn shown_value(value: &Shown) -> AnyView {
    let (class, text) = expect_context::<Words>().with(|catalog| words::shown(value, catalog));
    view! { <span class=class>{text}</span> }.into_any()
}

/// An action's sign and word, with an optional count of instances: `− 2 destroy`.
pub fn action_badge(action: Action, count: Option<usize>) -> AnyView {
    let look = words::look(action);
    let undecided = if action == Action::UpdateOrReplace { " undecided" } else { "" };
    view! {
        <span class=format!("action {}{undecided}", look.tone)>
            <span class="sign" aria-hidden="true">{look.sign}</span>
            {count.map(|count| format!("{count} "))}
            {say(look.word)}
        </span>
    }
    .into_any()
}
