//! Places in the project's text.
//!
//! Offsets count as the editor does: in UTF-16 units, with `\r\n` as one.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{File, Message};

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

/// Edits that belong together, and the words on the button that makes them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub label: Message,
    pub edits: Vec<Edit>,
}

/// A run of printed text in one style.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    /// `plain`, `strong`, `muted`, `create`, `update`, `destroy`, `read`, `success`, `warning`,
    /// `danger`, `unknown`, `sensitive`, `assumed` or `not-simulated`.
    pub class: Cow<'static, str>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    /// What the real tool prints, in any language.
    Text(String),
    Prose(Message),
}

/// A place in a text that may be newer than the last plan, and is often half typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    pub file: File,
    pub offset: u32,
}
