//! JSON whose numbers are exact and whose keys stay in order.

mod types;
mod values;

use std::fmt::{self, Display, Write};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Number;
use crate::limits::{self, Exceeded};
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
        Self::read(raw.get(), 0)
    }

    /// Goes through raw text, because serde would round a number before handing it over.
    fn read(text: &str, depth: usize) -> Result<Self, Message> {
        if depth > limits::NESTING {
            return Err(Exceeded::Nesting.explain());
        }
        let part = |raw: &RawValue| Self::read(raw.get(), depth + 1);
        Ok(match text.as_bytes().first() {
            Some(b'n') => Self::Null,
            Some(b't' | b'f') => Self::Bool(text == "true"),
            Some(b'"') => Self::String(string(text)?),
            Some(b'[') => {
                let elements: Vec<&RawValue> = serde_json::from_str(text).map_err(invalid)?;
                Self::Array(elements.into_iter().map(part).collect::<Result<_, _>>()?)
            }
            Some(b'{') => {
                let mut reader = serde_json::Deserializer::from_str(text);
                let members = reader.deserialize_map(Members).map_err(invalid)?.into_iter();
                let members = members.map(|(name, raw)| Ok((string(name.get())?, part(raw)?)));
                Self::Object(members.collect::<Result<_, Message>>()?)
            }
            _ => Self::Number(text.parse().map_err(|_| Exceeded::NumberRange.explain())?),
        })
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

fn string(quoted: &str) -> Result<String, Message> {
    serde_json::Deserializer::from_str(quoted).deserialize_bytes(Text).map_err(invalid)
}

/// Takes a string as bytes, the only way in which serde lets half a surrogate pair through.
struct Text;

impl Visitor<'_> for Text {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        // Of the three invalid bytes of such a half, the first stands for it.
        let mark = |invalid: &[u8]| if invalid.first() == Some(&0xed) { "\u{fffd}" } else { "" };
        Ok(bytes.utf8_chunks().flat_map(|chunk| [chunk.valid(), mark(chunk.invalid())]).collect())
    }
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| members.next_entry().transpose()).collect()
    }
}

fn write_parts<'a>(
    f: &mut fmt::Formatter<'_>,
    depth: usize,
    [open, close]: [char; 2],
    parts: impl ExactSizeIterator<Item = (Option<&'a str>, &'a Json)>,
) -> fmt::Result {
    let indented = f.alternate() && parts.len() > 0;
    let new_line = |f: &mut fmt::Formatter<'_>, depth: usize| match indented {
        true => write!(f, "\n{:1$}", "", 2 * depth),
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
