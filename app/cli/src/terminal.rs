//! Standard output and standard error.

use std::cell::Cell;
use std::io::{self, ErrorKind, IsTerminal, Write};

use planground_api::answers::json;
use planground_api::{Catalog, Diagnostics, Document, Failure, Message, Style, message};
use serde::Serialize;

use crate::arguments::Arguments;
use crate::{Status, progress};

pub struct Terminal {
    pub catalog: Catalog,
    pub wants_json: bool,
    allows_colour: bool,
    reader_left: Cell<bool>,
}

pub fn catalog() -> Catalog {
    Catalog::english().with_english(include_str!("../messages/en.ftl"))
}

/// Whether this variable is set, or the terminal can show nothing else.
pub fn wants_plain_text(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

impl Terminal {
    pub fn new(arguments: &Arguments) -> Self {
        Self {
            catalog: catalog(),
            wants_json: arguments.is_on("json"),
            allows_colour: !wants_plain_text("NO_COLOR") && !arguments.is_on("no-color"),
            reader_left: Cell::new(false),
        }
    }

    fn text(&self, document: &Document, stream: &impl IsTerminal) -> String {
        match self.allows_colour && stream.is_terminal() {
            true => document.to_ansi(&self.catalog),
            false => document.to_plain(&self.catalog),
        }
    }

    /// Writes to standard output. A reader that has gone, like `head`, is no error.
    pub fn write(&self, text: &str) -> Result<(), Failure> {
        let _pause = progress::pause();
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                let detail = message!("cli-output-failed", reason = error.to_string());
                Err(Failure::new("Failed to write output", detail))
            }
            written => {
                self.reader_left.set(written.is_err());
                Ok(())
            }
        }
    }

    pub fn has_reader(&self) -> bool {
        !self.reader_left.get()
    }

    pub fn print(&self, document: &Document) -> Result<(), Failure> {
        self.write(&self.text(document, &io::stdout()))
    }

    /// Prints a message on a line of its own.
    pub fn say(&self, message: &Message) -> Result<(), Failure> {
        self.write(&(self.catalog.format(message) + "\n"))
    }

    pub fn print_json(&self, document: &impl Serialize) -> Result<(), Failure> {
        self.write(&(json::to_text(document) + "\n"))
    }

    /// Tells a person something that is no part of the answer.
    pub fn remark(&self, message: Message) {
        let mut document = Document::default();
        document.paragraph(Style::Muted, message);
        self.print_aside(&document);
    }

    /// Says on standard error what is being done.
    pub fn progress(&self, message: &Message) {
        let _pause = progress::pause();
        let _ = writeln!(io::stderr(), "{}", self.catalog.format(message));
    }

    pub fn report(&self, diagnostics: &Diagnostics) {
        self.print_aside(&diagnostics.text());
    }

    pub fn print_aside(&self, document: &Document) {
        let _pause = progress::pause();
        // There is nowhere left to report that standard error is closed.
        let _ = io::stderr().write_all(self.text(document, &io::stderr()).as_bytes());
    }

    /// Reports what kept a command from running.
    pub fn fail(&self, failure: Failure) -> Status {
        let failure = Diagnostics::from(failure);
        let json = json::Refusal { errored: true, diagnostics: failure.json(&self.catalog) };
        if !self.wants_json || self.print_json(&json).is_err() {
            self.report(&failure);
        }
        Status::Failed
    }
}
