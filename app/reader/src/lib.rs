//! A Markdown parser is too heavy for the first load, so it is a module of its own.

use wasm_bindgen::prelude::wasm_bindgen;

/// Gives an encoded `Result<Lesson, Mistake>`.
#[wasm_bindgen]
pub fn read(text: &str) -> Vec<u8> {
    planground_protocol::encode(&planground_lesson::read(text)).unwrap_or_default()
}
