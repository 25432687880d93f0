//! Literals, names, calls and parentheses.

use super::{Parsed, Parser};
use crate::diag::Diagnostic;
use crate::message;
use crate::source::Span;
use crate::syntax::token::{Symbol, Token};
use crate::syntax::{Call, Expression, ExpressionKind, Name, Traversal, number_literal};

impl Parser<'_> {
    pub(super) fn term(&mut self) -> Parsed<Expression> {
        let rule: fn(&mut Self, Token) -> Parsed<Expression> = match self.peek().symbol {
            Symbol::Number => |parser, digits| parser.number(digits),
            Symbol::Identifier => Self::named,
            Symbol::OpenQuote | Symbol::OpenHeredoc => Self::template,
            Symbol::OpenParenthesis => |parser, open| parser.nested(false, |p| p.parentheses(open)),
            Symbol::OpenBracket => |parser, open| parser.nested(false, |p| p.tuple(open)),
            Symbol::OpenBrace => |parser, open| parser.nested(true, |p| p.object(open)),
            _ => return Err(self.no_term()),
        };
        let first = self.take();
        rule(self, first)
    }

    fn no_term(&mut self) -> Diagnostic {
        let next = self.peek();
        let detail = match next.symbol {
            Symbol::End => {
                return self.unexpected("Missing expression", message!("syntax-value-at-end"));
            }
            Symbol::Newline => message!("syntax-value-on-next-line"),
            _ if self.text[next.start..].starts_with("<<") => message!("syntax-heredoc-opening"),
            _ => message!("syntax-value-wanted", found = self.slice(next)),
        };
        self.unexpected("Invalid expression", detail)
    }

    pub(super) fn number(&self, digits: Token) -> Parsed<Expression> {
        number_literal(self.slice(digits), self.span(digits), "Invalid number literal")
    }

    fn named(&mut self, name: Token) -> Parsed<Expression> {
        if matches!(self.peek().symbol, Symbol::OpenParenthesis | Symbol::DoubleColon) {
            return self.call(name);
        }
        let kind = match self.slice(name) {
            "null" => ExpressionKind::Null,
            "true" => ExpressionKind::Bool(true),
            "false" => ExpressionKind::Bool(false),
            _ => ExpressionKind::Reference(Traversal { root: self.name(name), steps: Vec::new() }),
        };
        Ok(Expression::new(kind, self.span(name)))
    }

    fn parentheses(&mut self, open: Token) -> Parsed<Expression> {
        let inner = self.expression()?;
        let detail = || message!("syntax-parenthesis-unclosed");
        let close = self.expect(Symbol::CloseParenthesis, "Unbalanced parentheses", detail)?;
        self.node(ExpressionKind::Parentheses(inner), self.span_between(open, close))
    }

    fn call(&mut self, first: Token) -> Parsed<Expression> {
        let name = self.function_name(first)?;
        let detail = || message!("syntax-function-name");
        let open = self.expect(Symbol::OpenParenthesis, "Missing open parenthesis", detail)?;
        self.nested(false, |parser| {
            let mut arguments = Vec::new();
            let mut expands_last = false;
            while !parser.at(Symbol::CloseParenthesis) {
                arguments.push(parser.expression()?);
                expands_last =
                    parser.argument_separator(&name, parser.span_between(first, open))?;
            }
            let close = parser.take();
            let parentheses = parser.span_between(open, close);
            let call = Call { name, arguments, expands_last, parentheses };
            parser.node(ExpressionKind::Call(call), parser.span_between(first, close))
        })
    }

    fn function_name(&mut self, first: Token) -> Parsed<Name> {
        let mut text = self.slice(first).to_owned();
        let mut last = first;
        while self.eat(Symbol::DoubleColon).is_some() {
            let detail = || message!("syntax-function-name");
            last = self.expect(Symbol::Identifier, "Missing function name", detail)?;
            text.extend(["::", self.slice(last)]);
        }
        Ok(Name { text: text.into(), span: self.span_between(first, last) })
    }

    /// Reads what follows an argument, short of the closing parenthesis. True after `...`.
    fn argument_separator(&mut self, function: &Name, opening: Span) -> Parsed<bool> {
        if let Some(ellipsis) = self.eat(Symbol::Ellipsis) {
            if self.at(Symbol::CloseParenthesis) {
                return Ok(true);
            }
            let detail = message!("syntax-ellipsis-not-last");
            return Err(self.blame("Missing closing parenthesis", detail, ellipsis));
        }
        if self.eat(Symbol::Comma).is_some() || self.at(Symbol::CloseParenthesis) {
            return Ok(false);
        }
        let detail = message!("syntax-call-separator", name = &function.text);
        Err(match self.peek().symbol {
            Symbol::End => Diagnostic::error("Unterminated function call", detail).at(opening),
            _ => self.unexpected("Missing argument separator", detail),
        })
    }
}
