//! The parts of the page that the first plan can do without.
//!
//! A release build moves whatever only [`PARTS`] leads to into `split_panels.wasm`. So the rest of the
//! page must reach these functions through [`on_demand`] or [`parts`], and never call them by name.

use std::pin::Pin;
use std::sync::Arc;

use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::wasm_split::SplitLoaderError;
use planground_messages::{Message, message};
use planground_model::cards::Card;
use planground_model::intake::Bundle;
use planground_model::language::Language;
use planground_model::lessons::Source;
use planground_protocol::{Diagnostic, Dynamic, Request, UnknownKeys};

use crate::state::{self, Importer, Loaded, say};
use crate::{lesson, results, shell, source};

type Task<T> = Pin<Box<dyn Future<Output = T>>>;

pub struct Parts {
    pub conditions: fn() -> AnyView,
    pub console: fn() -> AnyView,
    pub details: fn(String, Memo<Card>) -> AnyView,
    pub dynamics: fn(&[Dynamic]) -> AnyView,
    pub examples: fn() -> AnyView,
    pub file_actions: fn(source::FileDialogs) -> AnyView,
    pub import: fn(Arc<Bundle>) -> AnyView,
    pub inputs: fn() -> AnyView,
    pub inspector: fn() -> AnyView,
    pub lesson: fn(Arc<Loaded>) -> AnyView,
    pub load_lesson: fn(Source, Language) -> Task<Result<Loaded, Message>>,
    pub new_file: fn(RwSignal<bool>) -> AnyView,
    pub outputs: fn() -> AnyView,
    pub printed: fn(Request, Signal<bool>) -> AnyView,
    pub problem: fn(&Diagnostic) -> AnyView,
    pub receive_drop: fn(Importer, Promise),
    pub rename_file: fn(RwSignal<bool>) -> AnyView,
    pub renames: fn() -> AnyView,
    pub risks: fn(String) -> AnyView,
    pub root_form: fn(RwSignal<bool>) -> AnyView,
    pub share: fn() -> AnyView,
    pub timeline: fn() -> AnyView,
    pub unknown_keys: fn(&UnknownKeys) -> AnyView,
}

static PARTS: Parts = Parts {
    conditions: || results::Conditions().into_any(),
    console: || results::Console().into_any(),
    details: |address, card| view! { <results::InstanceDetails address card /> }.into_any(),
    dynamics: results::dynamics,
    examples: shell::examples,
    file_actions: source::file_actions,
    import: |bundle| view! { <shell::ImportForm bundle /> }.into_any(),
    inputs: || results::Inputs().into_any(),
    inspector: || source::Inspector().into_any(),
    lesson: lesson::panel,
    load_lesson: |source, language| Box::pin(state::load_lesson(source, language)),
    new_file: source::new_file,
    outputs: || results::Outputs().into_any(),
    printed: |request, active| view! { <results::Printed request active /> }.into_any(),
    problem: results::problem,
    receive_drop: Importer::receive_drop,
    rename_file: source::rename_file,
    renames: || results::Renames().into_any(),
    risks: |block| view! { <results::RiskList block /> }.into_any(),
    root_form: source::root_form,
    share: || shell::ShareForm().into_any(),
    timeline: || results::Timeline().into_any(),
    unknown_keys: results::unknown_keys,
};

#[cfg(not(debug_assertions))]
#[leptos::wasm_split::wasm_split(panels, fallible, wasm_split_path = leptos::wasm_split)]
fn download() -> Result<&'static Parts, SplitLoaderError> {
    Ok(&PARTS)
}

#[cfg(debug_assertions)]
async fn download() -> Result<&'static Parts, SplitLoaderError> {
    Ok(&PARTS)
}

thread_local! {
    /// How the last download ended. All playgrounds of a document share it.
    static ARRIVAL: ArcRwSignal<Option<Result<&'static Parts, Message>>> = ArcRwSignal::new(None);
}

/// Downloads the parts, unless they are here.
pub async fn parts() -> Result<&'static Parts, Message> {
    let parts = download().await.or(Err(message!("ui-panels-download")));
    let arrival = ARRIVAL.with(Clone::clone);
    if !matches!(*arrival.read_untracked(), Some(Ok(_))) {
        arrival.set(Some(parts.clone()));
    }
    parts
}

pub fn fetch_ahead() {
    spawn_local(async { drop(parts().await) });
}

/// Whether the parts have arrived or failed to. Reactive.
pub fn has_settled() -> bool {
    ARRIVAL.with(|arrival| arrival.read().is_some())
}

/// A view that is built once the parts are here.
pub fn on_demand(build: impl Fn(&Parts) -> AnyView + Send + 'static) -> AnyView {
    on_arrival(Box::new(build))
}

/// As [`on_demand`], but only while `is_wanted`, so that no download starts for an empty view.
pub fn on_demand_if(
    is_wanted: impl Fn() -> bool + Send + Sync + 'static,
    part: fn(&Parts) -> fn() -> AnyView,
) -> AnyView {
    while_wanted(Box::new(is_wanted), part)
}

fn while_wanted(
    is_wanted: Box<dyn Fn() -> bool + Send + Sync>,
    part: fn(&Parts) -> fn() -> AnyView,
) -> AnyView {
    let is_wanted = Memo::new(move |_| is_wanted());
    (move || is_wanted.get().then(|| on_demand(move |parts| part(parts)()))).into_any()
}

fn on_arrival(build: Box<dyn Fn(&Parts) -> AnyView + Send>) -> AnyView {
    let arrival = ARRIVAL.with(Clone::clone);
    if !matches!(*arrival.read_untracked(), Some(Ok(_))) {
        fetch_ahead();
    }
    let view = move || {
        Some(match arrival.get()? {
            Ok(parts) => untrack(|| build(parts)),
            Err(reason) => view! {
                <p class="remark" role="alert">
                    {say(reason)} " "
                    <button class="link" on:click=|_| fetch_ahead()>{say(message!("ui-retry"))}</button>
                </p>
            }
            .into_any(),
        })
    };
    view.into_any()
}
