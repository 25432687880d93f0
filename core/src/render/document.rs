//! Styled text, which a terminal shows in colour and a page with classes.

use std::fmt::{Arguments, Write};

use planground_messages::Catalog;

use crate::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    Muted,
    Create,
    Update,
    Destroy,
    Read,
    Success,
    Warning,
    Danger,
    Unknown,
    Sensitive,
    /// Rests on a placeholder.
    Assumed,
    NotSimulated,
}

impl Style {
    pub fn class(self) -> &'static str {
        self.looks().0
    }

    /// The class, and the parameters of the terminal's escape sequence.
    fn looks(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("plain", ""),
            Self::Strong => ("strong", "1"),
            Self::Muted => ("muted", "90"),
            Self::Create => ("create", "32"),
            Self::Update => ("update", "33"),
            Self::Destroy => ("destroy", "31"),
            Self::Read => ("read", "36"),
            Self::Success => ("success", "1;32"),
            Self::Warning => ("warning", "1;33"),
            Self::Danger => ("danger", "1;31"),
            Self::Unknown => ("unknown", ""),
            Self::Sensitive => ("sensitive", ""),
            Self::Assumed => ("assumed", "4;35"),
            Self::NotSimulated => ("not-simulated", "35"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    pub style: Style,
    pub content: Content<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content<'a> {
    /// What the real tool prints, in any language.
    Text(&'a str),
    /// Planground's own words.
    Prose(&'a Message),
}

#[derive(Debug)]
struct Run {
    /// Where in the text it ends. Prose takes no room there.
    end: usize,
    style: Style,
    prose: Option<Box<Message>>,
}

#[derive(Debug, Default)]
pub struct Document {
    text: String,
    runs: Vec<Run>,
}

impl Document {
    pub fn plain(&mut self, text: &str) {
        self.push(Style::Plain, text);
    }

    pub fn push(&mut self, style: Style, text: &str) {
        self.text.push_str(text);
        self.end_run(style);
    }

    pub fn format(&mut self, style: Style, text: Arguments) {
        let _ = self.text.write_fmt(text);
        self.end_run(style);
    }

    pub fn spaces(&mut self, count: usize) {
        self.text.extend(std::iter::repeat_n(' ', count));
        self.end_run(Style::Plain);
    }

    pub fn prose(&mut self, style: Style, message: Message) {
        self.runs.push(Run { end: self.text.len(), style, prose: Some(message.into()) });
    }

    /// Prose on a line of its own, after an empty one.
    pub fn paragraph(&mut self, style: Style, message: Message) {
        self.plain("\n");
        self.prose(style, message);
        self.plain("\n");
    }

    fn end_run(&mut self, style: Style) {
        let end = self.text.len();
        match self.runs.last_mut() {
            Some(last) if last.style == style && last.prose.is_none() => last.end = end,
            _ => self.runs.push(Run { end, style, prose: None }),
        }
    }

    /// A piece's text may hold line breaks.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        self.runs.iter().scan(0, |start, run| {
            let text = &self.text[std::mem::replace(start, run.end)..run.end];
            let content = run.prose.as_deref().map_or(Content::Text(text), Content::Prose);
            Some(Piece { style: run.style, content })
        })
    }

    pub fn lines(&self) -> Vec<Vec<Piece<'_>>> {
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        for piece in self.pieces() {
            let Content::Text(text) = piece.content else {
                line.push(piece);
                continue;
            };
            for (position, part) in text.split('\n').enumerate() {
                if position > 0 {
                    lines.push(std::mem::take(&mut line));
                }
                if !part.is_empty() {
                    line.push(Piece { content: Content::Text(part), ..piece });
                }
            }
        }
        lines.extend((!line.is_empty()).then_some(line));
        lines
    }

    pub fn to_plain(&self, catalog: &Catalog) -> String {
        self.to_text(catalog, |output, _, text| output.push_str(text))
    }

    /// For a terminal: in colour, and with the user's own control characters made visible.
    pub fn to_ansi(&self, catalog: &Catalog) -> String {
        self.to_text(catalog, |output, style, text| {
            let colour = style.looks().1;
            if !colour.is_empty() {
                output.extend(["\x1b[", colour, "m"]);
            }
            for character in text.chars() {
                match character {
                    '\n' | '\t' | '\r' => output.push(character),
                    _ if character.is_control() => output.extend(character.escape_unicode()),
                    _ => output.push(character),
                }
            }
            if !colour.is_empty() {
                output.push_str("\x1b[0m");
            }
        })
    }

    fn to_text(&self, catalog: &Catalog, write: impl Fn(&mut String, Style, &str)) -> String {
        let mut output = String::with_capacity(self.text.len());
        for Piece { style, content } in self.pieces() {
            match content {
                Content::Text(text) => write(&mut output, style, text),
                Content::Prose(message) => write(&mut output, style, &catalog.format(message)),
            }
        }
        output
    }
}
