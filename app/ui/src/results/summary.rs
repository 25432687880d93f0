//! The answer, always in view: the plan's totals, one sentence, and the Apply button.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::summary::{self, Headline};
use planground_model::{left_out, steps};

use super::download::DownloadProgress;
use crate::state::{Engine, Focus, Planner, Workspace, say};

/// Only a plan that takes longer shows progress.
const PATIENCE_MS: u32 = 800;

#[component]
pub fn Summary() -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let cannot_apply = move || planner.is_stale() || !steps::can_apply(&planner.shown.read());
    let is_downloading = Memo::new(move |_| engine.download.get().is_some());
    // A delayed animation would have the browser hold the reply back for another frame.
    let is_busy = Memo::new(move |_| planner.busy.get() && !is_downloading.get());
    let is_slow = RwSignal::new(false);
    Effect::new(move |_: Option<Option<Timeout>>| {
        is_slow.set(false);
        is_busy.get().then(|| Timeout::new(PATIENCE_MS, move || _ = is_slow.try_set(true)))
    });
    let stale_mark = move || {
        (planner.is_stale() && planner.has_result())
            .then(|| view! { " " <span class="stale-mark">{say(message!("ui-stale"))}</span> })
    };
    let project = expect_context::<Workspace>().project();
    let lack = Memo::new(move |_| left_out::caveat(&project.read()));
    let caveats = move || {
        let all = summary::caveats(&planner.shown.read()).into_iter().chain(lack.get());
        let said: Vec<_> = all.map(say).collect();
        (!said.is_empty()).then(|| view! { " " <span class="caveats">{said.join(" ")}</span> })
    };
    view! {
        <div class="summary">
            <div role="status">
                <p class="headline">{headline(planner, engine, lack, is_downloading)} {stale_mark} {caveats}</p>
                <p class="story"><Story is_downloading /></p>
            </div>
            <button
                class="primary"
                title=say(message!("ui-apply-explanation"))
                disabled=cannot_apply
                on:click=move |_| planner.apply()
            >
                {say(message!("ui-apply"))}
            </button>
            <DownloadProgress />
            <div class="progress" hidden=move || !is_slow.get()>
                <button on:click=move |_| engine.cancel()>{say(message!("ui-cancel"))}</button>
            </div>
        </div>
    }
}

fn headline(
    planner: Planner,
    engine: Engine,
    lack: Memo<Option<Message>>,
    is_downloading: Memo<bool>,
) -> impl IntoView {
    let plain = |class, words| view! { <span class=class>{say(words)}</span> }.into_any();
    move || {
        if is_downloading.get() {
            return plain("", message!("ui-engine-downloading"));
        }
        let Some(latest) = planner.latest.get() else {
            let failed = engine.failure.get().is_some();
            return plain(
                "",
                if failed { message!("ui-no-plan") } else { message!("ui-planning") },
            );
        };
        let report = if planner.has_result() { planner.shown.get() } else { latest };
        match summary::headline(&report) {
            Headline::Errors(0) => plain("", message!("ui-no-plan")),
            Headline::Errors(count) => plain("error", message!("ui-errors", count = count)),
            Headline::NoChanges if lack.read().is_none() => plain("", message!("ui-no-changes")),
            Headline::NoChanges | Headline::CannotTell => {
                plain("", message!("caveats-in-place-of-totals"))
            }
            Headline::Totals(parts) => totals(parts),
        }
    }
}

fn totals(parts: Vec<(&'static str, Message)>) -> AnyView {
    let last = parts.len() - 1;
    let part = |(index, (tone, words))| {
        view! { " " <span class=tone>{say(words)}</span> {if index < last { "," } else { "." }} }
    };
    let parts = parts.into_iter().enumerate().map(part).collect_view();
    view! { <span class="totals">{say(message!("ui-plan"))} {parts}</span> }.into_any()
}

/// The sentence under the totals. In order of priority: an engine failure, the first error, what
/// the plan does, or what to try next.
#[component]
fn Story(is_downloading: Memo<bool>) -> impl IntoView {
    let (planner, engine) = (expect_context::<Planner>(), expect_context::<Engine>());
    let (workspace, focus) = (expect_context::<Workspace>(), expect_context::<Focus>());
    let with_retry = move |reason| {
        let retry = say(message!("ui-retry"));
        view! { {say(reason)} " " <button class="link" on:click=move |_| planner.plan()>{retry}</button> }
            .into_any()
    };
    move || {
        if let Some(failure) = engine.failure.get() {
            return Some(with_retry(failure.explain()));
        }
        if is_downloading.get() {
            return Some(say(message!("ui-engine-edit-meanwhile")).into_any());
        }
        let report = planner.latest.get()?;
        if !report.failed_downloads.is_empty() {
            let types = summary::failed_providers(&report);
            return Some(with_retry(message!("ui-downloads-failed", types = types)));
        }
        if let Some(error) = summary::errors(&report).next() {
            let (span, words) = (error.span.clone(), say(summary::brief(error, &report)));
            let reveal = move |_| focus.reveal(span.clone());
            return Some(
                view! { <button class="link" on:click=reveal>{words}</button> }.into_any(),
            );
        }
        let story = summary::story(&report, &workspace.project().read_untracked());
        Some(story.into_iter().map(say).collect::<Vec<_>>().join(" ").into_any())
    }
}
