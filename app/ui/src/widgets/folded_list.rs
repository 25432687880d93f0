use leptos::prelude::*;
use planground_messages::{Message, message};

use crate::state::say;

const MOST: usize = 200;

/// A sentence that unfolds into the paths or addresses that it counts. Nothing if there are none.
pub fn folded_list(summary: Message, names: &[String]) -> Option<AnyView> {
    let item = |name: &String| view! { <li><code>{name.clone()}</code></li> };
    let rest = names.len().saturating_sub(MOST);
    (!names.is_empty()).then(|| {
        view! {
            <details class="folded-list">
                <summary>{say(summary)}</summary>
                <ul tabindex="0">
                    {names.iter().take(MOST).map(item).collect_view()}
                    <li hidden=rest == 0>{say(message!("ui-list-more", count = rest))}</li>
                </ul>
            </details>
        }
        .into_any()
    })
}
