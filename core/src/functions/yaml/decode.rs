//! Builds a value from the events of a YAML parser.

use std::collections::HashMap;
use std::rc::Rc;

use libyaml_safer::{EventData, Parser, ScalarStyle, Scanner, TokenData};

use super::scalar::{STANDARD_TAG, resolve};
use crate::functions::call::converted;
use crate::functions::fault::Result;
use crate::functions::{Call, Fault};
use crate::limits::{self, Exceeded};
use crate::value::{Type, Value};
use crate::{Message, message};

pub fn yamldecode(call: &Call) -> Result<Value> {
    let text = call.text(0);
    // The parser panics on a block scalar that the text's end cuts short, so it gets a line break.
    let padded = if text.ends_with(['\n', '\r']) { text.to_owned() } else { format!("{text}\n") };
    call.charge(text.len() / 4)?;
    refuse_tag_before_comma(&padded)?;
    let mut parser = Parser::new();
    parser.set_input(padded.as_bytes());
    let mut reader = Reader { call, parser, anchors: HashMap::new(), line: 1, ends_text: false };
    reader.document().map_err(|fault| match fault {
        Fault::Call(reason) => at_line(reader.line, reason),
        other => other,
    })
}

fn at_line(line: usize, reason: Message) -> Fault {
    message!("yaml-at-line", line = line, reason = reason).into()
}

fn syntax_error(error: &libyaml_safer::Error) -> (usize, Message) {
    (error.problem_mark().map_or(1, |mark| mark.line as usize + 1), message!("yaml-syntax"))
}

/// The parser panics on `[!tag, …]`, which the real tools refuse. A copy with a space before every
/// comma that might end a tag is safe to scan, and shows whether one does.
fn refuse_tag_before_comma(text: &str) -> Result<()> {
    let (mut spaced, mut spaces, mut may_be_tag) = (String::new(), Vec::new(), false);
    for character in text.chars() {
        if may_be_tag && character == ',' && !spaced.ends_with(':') {
            spaces.push(spaced.len() as u64);
            spaced.push(' ');
        } else if may_be_tag && character == ',' {
            spaces.push(spaced.len() as u64 + 1);
            spaced.push_str("x ");
        }
        may_be_tag = character == '!' || may_be_tag && !character.is_whitespace();
        spaced.push(character);
    }
    if spaces.is_empty() {
        return Ok(());
    }
    let mut scanner = Scanner::new();
    scanner.set_input(spaced.trim_start_matches('\u{feff}').as_bytes());
    let skipped = (spaced.len() - spaced.trim_start_matches('\u{feff}').len()) as u64;
    for token in scanner {
        let token = token
            .map_err(|error| syntax_error(&error))
            .map_err(|(line, reason)| at_line(line, reason))?;
        let ends_at_space = spaces.binary_search(&(token.end_mark.index + skipped)).is_ok();
        if ends_at_space && matches!(token.data, TokenData::Tag { .. }) {
            return Err(at_line(token.end_mark.line as usize + 1, message!("yaml-tag")));
        }
    }
    Ok(())
}

struct Reader<'a> {
    call: &'a Call<'a>,
    parser: Parser<&'a [u8]>,
    /// An anchor has no value while its own node is being read.
    anchors: HashMap<String, Option<Value>>,
    line: usize,
    /// Whether the latest event took in the added line break.
    ends_text: bool,
}

impl Reader<'_> {
    fn next(&mut self) -> Result<EventData> {
        self.call.allow_values(1)?;
        match self.parser.parse() {
            Ok(event) => {
                self.line = event.start_mark.line as usize + 1;
                let text = self.call.text(0);
                self.ends_text = event.end_mark.index as usize
                    > text.strip_prefix('\u{feff}').unwrap_or(text).len();
                Ok(event.data)
            }
            Err(error) => {
                let reason;
                (self.line, reason) = syntax_error(&error);
                Err(reason.into())
            }
        }
    }

    fn document(&mut self) -> Result<Value> {
        let (_stream_start, EventData::DocumentStart { .. }) = (self.next()?, self.next()?) else {
            return Err(message!("yaml-one-document").into());
        };
        let value = self.next().and_then(|event| self.node(event, 0))?;
        match (self.next()?, self.next()?) {
            (_document_end, EventData::StreamEnd) => Ok(value),
            _ => Err(message!("yaml-one-document").into()),
        }
    }

    fn node(&mut self, event: EventData, depth: usize) -> Result<Value> {
        if depth > limits::NESTING {
            return Err(Exceeded::Nesting.into());
        }
        let (anchor, value) = match event {
            EventData::Alias { anchor } => {
                return Ok(self
                    .anchors
                    .get(&anchor)
                    .cloned()
                    .flatten()
                    .ok_or(message!("yaml-alias"))?);
            }
            EventData::Scalar { anchor, tag, value, style, .. } => {
                (anchor, self.scalar(&value, tag.as_deref(), style)?)
            }
            EventData::SequenceStart { anchor, tag, .. } => {
                self.open(anchor.as_ref(), tag, "seq")?;
                (anchor, self.sequence(depth)?)
            }
            EventData::MappingStart { anchor, tag, .. } => {
                self.open(anchor.as_ref(), tag, "map")?;
                (anchor, self.mapping(depth)?)
            }
            _ => return Err(message!("yaml-syntax").into()),
        };
        // Aliases share their value, so a bomb costs nothing before this stops it.
        value.check_limits()?;
        self.anchors.extend(anchor.map(|anchor| (anchor, Some(value.clone()))));
        Ok(value)
    }

    fn open(&mut self, anchor: Option<&String>, tag: Option<String>, kind: &str) -> Result<()> {
        self.anchors.extend(anchor.map(|anchor| (anchor.clone(), None)));
        match tag {
            Some(tag) if tag.strip_prefix(STANDARD_TAG) != Some(kind) => {
                Err(message!("yaml-tag").into())
            }
            _ => Ok(()),
        }
    }

    fn scalar(&self, text: &str, tag: Option<&str>, style: ScalarStyle) -> Result<Value> {
        match style {
            ScalarStyle::Literal | ScalarStyle::Folded => {
                let value = resolve(self.without_padding(text), tag, false)?;
                if tag.is_some() { Ok(value) } else { converted(&value, &Type::String) }
            }
            _ => resolve(text, tag, style != ScalarStyle::Plain),
        }
    }

    /// Takes the added line break out of a block scalar, if it got in.
    fn without_padding<'t>(&self, text: &'t str) -> &'t str {
        let ends_blank = |text: &str| text.rsplit('\n').take(1).all(|line| line.trim().is_empty());
        let got_in =
            |rest: &&str| self.ends_text && ends_blank(rest) == ends_blank(self.call.text(0));
        text.strip_suffix('\n').filter(got_in).unwrap_or(text)
    }

    fn sequence(&mut self, depth: usize) -> Result<Value> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                EventData::SequenceEnd => return Ok(Value::tuple(items)),
                event => items.push(self.node(event, depth + 1)?),
            }
        }
    }

    fn mapping(&mut self, depth: usize) -> Result<Value> {
        let mut entries: Vec<(Rc<str>, Value)> = Vec::new();
        loop {
            let key = match self.next()? {
                EventData::MappingEnd => return Ok(Value::object(entries)),
                EventData::Scalar { tag, value, style, .. } => {
                    self.key(&value, tag.as_deref(), style)?
                }
                _ => return Err(message!("yaml-key").into()),
            };
            let value = self.next().and_then(|event| self.node(event, depth + 1))?;
            if let Some(key) = key {
                entries.push((key, value));
                continue;
            }
            let merged = value.as_fields().ok_or(message!("yaml-merge"))?;
            self.call.allow_values(merged.len())?;
            entries.extend(merged.iter().map(|(name, value)| (name.clone(), value.clone())));
        }
    }

    /// None for the merge key, `<<`.
    fn key(&self, text: &str, tag: Option<&str>, style: ScalarStyle) -> Result<Option<Rc<str>>> {
        if tag.map_or(text == "<<", |tag| tag.strip_prefix(STANDARD_TAG) == Some("merge")) {
            return Ok(None);
        }
        let key = converted(&self.scalar(text, tag, style)?, &Type::String)?;
        Ok(Some(key.as_string().ok_or(message!("yaml-key"))?.clone()))
    }
}
