//! Writes YAML in the real tools' layout: block style, every string quoted, lines folded near 80.

use crate::functions::Call;
use crate::functions::fault::Result;
use crate::value::{Data, Value};

const WIDTH: usize = 80;
/// A longer key is written after `?`.
const LONGEST_PLAIN_KEY: usize = 128;

pub fn yamlencode(call: &Call) -> Result<Value> {
    let value = &call[0];
    if !value.is_wholly_known() {
        return call.pending();
    }
    let mut writer = Writer { call, output: String::new(), column: 0 };
    writer.node(value, 0, Place::Root)?;
    writer.line(0)?;
    let is_bare_word = matches!(value.data(), Data::Null(_) | Data::Bool(_) | Data::Number(_));
    let end = if is_bare_word { "...\n" } else { "" };
    Ok((writer.output + end).into())
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Root,
    /// After `-`, `?` or a `:` on a line of its own, where a collection can start at once.
    AfterSign,
    AfterKey,
}

fn is_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_printable(character: char) -> bool {
    matches!(character, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}') && character != '\u{feff}'
}

struct Writer<'a> {
    call: &'a Call<'a>,
    output: String,
    column: usize,
}

impl Writer<'_> {
    fn write(&mut self, text: &str) {
        self.output += text;
        self.column += text.chars().count();
    }

    /// Goes to `indent` on a line that has nothing else yet.
    fn line(&mut self, indent: usize) -> Result<()> {
        if self.column > 0 {
            self.output.push('\n');
        }
        self.output += &" ".repeat(indent);
        self.column = indent;
        self.call.allow_text(self.output.len())
    }

    /// `indent` is where the contents of the node would line up.
    fn node(&mut self, value: &Value, indent: usize, place: Place) -> Result<()> {
        if !value.children().is_empty() {
            return self.collection(value, indent, place);
        }
        self.write(if place == Place::Root { "" } else { " " });
        match value.data() {
            Data::String(text) => return self.text(text, indent.max(2)),
            Data::Number(number) => self.write(&number.to_string()),
            Data::Bool(truth) => self.write(&truth.to_string()),
            Data::Null(_) | Data::Unknown(_) => self.write("null"),
            Data::Object(_) | Data::Map(_) => self.write("{}"),
            Data::Tuple(_) | Data::List(_) | Data::Set(_) => self.write("[]"),
        }
        Ok(())
    }

    fn collection(&mut self, value: &Value, indent: usize, place: Place) -> Result<()> {
        let names = value.as_fields().map(|fields| fields.names());
        let indent = if names.is_none() && place == Place::AfterKey { indent - 2 } else { indent };
        for (position, child) in value.children().iter().enumerate() {
            if position == 0 && place == Place::AfterSign {
                self.write(" ");
            } else {
                self.line(indent)?;
            }
            let place = match names.map(|names| &*names[position]) {
                Some(name) => self.key(name, indent)?,
                None => {
                    self.write("-");
                    Place::AfterSign
                }
            };
            self.node(child, indent + 2, place)?;
        }
        Ok(())
    }

    fn key(&mut self, name: &str, indent: usize) -> Result<Place> {
        let is_plain = name.len() <= LONGEST_PLAIN_KEY && !name.contains(is_break);
        if is_plain {
            self.quoted(name, None)?;
        } else {
            self.write("? ");
            self.text(name, indent + 2)?;
            self.line(indent)?;
        }
        self.write(":");
        Ok(if is_plain { Place::AfterKey } else { Place::AfterSign })
    }

    fn text(&mut self, text: &str, indent: usize) -> Result<()> {
        let has_trailing_space = text.split(is_break).any(|line| line.ends_with(' '));
        if !text.contains('\n') || has_trailing_space || !text.chars().all(is_printable) {
            return self.quoted(text, Some(indent));
        }
        let before_last = text.strip_suffix(is_break);
        let keeps_breaks =
            before_last.is_some_and(|rest| rest.is_empty() || rest.ends_with(is_break));
        self.write(if text.starts_with(|first| first == ' ' || is_break(first)) {
            "|2"
        } else {
            "|"
        });
        self.write(if keeps_breaks { "+" } else { before_last.map_or("-", |_| "") });
        self.line(0)?;
        for line in text.split_inclusive(is_break) {
            self.line(if line.starts_with(is_break) { 0 } else { indent })?;
            self.write(line);
            if line.ends_with(is_break) {
                self.column = 0;
            }
        }

        Ok(())
    }

    /// Folds at spaces, if there is an indent to fold to.
    fn quoted(&mut self, text: &str, fold_to: Option<usize>) -> Result<()> {
        self.write("\"");
        for (at, character) in text.char_indices() {
            let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
            let may_fold =
                character == ' ' && at > 0 && !before.ends_with(' ') && !after.is_empty();
            match fold_to.filter(|_| may_fold && self.column > WIDTH) {
                Some(indent) => {
                    self.line(indent)?;
                    self.write(if after.starts_with(' ') { "\\" } else { "" });
                }
                None => match escape(character) {
                    Some(escape) => self.write(&escape),
                    None => self.write(&text[at..text.len() - after.len()]),
                },
            }
        }
        self.write("\"");
        Ok(())
    }
}

fn escape(character: char) -> Option<String> {
    let code = u32::from(character);
    let letter = match character {
        '"' | '\\' => character,
        '\0' => '0',
        '\x07'..='\r' => char::from(b"abtnvfr"[code as usize - 7]),
        '\x1b' => 'e',
        '\u{85}' => 'N',
        '\u{2028}' => 'L',
        '\u{2029}' => 'P',
        _ if is_printable(character) => return None,
        '\0'..='\u{ff}' => return Some(format!("\\x{code:02X}")),
        '\0'..='\u{ffff}' => return Some(format!("\\u{code:04X}")),
        _ => return Some(format!("\\U{code:08X}")),
    };
    Some(format!("\\{letter}"))
}
