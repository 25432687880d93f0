//! Reads a template as a flat list of pieces, and settles its white space.

use super::collections::ForHeader;
use super::{Parsed, Parser};
use crate::diag::Diagnostic;
use crate::message;
use crate::source::Span;
use crate::syntax::Expression;
use crate::syntax::token::{Symbol, Token};

const KEYWORDS: [&str; 5] = ["if", "else", "endif", "for", "endfor"];

pub(super) struct Piece {
    pub content: Content,
    pub span: Span,
}

pub(super) enum Content {
    /// At most one line.
    Text(String),
    Value(Expression),
    If(Expression),
    For(Box<ForHeader>),
    /// `else`, `endif` or `endfor`.
    Closer(&'static str),
}

impl Parser<'_> {
    /// Reads the template that `open` began, and gives its closing token too.
    pub(super) fn pieces(&mut self, open: Token) -> Parsed<(Vec<Piece>, Token)> {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut trims_next = false;
        loop {
            let next = self.peek();
            let trims_this = std::mem::take(&mut trims_next);
            match next.symbol {
                Symbol::Text => {
                    self.take();
                    let mut text = self.decode(next, open.symbol == Symbol::OpenQuote);
                    if trims_this {
                        text = text.trim_start().to_owned();
                    }
                    pieces.push(Piece { content: Content::Text(text), span: self.span(next) });
                }
                Symbol::OpenInterpolation | Symbol::OpenDirective => {
                    if self.slice(next).ends_with('~')
                        && let Some(Piece { content: Content::Text(text), .. }) = pieces.last_mut()
                    {
                        text.truncate(text.trim_end().len());
                    }
                    let (content, close) = self.nested(false, |parser| parser.sequence(open))?;
                    trims_next = self.slice(close).starts_with('~');
                    pieces.push(Piece { content, span: self.span_between(next, close) });
                }
                Symbol::CloseQuote | Symbol::CloseHeredoc => break,
                Symbol::End if open.symbol == Symbol::End => break,
                _ => return Err(self.unterminated_template(open)),
            }
        }
        if self.slice(open).starts_with("<<-") {
            remove_indent(&mut pieces);
        }
        Ok((pieces, self.take()))
    }

    fn unterminated_template(&mut self, open: Token) -> Diagnostic {
        let detail = match self.slice(open).strip_prefix("<<") {
            Some(marker) => {
                message!(
                    "syntax-heredoc-unclosed",
                    marker = marker.trim_start_matches('-').trim_end()
                )
            }
            None => message!("syntax-quote-unclosed"),
        };
        self.unexpected("Unterminated template string", detail)
    }

    fn sequence(&mut self, template: Token) -> Parsed<(Content, Token)> {
        let open = self.take();
        if open.symbol == Symbol::OpenDirective {
            return self.directive();
        }
        let value = self.expression()?;
        if let Some(close) = self.eat(Symbol::CloseSequence) {
            return Ok((Content::Value(value), close));
        }
        let next = self.peek().symbol;
        let meets_quote = next == Symbol::OpenQuote && template.symbol == Symbol::OpenQuote;
        if next == Symbol::End || meets_quote {
            // The real tools point at the template's start, which may be on an earlier line.
            let on_first_line = !self.text[template.end..open.start].contains('\n');
            let start = Token { start: template.end, end: open.end, ..open };
            let detail = message!("syntax-interpolation-unclosed");
            let shown = if on_first_line { open } else { start };
            return Err(self.error("Unclosed template interpolation sequence", detail, shown));
        }
        let detail = message!("syntax-interpolation-extra");
        Err(self.unexpected("Extra characters after interpolation expression", detail))
    }

    fn directive(&mut self) -> Parsed<(Content, Token)> {
        let detail = || message!("syntax-directive-keyword");
        let keyword = self.expect(Symbol::Identifier, "Invalid template directive", detail)?;
        let given = self.slice(keyword);
        let content = match KEYWORDS.into_iter().find(|known| *known == given) {
            Some("if") => Content::If(self.expression()?),
            Some("for") => Content::For(Box::new(self.for_header("Invalid 'for' directive")?)),
            Some(closer) => Content::Closer(closer),
            None => {
                let error = self.error("Invalid template control keyword", detail(), keyword);
                return Err(error.suggest(given, self.span(keyword), KEYWORDS));
            }
        };
        let next = self.peek();
        match next.symbol {
            Symbol::CloseSequence => Ok((content, self.take())),
            symbol if symbol.is_invalid() => Err(self.invalid_token(next)),
            _ => {
                let title = format!("Extra characters in {given} marker");
                let detail = message!("syntax-directive-extra", keyword = given);
                Err(Diagnostic::error(title, detail).at(self.span(next)))
            }
        }
    }
}

/// Applies `<<-`. A line that starts with a sequence has no indent; a blank one does not count.
fn remove_indent(pieces: &mut [Piece]) {
    let mut least = usize::MAX;
    let mut indented = Vec::new();
    let mut starts_line = true;
    for piece in pieces {
        let Content::Text(text) = &mut piece.content else {
            if std::mem::take(&mut starts_line) {
                return;
            }
            continue;
        };
        let ends_line = text.ends_with('\n');
        if starts_line && !(ends_line && text.trim_start().is_empty()) {
            least = least.min(text.chars().take_while(|next| next.is_whitespace()).count());
            indented.push(text);
        }
        starts_line = ends_line;
    }
    for text in indented {
        let indent: usize = text.chars().take(least).map(char::len_utf8).sum();
        text.drain(..indent);
    }
}
