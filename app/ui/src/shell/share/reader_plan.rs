use leptos::prelude::*;
use planground_messages::message;
use planground_model::sharing::reader;
use planground_protocol::{Project, Rehearsal, Reply, Request};

use crate::state::{Engine, say};

/// Whether the link's reader will get the sender's plan, which is `own` if the engine gave one.
#[component]
pub fn ReaderPlan(own: Option<Rehearsal>, shared: Project) -> impl IntoView {
    let opened = reader::as_opened(&shared);
    let requests = reader::requests(&opened);
    let unchecked = || (true, message!("ui-share-reader-unchecked"));
    let verdict = RwSignal::new(unchecked());
    if let Some(own) = own {
        verdict.set((false, message!("ui-share-reader-planning")));
        expect_context::<Engine>().ask(Request::Rehearse(opened), move |reply| {
            verdict.try_set(match reply {
                Some(Reply::Rehearse(theirs)) => match reader::difference(&own, &theirs) {
                    Some(difference) => (true, difference),
                    None => (false, message!("ui-share-reader-same")),
                },
                _ => unchecked(),
            });
        });
    }
    view! {
        <p class="reader-plan" class:caution=move || verdict.read().0 aria-live="polite">
            {move || say(verdict.get().1)}
            {requests.into_iter().map(|it| format!(" {}", say(it))).collect::<String>()}
        </p>
    }
}
