//! The browser's storage, network, clock and address bar.

use gloo::net::http::Request;
use gloo::storage::{LocalStorage, Storage as _};
use leptos::prelude::window;
use planground_model::drafts::{Refused, Storage};
use wasm_bindgen::JsValue;

/// `localStorage`, if the page may use it. Values are plain text: gloo's `get` and `set` would
/// wrap them in JSON, which is not how earlier releases stored them.
pub struct BrowserStorage(Option<web_sys::Storage>);

impl BrowserStorage {
    /// In a sandboxed frame, even reading `window.localStorage` throws, and gloo would pass that on.
    pub fn find() -> Self {
        Self(window().local_storage().ok().flatten())
    }
}

impl Storage for BrowserStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> Result<(), Refused> {
        self.0.as_ref().ok_or(Refused)?.set_item(key, value).or(Err(Refused))
    }

    fn remove(&self, key: &str) {
        if self.0.is_some() {
            LocalStorage::delete(key);
        }
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = &self.0 else { return Vec::new() };
        (0..LocalStorage::length()).filter_map(|index| storage.key(index).ok()?).collect()
    }
}

/// The text at a URL, unless the request fails or gets an error status.
pub async fn fetch_text(url: &str) -> Option<String> {
    let response = Request::get(url).send().await.ok().filter(|response| response.ok())?;
    response.text().await.ok()
}

/// Seconds since 1970.
pub fn now() -> i64 {
    (js_sys::Date::now() / 1000.0) as i64
}

pub fn random() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The page's address with another fragment.
pub fn address(fragment: &str) -> String {
    let href = window().location().href().unwrap_or_default();
    format!("{}{fragment}", href.split('#').next().unwrap_or_default())
}

/// Changes the address bar, without an entry in the browser's history.
pub fn set_fragment(wanted: &str) {
    if fragment() != wanted {
        replace_entry(bookmark(), Some(&address(wanted)));
    }
}

/// The text that this entry of the browser's history keeps, through reloads, Back and Forward.
pub fn bookmark() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

pub fn set_bookmark(wanted: Option<String>) {
    if bookmark() != wanted {
        replace_entry(wanted, None);
    }
}

fn replace_entry(bookmark: Option<String>, address: Option<&str>) {
    if let Ok(history) = window().history() {
        let _ = history.replace_state_with_url(&JsValue::from(bookmark), "", address);
    }
}
