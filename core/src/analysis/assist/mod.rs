//! Help for the editor: what is under the pointer, and what may be typed at the cursor.
//!
//! Paths are as the engine names them, and offsets count bytes.

mod block_schema;
mod complete;
mod definitions;
mod enclosing;
mod hover;
mod language;
mod locate;
mod observe;
mod references;
mod signature;

pub use complete::{Completion, CompletionKind, Completions, complete};
pub use hover::{Hover, hover};
pub use signature::{Signature, signature};
