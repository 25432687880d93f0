//! Builds a template's tree from its pieces.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::pieces::{Content, Piece};
use super::{Parsed, Parser};
use crate::diag::Diagnostic;
use crate::message;
use crate::source::Span;
use crate::syntax::token::Token;
use crate::syntax::{Expression, ExpressionKind};
use crate::value::normalize;

struct Pieces {
    rest: Peekable<IntoIter<Piece>>,
    /// The closing quote or marker.
    end: Span,
}

/// The parts up to a closing directive, or up to the end of the template.
struct Run {
    kind: ExpressionKind,
    closer: Option<(&'static str, Span)>,
}

fn misplaced(keyword: &str, span: Span) -> Diagnostic {
    let detail = message!("syntax-directive-misplaced", keyword = keyword);
    Diagnostic::error(format!("Unexpected {keyword} directive"), detail).at(span)
}

impl Parser<'_> {
    /// A template without delimiters is opened by an empty `End` token.
    pub(super) fn template(&mut self, open: Token) -> Parsed<Expression> {
        let (pieces, close) = self.pieces(open)?;
        let span = self.span_between(open, close);
        if let [Piece { content: Content::Value(only), .. }] = pieces.as_slice() {
            return self.node(ExpressionKind::Interpolation(only.clone()), span);
        }
        let mut pieces = Pieces { rest: pieces.into_iter().peekable(), end: self.span(close) };
        match self.run(&mut pieces)? {
            Run { closer: Some((keyword, span)), .. } => Err(misplaced(keyword, span)),
            Run { kind, closer: None } => self.node(kind, span),
        }
    }

    fn run(&mut self, pieces: &mut Pieces) -> Parsed<Run> {
        let mut parts = Vec::new();
        let mut only_text = true;
        let closer = loop {
            let Some(Piece { content, span }) = pieces.rest.next() else { break None };
            only_text &= matches!(content, Content::Text(_) | Content::Closer(_));
            parts.push(match content {
                Content::Closer(keyword) => break Some((keyword, span)),
                Content::Text(text) => joined_text(text, span, pieces),
                Content::Value(value) => value,
                Content::If(condition) => self.conditional(condition, span, pieces)?,
                Content::For(header) => {
                    let (content, _, end) = self.branch(span, &["endfor"], pieces)?;
                    let each = ExpressionKind::For(Box::new(header.yielding(content)));
                    self.node(ExpressionKind::Join(self.node(each, span.to(end))?), span.to(end))?
                }
            });
        };
        let kind = match parts.as_slice() {
            [] => ExpressionKind::String("".into()),
            [text] if only_text => text.kind.clone(),
            _ => ExpressionKind::Template(parts),
        };
        Ok(Run { kind, closer })
    }

    fn conditional(
        &mut self,
        condition: Expression,
        open: Span,
        pieces: &mut Pieces,
    ) -> Parsed<Expression> {
        let (if_true, closer, middle) = self.branch(open, &["endif", "else"], pieces)?;
        let (if_false, _, end) = match closer {
            "else" => self.branch(middle, &["endif"], pieces)?,
            _ => (
                Expression::new(
                    ExpressionKind::String("".into()),
                    Span { end: middle.start, ..middle },
                ),
                closer,
                middle,
            ),
        };
        self.node(ExpressionKind::Conditional { condition, if_true, if_false }, open.to(end))
    }

    /// What lies between the directive at `open` and one of `closers`; then that closer.
    fn branch(
        &mut self,
        open: Span,
        closers: &[&str],
        pieces: &mut Pieces,
    ) -> Parsed<(Expression, &'static str, Span)> {
        let Run { kind, closer } =
            self.nested(self.newlines_matter, |parser| parser.run(pieces))?;
        match closer {
            Some((keyword, close)) if closers.contains(&keyword) => {
                let between = Span { start: open.end.min(close.start), end: close.start, ..open };
                Ok((self.node(kind, between)?, keyword, close))
            }
            Some((keyword, span)) => Err(misplaced(keyword, span)),
            None => {
                let detail = message!("syntax-directive-unclosed", keyword = closers[0]);
                Err(Diagnostic::error("Unexpected end of template", detail).at(pieces.end))
            }
        }
    }
}

/// A line of text together with the lines that directly follow it.
fn joined_text(mut text: String, mut span: Span, pieces: &mut Pieces) -> Expression {
    while let Some(Piece { content: Content::Text(line), span: line_span }) = pieces.rest.peek() {
        text.push_str(line);
        span = span.to(*line_span);
        pieces.rest.next();
    }
    Expression::new(ExpressionKind::String(normalize(text)), span)
}
