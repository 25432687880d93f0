//! Errors that any rule of the grammar may run into.

use super::{Parsed, Parser};
use crate::diag::Diagnostic;
use crate::syntax::token::{Symbol, Token};
use crate::{Message, message};

impl Parser<'_> {
    pub(super) fn error(&self, title: &'static str, detail: Message, at: Token) -> Diagnostic {
        Diagnostic::error(title, detail).at(self.span(at))
    }

    /// An error at the next token, unless that token is a fault in itself.
    pub(super) fn unexpected(&mut self, title: &'static str, detail: Message) -> Diagnostic {
        let next = self.peek();
        self.blame(title, detail, next)
    }

    /// As [`Self::unexpected`], shown at an earlier token.
    pub(super) fn blame(&mut self, title: &'static str, detail: Message, at: Token) -> Diagnostic {
        match self.peek() {
            next if next.symbol.is_invalid() => self.invalid_token(next),
            next if self.text[next.start..].starts_with("/*") => {
                self.error(title, message!("syntax-comment-unclosed"), at)
            }
            _ => self.error(title, detail, at),
        }
    }

    /// In `["a, "b"]` the real tools miss a comma before `b`. Their title stays, with the true cause.
    pub(super) fn blame_unpaired_quote(&self, mut error: Diagnostic) -> Diagnostic {
        let symbol = self.current.symbol;
        let is_mid_line = !symbol.ends_line() && !symbol.is_invalid() && symbol != Symbol::End;
        if is_mid_line && !error.is_limit() && self.lexer.clone().line_ends_in_quotes() {
            error.detail = message!("syntax-quote-unpaired");
        }
        error
    }

    pub(super) fn expect(
        &mut self,
        symbol: Symbol,
        title: &'static str,
        detail: impl FnOnce() -> Message,
    ) -> Parsed<Token> {
        self.eat(symbol).ok_or_else(|| self.unexpected(title, detail()))
    }

    pub(super) fn invalid_token(&self, token: Token) -> Diagnostic {
        if token.symbol == Symbol::NewlineInQuotes {
            return self.error(
                "Invalid multi-line string",
                message!("syntax-quote-unclosed"),
                token,
            );
        }
        let character = self.slice(token).chars().next().unwrap_or_default();
        let code = format!("U+{:04X}", u32::from(character));
        let detail = match character {
            '&' | '|' | '^' | '~' => {
                let detail = message!("syntax-operator-unsupported", operator = character);
                return self.error("Unsupported operator", detail, token);
            }
            '\'' | '`' | '“' | '”' | '‘' | '’' | '«' | '»' | '„' => {
                message!("syntax-wrong-quote", character = character)
            }
            ';' => message!("syntax-semicolon"),
            '$' => message!("syntax-dollar-outside-quotes"),
            '\r' => message!("syntax-lone-carriage-return"),
            _ if character.is_control() || character.escape_debug().len() > 2 => {
                message!("syntax-invisible-character", code = code)
            }
            _ => message!("syntax-invalid-character", character = character, code = code),
        };
        let shown = Token { end: token.start + character.len_utf8(), ..token };
        self.error("Invalid character", detail, shown)
    }
}
