//! JSON whose numbers are exact and whose keys stay in order.

mod read;
mod types;
mod values;

use std::fmt::{self, Display, Write};

pub(crate) use read::JsonReader;
use serde_json::value::RawValue;

use super::Number;
use crate::addr::is_plain;
use crate::{Message, message};

/// Prints compactly, with the escapes that the real tools use.
#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Result<Self, Message> {
        Self::from_raw(serde_json::from_str(text).map_err(invalid)?)
    }

    /// Reads one part of a document that serde is reading.
    pub fn from_raw(raw: &RawValue) -> Result<Self, Message> {
        JsonReader::new(raw).value(0)
    }

    pub fn object<K: Into<String>>(members: impl IntoIterator<Item = (K, Json)>) -> Self {
        Self::Object(members.into_iter().map(|(name, json)| (name.into(), json)).collect())
    }

    /// The last member of that name.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.as_object()?.iter().rev().find(|(key, _)| key == name).map(|(_, json)| json)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(elements) = self { Some(elements) } else { None }
    }

    pub fn as_object(&self) -> Option<&[(String, Self)]> {
        if let Self::Object(members) = self { Some(members) } else { None }
    }

    /// Indented by two spaces.
    pub fn pretty(&self) -> String {
        format!("{self:#}")
    }

    /// Prints as a part of a document, so many levels down.
    pub(crate) fn nested(&self, depth: usize) -> impl Display {
        fmt::from_fn(move |f| self.write(f, depth))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::String(text) => write_string(f, text),
            Self::Array(elements) => {
                write_parts(f, depth, ['[', ']'], elements.iter().map(|json| (None, json)))
            }
            Self::Object(members) => {
                let members = members.iter().map(|(name, json)| (Some(&**name), json));
                write_parts(f, depth, ['{', '}'], members)
            }
        }
    }
}

fn invalid(error: serde_json::Error) -> Message {
    message!("json-invalid", line = error.line(), column = error.column())
}

fn write_parts<'a>(
    f: &mut fmt::Formatter<'_>,
    depth: usize,
    [open, close]: [char; 2],
    parts: impl ExactSizeIterator<Item = (Option<&'a str>, &'a Json)>,
) -> fmt::Result {
    let indented = f.alternate() && parts.len() > 0;
    let new_line = |f: &mut fmt::Formatter<'_>, depth: usize| match indented {
        true => f.write_char('\n').and_then(|()| (0..depth).try_for_each(|_| f.write_str("  "))),
        false => Ok(()),
    };
    f.write_char(open)?;
    for (index, (name, json)) in parts.enumerate() {
        f.write_str(if index > 0 { "," } else { "" })?;
        new_line(f, depth + 1)?;
        if let Some(name) = name {
            write_string(f, name)?;
            f.write_str(if indented { ": " } else { ":" })?;
        }
        json.write(f, depth + 1)?;
    }
    new_line(f, depth)?;
    f.write_char(close)
}

/// Go also escapes what would be unsafe inside an HTML script.
fn write_string(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    if is_plain(text, |byte| matches!(byte, b'<' | b'>' | b'&')) {
        return ["\"", text, "\""].into_iter().try_for_each(|part| f.write_str(part));
    }
    let quoted = serde_json::to_string(text).map_err(|_| fmt::Error)?;
    let mut rest = &*quoted;
    let is_unsafe = |(_, c): &(usize, char)| matches!(c, '<' | '>' | '&' | '\u{2028}' | '\u{2029}');
    while let Some((at, character)) = rest.char_indices().find(is_unsafe) {
        write!(f, "{}\\u{:04x}", &rest[..at], u32::from(character))?;
        rest = &rest[at + character.len_utf8()..];
    }
    f.write_str(rest)
}

impl Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}
