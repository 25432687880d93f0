//! The one function that the browser calls, and the only I/O: fetching provider data.

use std::cell::RefCell;

use js_sys::{Promise, Uint8Array};
use planground_protocol::{Request, decode, encode};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::{Needs, Worker};

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

#[wasm_bindgen]
extern "C" {
    type Response;

    fn fetch(url: &str) -> Promise;

    #[wasm_bindgen(method, getter)]
    fn ok(this: &Response) -> bool;

    #[wasm_bindgen(method, js_name = arrayBuffer)]
    fn array_buffer(this: &Response) -> Promise;
}

/// Takes an encoded `Request` and gives an encoded `Reply`. `providers_url` ends in a slash.
#[wasm_bindgen]
pub async fn answer(request: Vec<u8>, providers_url: String) -> Result<Vec<u8>, JsError> {
    let request: Request = decode(&request).map_err(|_| JsError::new("unreadable request"))?;
    let reply = loop {
        match WORKER.with_borrow_mut(|worker| worker.answer(&request)) {
            Ok(reply) => break reply,
            Err(Needs(paths)) => {
                let failed = download(paths, &providers_url).await;
                if !failed.is_empty() {
                    break Worker::give_up(&request, failed);
                }
            }
        }
    };
    encode(&reply).map_err(|_| JsError::new("unwritable reply"))
}

/// Fetches all shards at once, and gives back the paths of those that did not arrive whole.
async fn download(paths: Vec<String>, folder: &str) -> Vec<String> {
    let start = |path: &String| JsFuture::from(fetch(&format!("{folder}{path}")));
    let responses: Vec<_> = paths.iter().map(start).collect();
    let mut failed = Vec::new();
    for (path, response) in paths.into_iter().zip(responses) {
        let add =
            |bytes: Vec<u8>| WORKER.with_borrow(|worker| worker.add_shard(&path, &bytes).ok());
        if body(response).await.and_then(add).is_none() {
            failed.push(path);
        }
    }
    failed
}

async fn body(response: JsFuture) -> Option<Vec<u8>> {
    let response = Some(response.await.ok()?.unchecked_into()).filter(Response::ok)?;
    let buffer = JsFuture::from(response.array_buffer()).await.ok()?;
    Some(Uint8Array::new(&buffer).to_vec())
}
