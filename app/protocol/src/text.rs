//! Places in the project's text.
//!
//! Offsets count as the editor does: in UTF-16 units, with `\r\n` as one.

use serde::{Deserialize, Serialize};

use crate::File;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// A [`File::path`].
    pub file: String,
    pub from: u32,
    pub to: u32,
}

/// Replaces a span with a text. The spans of edits that come together refer to the unedited text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// A place in a text that may be newer than the last plan, and is often half typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    pub file: File,
    pub offset: u32,
}
