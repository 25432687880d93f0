//! Places in the project's text, and changes to it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{File, Message};

/// A place for an editor. Offsets count as it does: in UTF-16 units, with `\r\n` as one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// A [`File::path`].
    pub file: String,
    pub from: u32,
    pub to: u32,
}

/// A place as the real tools' JSON gives it. It may lie in a text that is no file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Range {
    /// From the root module.
    pub filename: String,
    pub start: Position,
    pub end: Position,
}

/// Lines and columns count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    pub line: u32,
    pub column: u32,
    pub byte: u32,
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
    pub hunks: Vec<Hunk>,
}

impl Fix {
    pub fn edits(&self) -> Vec<Edit> {
        self.hunks.iter().map(|hunk| hunk.edit.clone()).collect()
    }
}

/// An edit, with what it takes to show it to someone who does not have the file open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunk {
    pub edit: Edit,
    pub range: Range,
    pub replaced: String,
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
