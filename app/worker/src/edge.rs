//! What `app/ui/js/worker.ts` calls. Requests and replies cross encoded.

use std::cell::RefCell;

use planground_protocol::{FirstReply, Reply, Request, WireError, decode, encode};
use wasm_bindgen::prelude::*;

use crate::{Needs, Worker};

/// Smaller and quicker than the standard one, and a plan allocates a lot.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

/// Gives the reply, or the paths of the provider shards to add before asking again.
#[wasm_bindgen]
pub fn answer(request: &[u8]) -> Result<JsValue, JsError> {
    let request = read(request)?;
    Ok(match WORKER.with_borrow_mut(|worker| worker.answer(&request)) {
        Ok(reply) => write(reply)?.into(),
        Err(Needs(paths)) => paths.into(),
    })
}

/// Has the first plan do without the parts that only explain it.
#[wasm_bindgen(js_name = sketchFirst)]
pub fn sketch_first() {
    WORKER.with_borrow_mut(|worker| worker.timeline.sketches_first = true);
}

/// Whether the text was that shard. The browser inflates it, so the engine brings no inflater.
#[wasm_bindgen(js_name = addShard)]
pub fn add_shard(path: &str, text: String) -> bool {
    WORKER.with_borrow(|worker| worker.timeline.provider_data.add_inflated(path, text).is_ok())
}

/// The reply when these shards could not be had.
#[wasm_bindgen(js_name = giveUp)]
pub fn give_up(request: &[u8], failed: Vec<String>) -> Result<Vec<u8>, JsError> {
    write(Worker::give_up(&read(request)?, failed))
}

fn read(request: &[u8]) -> Result<Request, JsError> {
    decode(request).map_err(|_| JsError::new("unreadable request"))
}

fn write(reply: Reply) -> Result<Vec<u8>, JsError> {
    let written =
        FirstReply::try_from(reply).map_or_else(|other| write_any(&other), |first| encode(&first));
    written.map_err(|_| JsError::new("unwritable reply"))
}

#[inline(never)] // Named in app/worker/parts.txt.
fn write_any(reply: &Reply) -> Result<Vec<u8>, WireError> {
    encode(reply)
}
