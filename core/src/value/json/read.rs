//! Reads in one pass over text that serde has already found valid.
//!
//! Serde would round a number before handing it over, and going through its raw values instead
//! scans the text again at every level.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

use super::{Json, invalid};
use crate::Message;
use crate::limits::{self, Exceeded};

#[derive(Clone)]
pub struct JsonReader<'a> {
    rest: &'a str,
}

impl<'a> JsonReader<'a> {
    pub fn new(raw: &'a RawValue) -> Self {
        Self { rest: raw.get() }
    }

    /// The first byte of the next value, which lies within `depth` others.
    pub fn start(&mut self, depth: usize) -> Result<u8, Message> {
        match depth > limits::NESTING {
            true => Err(Exceeded::Nesting.explain()),
            false => Ok(self.next_start().unwrap_or_default()),
        }
    }

    pub fn value(&mut self, depth: usize) -> Result<Json, Message> {
        Ok(match self.start(depth)? {
            b'"' => Json::String(self.string()?.into()),
            b'[' => Json::Array(self.parts(|it| it.value(depth + 1))?),
            b'{' => Json::Object(self.parts(|it| Ok((it.string()?.into(), it.value(depth + 1)?)))?),
            _ => match self.word() {
                "null" => Json::Null,
                "true" => Json::Bool(true),
                "false" => Json::Bool(false),
                number => {
                    Json::Number(number.parse().map_err(|_| Exceeded::NumberRange.explain())?)
                }
            },
        })
    }

    /// Reads from an opening bracket to past its closing one.
    pub fn parts<T>(
        &mut self,
        mut part: impl FnMut(&mut Self) -> Result<T, Message>,
    ) -> Result<Vec<T>, Message> {
        self.take(1);
        let mut parts = Vec::new();
        while !matches!(self.next_start(), None | Some(b']' | b'}')) {
            parts.push(part(self)?);
        }
        self.take(1);
        Ok(parts)
    }

    /// In valid text, commas and colons say no more than spaces do.
    fn next_start(&mut self) -> Option<u8> {
        let mut bytes = self.rest.as_bytes();
        loop {
            bytes = match bytes {
                // Half of an indented file is spaces.
                [b' ', b' ', b' ', b' ', rest @ ..] | [..=b' ' | b',' | b':', rest @ ..] => rest,
                _ => break,
            };
        }
        self.take(self.rest.len() - bytes.len());
        bytes.first().copied()
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|byte| byte > b' ' && !matches!(byte, b',' | b']' | b'}'))
    }

    pub fn string(&mut self) -> Result<Cow<'a, str>, Message> {
        let quoted = self.rest;
        self.take(1);
        let plain = self.take_while(|byte| byte != b'"' && byte != b'\\');
        if self.take(1) == "\"" {
            return Ok(plain.into());
        }
        let mut is_escaped = true;
        self.take_while(|byte| {
            let goes_on = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
            goes_on
        });
        self.take(1);
        let unescaped = serde_json::Deserializer::from_str(quoted).deserialize_bytes(Text);
        unescaped.map(Cow::Owned).map_err(invalid)
    }

    fn take_while(&mut self, mut belongs: impl FnMut(u8) -> bool) -> &'a str {
        self.take(self.rest.bytes().position(|byte| !belongs(byte)).unwrap_or(self.rest.len()))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(bytes).unwrap_or((self.rest, ""));
        taken
    }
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

#[cfg(test)]
mod tests {
    use super::Json;

    #[test]
    fn reads_what_serde_reads() {
        for text in [
            r#" { "a" : [ 1 , -2.5,true ,null, [] ,{ } ] ,"":{"b":false}} "#,
            r#"["\\", "\"", "a\\\"],", "\\\\", ":,", "é\né", "\u00e9\ud83d\ude00", {"\"":0}]"#,
            "[\r\n\t7\r\n]",
            "12",
        ] {
            let read = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
            assert_eq!(read(&Json::parse(text).unwrap().to_string()), read(text));
        }
    }
}
