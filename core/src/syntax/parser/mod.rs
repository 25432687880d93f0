//! A recursive-descent parser of the native syntax.
//!
//! An error abandons the top-level block that holds it, and reading starts afresh at the next one.

mod address;
mod collections;
mod escapes;
mod faults;
mod operators;
mod pieces;
mod structure;
mod template;
mod terms;

use super::lexer::Lexer;
use super::placement::Placement;
use super::token::{Symbol, Token};
use super::{Body, Expression, ExpressionKind, Name, Traversal};
use crate::diag::Diagnostic;
use crate::limits::{self, Exceeded};
use crate::message;
use crate::source::Span;

type Parsed<T> = Result<T, Diagnostic>;

pub(super) fn file(text: &str, placement: Placement) -> (Body, Vec<Diagnostic>) {
    let mut parser = Parser::new(text, Lexer::code(text), placement);
    let body = parser.file();
    (body, parser.finish(Lexer::code(text)))
}

pub(super) fn expression(text: &str, placement: Placement) -> (Expression, Vec<Diagnostic>) {
    let mut parser = Parser::new(text, Lexer::code(text), placement);
    parser.newlines_matter = false;
    let parsed = parser.expression().and_then(|expression| {
        let detail = || message!("syntax-text-after-expression");
        parser.expect(Symbol::End, "Extra characters after expression", detail)?;
        Ok(expression)
    });
    (parser.or_error_node(parsed), parser.finish(Lexer::code(text)))
}

pub(super) fn template(text: &str, placement: Placement) -> (Expression, Vec<Diagnostic>) {
    let mut parser = Parser::new(text, Lexer::template(text), placement);
    let parsed = parser.template(Token { symbol: Symbol::End, start: 0, end: 0 });
    (parser.or_error_node(parsed), parser.finish(Lexer::template(text)))
}

pub(super) fn traversal(text: &str, placement: Placement) -> Parsed<Traversal> {
    let mut parser = Parser::new(text, Lexer::code(text), placement);
    parser.newlines_matter = false;
    let traversal = parser.address()?;
    parser.diagnostics.pop().map_or(Ok(traversal), Err)
}

struct Parser<'a> {
    text: &'a str,
    placement: Placement,
    lexer: Lexer<'a>,
    current: Token,
    /// A line break ends an argument or an object's item, and means nothing in other brackets.
    newlines_matter: bool,
    depth: usize,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, mut lexer: Lexer<'a>, placement: Placement) -> Self {
        let current = lexer.token();
        let diagnostics = Vec::new();
        Self { text, placement, lexer, current, newlines_matter: true, depth: 0, diagnostics }
    }

    /// The real tools name the first invalid character before any other error, so it is always
    /// listed, even if recovery skipped it.
    fn finish(mut self, mut from_start: Lexer<'a>) -> Vec<Diagnostic> {
        if !self.diagnostics.is_empty()
            && !self.diagnostics.iter().any(Diagnostic::is_limit)
            && let Some(token) = from_start.find(|token| token.symbol.is_invalid())
        {
            let invalid = self.invalid_token(token);
            if !self.diagnostics.contains(&invalid) {
                self.diagnostics.push(invalid);
            }
        }
        self.diagnostics
    }

    fn or_error_node(&mut self, parsed: Parsed<Expression>) -> Expression {
        parsed.unwrap_or_else(|diagnostic| {
            self.diagnostics.push(self.blame_unpaired_quote(diagnostic));
            Expression::new(ExpressionKind::Error(None), self.placement.span(0..self.text.len()))
        })
    }

    /// Records an error after which the text can still be followed.
    fn report(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.len() < limits::SYNTAX_ERRORS {
            self.diagnostics.push(diagnostic);
        }
    }

    /// The next token that matters. A line comment counts as a line break.
    fn peek(&mut self) -> Token {
        loop {
            match self.current.symbol {
                Symbol::Comment => {}
                symbol if !symbol.ends_line() => return self.current,
                _ if self.newlines_matter => {
                    return Token { symbol: Symbol::Newline, ..self.current };
                }
                _ => {}
            }
            self.current = self.lexer.token();
        }
    }

    fn take(&mut self) -> Token {
        let token = self.peek();
        self.current = self.lexer.token();
        token
    }

    fn at(&mut self, symbol: Symbol) -> bool {
        self.peek().symbol == symbol
    }

    fn eat(&mut self, symbol: Symbol) -> Option<Token> {
        self.at(symbol).then(|| self.take())
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        let token = self.peek();
        self.slice(token) == keyword && self.eat(Symbol::Identifier).is_some()
    }

    fn skip_newlines(&mut self) {
        while self.eat(Symbol::Newline).is_some() {}
    }

    fn slice(&self, token: Token) -> &'a str {
        &self.text[token.range()]
    }

    fn span(&self, token: Token) -> Span {
        self.placement.span(token.range())
    }

    fn span_between(&self, first: Token, last: Token) -> Span {
        self.placement.span(first.start..last.end)
    }

    fn name(&self, token: Token) -> Name {
        Name { text: self.slice(token).into(), span: self.span(token) }
    }

    /// Chains such as `1 + 1 + …` grow deep without recursion, so each node's height is checked.
    fn node(&self, kind: ExpressionKind, span: Span) -> Parsed<Expression> {
        let expression = Expression::new(kind, span);
        if expression.height() > limits::NESTING {
            return Err(Diagnostic::limit(Exceeded::Nesting).at(span));
        }
        Ok(expression)
    }

    /// Parses one level deeper. Every recursion of the parser passes through here.
    fn nested<T>(
        &mut self,
        newlines_matter: bool,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.depth >= limits::NESTING {
            return Err(Diagnostic::limit(Exceeded::Nesting).at(self.span(self.current)));
        }
        let outer = std::mem::replace(&mut self.newlines_matter, newlines_matter);
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        self.newlines_matter = outer;
        parsed
    }
}
