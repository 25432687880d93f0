//! Lays out native syntax as `terraform fmt` does.
//!
//! Line breaks stay where they are. Only spaces change, and a few outdated spellings.

mod layout;
mod modernize;
mod spacing;

use super::parser;
use super::placement::Placement;
use crate::diag::Diagnostic;
use crate::source::Source;

/// The formatted text, or the syntax errors that prevent formatting. JSON is left as it is.
pub fn format(source: &Source) -> Result<String, Vec<Diagnostic>> {
    let (body, errors) = super::parse_file(source);
    if !errors.is_empty() {
        return Err(errors);
    }
    if body.is_json {
        return Ok(source.text.clone());
    }
    let modern = modernize::rewrite(&source.text, &body);
    // Taking a value out of its `"${ }"` can expose a line break. The real tools then write a
    // broken file; we keep the old spelling.
    let is_sound =
        modern == source.text || parser::file(&modern, Placement::File(source.id)).1.is_empty();
    layout::lay_out(if is_sound { &modern } else { &source.text })
        .map_err(|exceeded| vec![Diagnostic::limit(exceeded).at(body.span)])
}
