use leptos::prelude::*;
use planground_messages::message;
use planground_model::sharing::{self, Choices, Entry};
use planground_model::steps;
use planground_protocol::{Project, Reply, Request, Secrets};

use crate::state::{Engine, Session, say};

/// What goes into the link, and what that would give away.
#[component]
pub fn Contents(
    project: StoredValue<Project>,
    entries: StoredValue<Vec<Entry>>,
    choices: RwSignal<Choices>,
) -> impl IntoView {
    let session = expect_context::<Session>();
    let secrets = RwSignal::new(Secrets::default());
    let request = Request::Secrets(steps::versions(&project.read_value()));
    expect_context::<Engine>().ask(request, move |reply| {
        if let Some(Reply::Secrets(found)) = reply {
            secrets.try_set(found);
        }
    });
    let warnings = Memo::new(move |_| sharing::warnings(&project.read_value(), &secrets.read()));
    let warnings = move || {
        let (entries, warnings, choices) = (entries.read_value(), warnings.read(), choices.read());
        let shared = entries.iter().filter(|entry| choices.has_ticked(entry));
        shared
            .flat_map(|entry| warnings.get(&entry.part).cloned().unwrap_or_default())
            .map(|it| view! { <p>{say(it)}</p> })
            .collect_view()
    };
    // What the reader will miss goes first, so that it is seen without scrolling.
    let is_ticked = move |entry: &Entry| choices.read_untracked().has_ticked(entry);
    let (missed, others): (Vec<_>, Vec<_>) =
        entries.get_value().into_iter().partition(|it| it.is_read && !is_ticked(it));
    let (ticked, unread): (Vec<_>, Vec<_>) = others.into_iter().partition(is_ticked);
    let item = move |entry: Entry| {
        let is_in = is_ticked(&entry);
        let (name, remark) = (entry.part.name(), entry.remark.map(say));
        let tick = move |event| {
            choices.write().set(entry.part.clone(), event_target_checked(&event));
            session.keep_share_choices(choices.read_untracked().write());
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
            {missed.into_iter().chain(ticked).chain(unread).map(item).collect_view()}
        </div>
        <div class="share-notes remark">
            <p hidden=steps == 0>{say(message!("ui-share-steps", count = steps))}</p>
            <p hidden=!has_state>{say(message!("ui-share-without-state"))}</p>
        </div>
        <div class="leaks" role="alert">{warnings}</div>
    }
}
