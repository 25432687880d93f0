//! The JSON documents that programs read. Members are only ever added.
//!
//! They are views of the answers with messages put into words. The command line prints them, the
//! JavaScript library returns them, and its TypeScript types are generated from them.

mod caveats;
mod checks;
mod comparison;
mod diagnostic;
mod explain;
mod fix;
mod plan;
mod real_plan;
#[cfg(test)]
mod typescript;
mod values;

pub use caveats::*;
pub use checks::*;
pub use comparison::*;
pub use diagnostic::*;
pub use explain::*;
pub use fix::*;
pub use plan::*;
use planground_messages::Catalog;
pub use real_plan::*;
use serde::Serialize;
pub use values::*;

use crate::Message;

/// A message in words, with the code that stays the same when the words change.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Said {
    pub code: String,
    pub detail: String,
}

impl Said {
    pub fn new(message: &Message, catalog: &Catalog) -> Self {
        Self { code: message.code.to_string(), detail: catalog.format(message) }
    }
}

/// A document on one line. Like the real tools, it escapes what would end an HTML `<script>`.
pub fn to_text(document: &impl Serialize) -> String {
    let mut text = serde_json::to_string(document).unwrap_or_default();
    for character in ['<', '>', '&', '\u{2028}', '\u{2029}'] {
        if text.contains(character) {
            text = text.replace(character, &format!("\\u{:04x}", u32::from(character)));
        }
    }
    text
}
