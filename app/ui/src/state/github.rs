//! Files from GitHub. The browser's side is `js/modules.ts`.

use js_sys::{Array, Promise};
use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::intake::RawFile;
use planground_model::modules::{Order, Pin};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::Embedding;
use super::transfer::{self, Refusal};

#[wasm_bindgen(raw_module = "planground:modules")]
extern "C" {
    fn hosts(mirror: &str) -> Option<String>;
    #[wasm_bindgen(js_name = isOwnSite)]
    fn is_own_site(mirror: &str) -> bool;
    fn versions(mirror: &str, repository: &str) -> Promise;
    fn download(mirror: &str, order: &str, may_ask: bool) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    type Download;
    #[wasm_bindgen(method, getter)]
    fn reference(this: &Download) -> String;
    #[wasm_bindgen(method, getter)]
    fn hash(this: &Download) -> String;
}

/// The service that this playground fetches from.
#[derive(Clone)]
pub struct GitHub {
    /// An embed's `modules` attribute. Empty for the site's own setting.
    mirror: String,
}

pub struct Fetched {
    /// With its reference and hash filled in.
    pub pin: Pin,
    pub files: Vec<RawFile>,
    pub unread: Vec<String>,
}

impl GitHub {
    pub fn from_context() -> Self {
        let mirror = use_context::<Embedding>().map(|it| it.modules.get_value());
        Self { mirror: mirror.unwrap_or_default() }
    }

    /// `None` if fetching is turned off.
    pub fn hosts(&self) -> Option<String> {
        hosts(&self.mirror)
    }

    pub fn is_own_site(&self) -> bool {
        is_own_site(&self.mirror)
    }

    pub async fn versions(&self, repository: &str) -> Result<Vec<String>, Message> {
        let listed = JsFuture::from(versions(&self.mirror, repository)).await.map_err(explain)?;
        Ok(listed.unchecked_into::<Array>().iter().filter_map(|it| it.as_string()).collect())
    }

    /// Without `may_ask`, only the browser's own cache is read.
    pub async fn download(&self, order: Order<'_>, may_ask: bool) -> Result<Fetched, Message> {
        let json = serde_json::to_string(&order).unwrap_or_default();
        let done = JsFuture::from(download(&self.mirror, &json, may_ask)).await.map_err(explain)?;
        let (files, unread) = transfer::delivered(done.unchecked_ref());
        let done: Download = done.unchecked_into();
        let pin = Pin { reference: done.reference(), hash: done.hash(), ..order.pin.clone() };
        Ok(Fetched { pin, files, unread })
    }
}

fn explain(refusal: JsValue) -> Message {
    let refusal: Refusal = refusal.unchecked_into();
    let (name, limit) = (refusal.path().unwrap_or_default(), refusal.limit().unwrap_or_default());
    match refusal.reason().as_deref() {
        Some("unasked") => message!("ui-github-off"),
        Some("unreachable") => message!("ui-github-unreachable", host = name),
        Some("unexpected") => message!("ui-github-unexpected", host = name),
        Some("not-found") => message!("ui-github-not-found", name = name),
        Some("too-large") => message!("ui-github-too-large", name = name),
        Some("too-many") => message!("ui-github-too-many", limit = limit),
        Some("no-folder") => message!("modules-no-folder", path = name),
        Some("changed") => message!("ui-github-changed", name = name),
        Some("damaged") => message!("ui-github-damaged", path = name),
        _ => message!("ui-panels-download"),
    }
}
