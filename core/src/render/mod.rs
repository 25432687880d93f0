//! Plans, values and diagnostics as the real tools print them.

mod body;
mod change;
mod collection;
mod diagnostic;
mod document;
pub mod json;
mod notes;
mod plan;
pub mod value;

pub use diagnostic::diagnostics;
pub use document::{Content, Document, Piece, Style};
pub use plan::plan;
