//! The parser and the formatter.

mod errors;
mod formatting;
mod limits;
mod properties;
mod reading;

use std::rc::Rc;

use planground_core::source::{Source, Sources};
use planground_core::syntax::parse_file;

fn source(name: &str, text: &str) -> Rc<Source> {
    Sources::default().add(name, text)
}

/// Each error's title and line.
fn errors_in(name: &str, text: &str) -> Vec<(String, usize)> {
    let source = source(name, text);
    let errors = parse_file(&source).1.into_iter();
    errors
        .map(|error| (error.title.to_string(), source.line_of(error.span.unwrap().start).0))
        .collect()
}
