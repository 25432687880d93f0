use std::collections::BTreeSet;

use leptos::prelude::*;
use planground_messages::message;
use planground_model::sharing::{self, Part};
use planground_protocol::{Project, Reply, Request, Secrets};

use crate::state::{Engine, say};

/// What goes into the link, and what that would give away.
#[component]
pub fn Contents(
    project: StoredValue<Project>,
    withheld: RwSignal<BTreeSet<Part>>,
) -> impl IntoView {
    let secrets = RwSignal::new(Secrets::default());
    let request = Request::Secrets(sharing::versions(&project.read_value()));
    expect_context::<Engine>().ask(request, move |reply| {
        if let Some(Reply::Secrets(found)) = reply {
            secrets.try_set(found);
        }
    });
    let warnings = Memo::new(move |_| sharing::warnings(&project.read_value(), &secrets.read()));
    let warnings = move || {
        let shared = warnings.get().into_iter().filter(|(part, _)| !withheld.read().contains(part));
        shared
            .flat_map(|(_, warnings)| warnings)
            .map(|it| view! { <p>{say(it)}</p> })
            .collect_view()
    };
    let mut parts: Vec<_> = sharing::parts(&project.read_value()).into_iter().collect();
    // Unticked parts go first, so that they are seen without scrolling.
    parts.sort_by_key(|part| !withheld.read_untracked().contains(part));
    let item = move |part: Part| {
        let (name, remark) = (part.name(), part.remark(&project.read_value()).map(say));
        let is_in = !withheld.read_untracked().contains(&part);
        let tick = move |event| match event_target_checked(&event) {
            true => drop(withheld.write().remove(&part)),
            false => drop(withheld.write().insert(part.clone())),
        };
        view! {
            <label>
                <input type="checkbox" checked=is_in on:change=tick />
                <code>{name}</code>
                " "
                <span class="remark">{remark}</span>
            </label>
        }
    };
    let steps = project.read_value().applied.len();
    let has_state = project.read_value().imported_state.is_some();
    view! {
        <div class="parts" role="group" aria-label=say(message!("ui-share-contents"))>
            {parts.into_iter().map(item).collect_view()}
        </div>
        <div class="share-notes remark">
            <p hidden=steps == 0>{say(message!("ui-share-steps", count = steps))}</p>
            <p hidden=!has_state>{say(message!("ui-share-without-state"))}</p>
        </div>
        <div class="leaks" role="alert">{warnings}</div>
    }
}
