//! Files from and to the user's disk. The browser's side is `js/transfer.ts`.

use js_sys::{Promise, Uint8Array};
use planground_messages::{Message, message};
use planground_model::intake::RawFile;
use planground_model::real_plan::is_plan_or_state;
use planground_protocol::File;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(raw_module = "planground:transfer")]
extern "C" {
    /// Promises a delivery, for [`receive`].
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files(folder: bool, multiple: bool) -> Promise;
    #[wasm_bindgen(js_name = watchDrops)]
    fn listen_for_drops(on_hover: JsValue, on_drop: JsValue, is_file: JsValue);
    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, text: &str);
    #[wasm_bindgen(js_name = saveZip)]
    fn write_zip(name: &str, paths: Vec<String>, texts: Vec<String>) -> Promise;
}

#[wasm_bindgen]
extern "C" {
    pub type Delivery;
    #[wasm_bindgen(method, getter)]
    fn paths(this: &Delivery) -> Vec<String>;
    #[wasm_bindgen(method, getter)]
    fn contents(this: &Delivery) -> Vec<Uint8Array>;
    #[wasm_bindgen(method, getter)]
    fn unread(this: &Delivery) -> Vec<String>;

    pub type Refusal;
    #[wasm_bindgen(method, getter)]
    pub fn reason(this: &Refusal) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn path(this: &Refusal) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn limit(this: &Refusal) -> Option<usize>;
}

/// For as long as the page lives.
pub fn watch_drops(on_hover: impl Fn(bool) + 'static, on_drop: impl Fn(Promise) + 'static) {
    listen_for_drops(
        Closure::<dyn Fn(bool)>::new(on_hover).into_js_value(),
        Closure::<dyn Fn(Promise)>::new(on_drop).into_js_value(),
        Closure::<dyn Fn(String) -> bool>::new(|text: String| is_plan_or_state(&text))
            .into_js_value(),
    );
}

/// The files that were read and the paths of those that were not. Nothing if none was chosen.
pub async fn receive(delivery: Promise) -> Result<Option<(Vec<RawFile>, Vec<String>)>, Message> {
    let delivery = JsFuture::from(delivery).await.map_err(|it| explain(&it.unchecked_into()))?;
    if delivery.is_null() {
        return Ok(None);
    }
    Ok(Some(delivered(delivery.unchecked_ref())))
}

pub fn delivered(delivery: &Delivery) -> (Vec<RawFile>, Vec<String>) {
    let files = delivery.paths().into_iter().zip(delivery.contents());
    let files = files.map(|(path, bytes)| RawFile { path, bytes: bytes.to_vec().into() });
    (files.collect(), delivery.unread())
}

fn explain(refusal: &Refusal) -> Message {
    let (path, limit) = (refusal.path().unwrap_or_default(), refusal.limit().unwrap_or_default());
    match refusal.reason().as_deref() {
        Some("download") => message!("ui-import-download"),
        Some("encrypted") => message!("ui-import-encrypted", path = path),
        Some("too-many") => message!("ui-import-too-many", limit = limit),
        Some("too-large") => message!("ui-import-too-large", path = path, megabytes = limit),
        _ => message!("ui-import-unreadable", path = path),
    }
}

pub async fn save_zip(name: &str, files: &[File]) -> Result<(), Message> {
    let (paths, texts) = files.iter().map(|it| (it.path.clone(), it.text.to_string())).unzip();
    let saved = JsFuture::from(write_zip(name, paths, texts)).await;
    saved.map(drop).or(Err(message!("ui-zip-failed")))
}
