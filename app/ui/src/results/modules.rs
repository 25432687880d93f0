//! The offers to fetch a module. Each names its hosts, and none fetches before it is pressed.

use std::rc::Rc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planground_messages::{Message, message};
use planground_model::modules::{self, Pin};
use planground_protocol::{ModuleCall, Span};

use crate::split_module::Task;
use crate::state::{Installer, Notices, Planner, Workspace, say};

/// Beside "Module not installed" at this block.
pub fn module_offer(block: Option<Span>) -> AnyView {
    let (installer, workspace) = (Installer::from_context(), expect_context::<Workspace>());
    let (call, asking) = (RwSignal::<Option<ModuleCall>>::new(None), installer.clone());
    let project = workspace.project().get_untracked();
    // A link's own modules are offered together, under the summary.
    if !modules::are_absent(&project) {
        spawn_local(async move {
            let missing = asking.missing(project.current).await.unwrap_or_default();
            call.try_set(missing.into_iter().find(|call| call.span == block));
        });
    }
    let offer = move || {
        let (call, installer) = (call.get()?, installer.clone());
        let (hosts, name) = (installer.github.hosts()?, Pin::of(&call)?.name());
        let fetch = move || -> Task<_> {
            let (installer, source) = (installer.clone(), call.source.clone());
            Box::pin(async move { installer.fetch(&source).await })
        };
        let words = message!("ui-modules-offer", name = name, hosts = hosts);
        Some(fetch_button(words, message!("ui-modules-fetch"), Rc::new(fetch)))
    };
    offer.into_any()
}

/// Under the summary: the modules that a link or a draft names. It also fetches a course's own.
pub fn module_notes() -> AnyView {
    let (installer, workspace) = (Installer::from_context(), expect_context::<Workspace>());
    let (planner, notices) = (expect_context::<Planner>(), expect_context::<Notices>());
    let pins = Memo::new(move |_| modules::pins_to_restore(&workspace.project().read()));
    let missing = Memo::new(move |_| {
        let report = planner.shown.read();
        let missing = report.diagnostics.iter().filter(|it| modules::is_not_installed(it));
        (workspace.edition.get(), missing.map(|it| it.detail.clone()).collect::<Vec<_>>())
    });
    let (has_looked, unasked) = (RwSignal::new(false), installer.clone());
    Effect::new(move || {
        pins.track();
        missing.track();
        let installer = unasked.clone();
        spawn_local(async move {
            let is_course = installer.is_course();
            let mut outcome = installer.restore(is_course).await;
            if is_course && outcome.is_ok() {
                outcome = installer.fetch_authored().await;
            }
            if let (true, Err(reason)) = (is_course, outcome) {
                notices.add(message!("ui-modules-failed", reason = reason));
            }
            has_looked.try_set(true);
        });
    });
    let note = move || {
        let names: Vec<_> = pins.read().iter().map(Pin::name).collect();
        (has_looked.get() && !names.is_empty()).then_some(())?;
        let (installer, names) = (installer.clone(), names.join(", "));
        let Some(hosts) = installer.github.hosts() else {
            return Some(view! { <p class="caution">{say(message!("ui-modules-pinned-off", names = names))}</p> }.into_any());
        };
        let restore = move || -> Task<_> {
            let installer = installer.clone();
            Box::pin(async move { installer.restore(true).await })
        };
        let words = message!("ui-modules-pinned", names = names, hosts = hosts);
        Some(fetch_button(words, message!("ui-modules-fetch-all"), Rc::new(restore)))
    };
    (move || note().map(|note| view! { <div class="conditions">{note}</div> })).into_any()
}

fn fetch_button(
    words: Message,
    label: Message,
    fetch: Rc<dyn Fn() -> Task<Result<(), Message>>>,
) -> AnyView {
    let (is_busy, refusal) = (RwSignal::new(false), RwSignal::<Option<Message>>::new(None));
    let press = move |_| {
        let fetching = fetch();
        is_busy.set(true);
        refusal.set(None);
        spawn_local(async move {
            refusal.try_set(fetching.await.err());
            is_busy.try_set(false);
        });
    };
    let failure = |reason| say(message!("ui-modules-failed", reason = reason));
    view! {
        <div class="fetch-offer">
            <p>{say(words)}</p>
            <button disabled=is_busy on:click=press>
                {move || say(if is_busy.get() { message!("ui-modules-fetching") } else { label.clone() })}
            </button>
            <p class="refusal error" role="alert">{move || refusal.get().map(failure)}</p>
        </div>
    }
    .into_any()
}
