//! A WebAssembly module of views that is downloaded when one of them is first wanted.

use std::pin::Pin;
use std::sync::LazyLock;

use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::wasm_split::SplitLoaderError;
use planground_messages::{Message, message};

use crate::state::{Words, say};

pub type Task<T> = Pin<Box<dyn Future<Output = T>>>;
pub type Download<T> = Result<&'static T, SplitLoaderError>;
type Arrival<T> = ArcRwSignal<Option<Result<&'static T, Message>>>;

/// `T` is a table of the module's functions. All playgrounds of a document share one.
pub struct SplitModule<T: 'static> {
    download: fn() -> Task<Download<T>>,
    /// How the last download ended.
    arrival: LazyLock<Arrival<T>>,
    needs_whole_catalog: bool,
}

impl<T: Sync> SplitModule<T> {
    pub const fn new(download: fn() -> Task<Download<T>>) -> Self {
        Self { download, arrival: LazyLock::new(Arrival::default), needs_whole_catalog: true }
    }

    /// For views that a first plan may show, all of whose messages come with the page.
    pub const fn early(download: fn() -> Task<Download<T>>) -> Self {
        Self { download, arrival: LazyLock::new(Arrival::default), needs_whole_catalog: false }
    }

    /// Downloads the module, unless it is here.
    pub async fn get(&self) -> Result<&'static T, Message> {
        let table = (self.download)().await.or(Err(message!("ui-panels-download")));
        if !self.is_here() {
            self.arrival.set(Some(table.clone()));
        }
        table
    }

    pub fn fetch_ahead(&'static self) {
        if !self.is_here() {
            spawn_local(async { drop(self.get().await) });
        }
    }

    /// Whether it has arrived or failed to. Reactive.
    pub fn has_settled(&self) -> bool {
        self.arrival.read().is_some()
    }

    /// A view that is built once the module is here.
    pub fn view(&'static self, build: impl Fn(&T) -> AnyView + Send + 'static) -> AnyView {
        self.boxed_view(Box::new(build))
    }

    /// As [`Self::view`], only while `is_wanted`, so that no download starts for an empty view.
    pub fn view_if(
        &'static self,
        is_wanted: impl Fn() -> bool + Send + Sync + 'static,
        pick: fn(&T) -> fn() -> AnyView,
    ) -> AnyView {
        shown_while(Box::new(is_wanted), Box::new(move || self.view(move |table| pick(table)())))
    }

    fn boxed_view(&'static self, build: Box<dyn Fn(&T) -> AnyView + Send>) -> AnyView {
        let words = use_context::<Words>().filter(|_| self.needs_whole_catalog);
        let fetch = move || {
            self.fetch_ahead();
            words.into_iter().for_each(Words::fetch_rest_ahead);
        };
        fetch();
        erased(Box::new(move || {
            let (table, is_worded) =
                (self.arrival.get(), words.map_or(Some(true), |it| it.has_rest.get()));
            Some(match (table?, is_worded?) {
                (Ok(table), true) => untrack(|| build(table)),
                _ => failure(message!("ui-panels-download"), Box::new(fetch)),
            })
        }))
    }

    fn is_here(&self) -> bool {
        matches!(*self.arrival.read_untracked(), Some(Ok(_)))
    }
}

fn shown_while(
    is_wanted: Box<dyn Fn() -> bool + Send + Sync>,
    view: Box<dyn Fn() -> AnyView + Send>,
) -> AnyView {
    let is_wanted = Memo::new(move |_| is_wanted());
    erased(Box::new(move || is_wanted.get().then(&view)))
}

/// Leptos compiles its machinery anew for each type of closure, and a box is one type.
fn erased(view: Box<dyn Fn() -> Option<AnyView> + Send>) -> AnyView {
    view.into_any()
}

fn failure(reason: Message, retry: Box<dyn Fn()>) -> AnyView {
    view! {
        <p class="remark" role="alert">
            {say(reason)} " "
            <button class="link" on:click=move |_| retry()>{say(message!("ui-retry"))}</button>
        </p>
    }
    .into_any()
}
