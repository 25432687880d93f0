//! Reads HCL, in its native and JSON syntaxes, into one tree.

mod body;
mod cursor;
mod format;
mod json;
mod lexer;
mod parser;
mod placement;
mod references;
mod statics;
mod token;
mod tree;

pub use body::{Attribute, Block, Body, Role};
pub use cursor::{Cursor, Loop, OpenBlock, Wanted};
pub use format::format;
pub use lexer::is_identifier;
pub use references::{references, visit_references};
pub use tree::{
    BinaryOperator, Call, Expression, ExpressionKind, For, Item, Name, Node, Step, Traversal,
    UnaryOperator,
};

pub use crate::deprecated::syntax::*;

use self::lexer::Lexer;
use self::placement::Placement;
use self::token::Symbol;
use crate::diag::Diagnostic;
use crate::limits::Exceeded;
use crate::message;
use crate::source::{Source, Span};
use crate::value::NumberError;

/// Reads a file: as JSON if its name ends in `.json`. Blocks with syntax errors are left out.
pub fn parse_file(source: &Source) -> (Body, Vec<Diagnostic>) {
    let parse = || match source.path.ends_with(".json") {
        true => json::file(source),
        false => parser::file(&source.text, Placement::File(source.id)),
    };
    source.parsed.get_or_init(|| Box::new(parse())).downcast_ref().cloned().unwrap_or_else(parse)
}

/// Reads a text that is one expression, in which line breaks mean nothing.
pub fn parse_expression(source: &Source) -> (Expression, Vec<Diagnostic>) {
    parser::expression(&source.text, Placement::File(source.id))
}

/// Reads a text that is a template from its first character to its last.
pub fn parse_template(source: &Source) -> (Expression, Vec<Diagnostic>) {
    parser::template(&source.text, Placement::File(source.id))
}

/// Reads an address, as given to `-target`.
pub fn parse_traversal(source: &Source) -> Result<Traversal, Diagnostic> {
    parser::traversal(&source.text, Placement::File(source.id))
}

/// A warning that a comment hides the lines after it, because they end in carriage returns alone.
///
/// The real tools take such a file for one long comment, and plan to destroy all that it declared.
pub fn runaway_comment(source: &Source) -> Option<Diagnostic> {
    let hides_lines = |text: &str| text.trim_end().contains('\r') && !text.starts_with("/*");
    let mut comments = Lexer::code(&source.text)
        .filter(|token| matches!(token.symbol, Symbol::Comment | Symbol::LineComment));
    if source.path.ends_with(".json") || !source.text.contains('\r') {
        return None;
    }
    let comment = comments.find(|comment| hides_lines(&source.text[comment.range()]))?;
    let warning =
        Diagnostic::warning("Comment hides the lines after it", message!("syntax-comment-runs-on"));
    Some(warning.at(Span::new(source.id, comment.start..comment.start + 1)))
}

fn number_literal(digits: &str, span: Span, title: &'static str) -> Result<Expression, Diagnostic> {
    let fault = match digits.parse() {
        Ok(number) => return Ok(Expression::new(ExpressionKind::Number(number), span)),
        Err(NumberError::OutOfRange) => Diagnostic::limit(Exceeded::NumberRange),
        Err(NumberError::NotANumber) => Diagnostic::error(title, message!("syntax-number-invalid")),
    };
    Err(fault.at(span))
}
