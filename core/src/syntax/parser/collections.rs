//! Tuples, objects and `for` expressions.

use super::{Parsed, Parser};
use crate::diag::Diagnostic;
use crate::message;
use crate::syntax::token::{Symbol, Token};
use crate::syntax::{Expression, ExpressionKind, For, Item, Name};

const INVALID_FOR: &str = "Invalid 'for' expression";

/// `key, value in collection`, which expressions and template directives share.
pub(super) struct ForHeader {
    key_variable: Option<Name>,
    value_variable: Name,
    collection: Expression,
}

impl ForHeader {
    pub fn yielding(self, value: Expression) -> For {
        let Self { key_variable, value_variable, collection } = self;
        For {
            key_variable,
            value_variable,
            collection,
            key: None,
            value,
            groups: false,
            condition: None,
        }
    }
}

impl Parser<'_> {
    pub(super) fn tuple(&mut self, open: Token) -> Parsed<Expression> {
        if self.eat_keyword("for") {
            return self.for_expression(open, Symbol::CloseBracket);
        }
        let mut elements = Vec::new();
        while !self.at(Symbol::CloseBracket) {
            elements.push(self.expression()?);
            if self.at(Symbol::End) {
                let detail = message!("syntax-list-unclosed");
                return Err(self.error("Unterminated tuple constructor expression", detail, open));
            }
            if !self.at(Symbol::CloseBracket) {
                self.expect(Symbol::Comma, "Missing item separator", || {
                    message!("syntax-list-separator")
                })?;
            }
        }
        let close = self.take();
        self.node(ExpressionKind::Tuple(elements), self.span_between(open, close))
    }

    pub(super) fn object(&mut self, open: Token) -> Parsed<Expression> {
        self.skip_newlines();
        if self.eat_keyword("for") {
            self.newlines_matter = false;
            return self.for_expression(open, Symbol::CloseBrace);
        }
        let mut items = Vec::new();
        while !self.at(Symbol::CloseBrace) {
            items.push(self.item(open)?);
            match self.peek().symbol {
                Symbol::CloseBrace => {}
                Symbol::Comma | Symbol::Newline => drop(self.take()),
                Symbol::End => return Err(self.unclosed_object(open)),
                _ => {
                    let detail = message!("syntax-object-separator");
                    return Err(self.unexpected("Missing attribute separator", detail));
                }
            }
            self.skip_newlines();
        }
        let close = self.take();
        self.node(ExpressionKind::Object(items), self.span_between(open, close))
    }

    fn item(&mut self, open: Token) -> Parsed<Item> {
        let key = self.expression()?;
        let key = match key.as_keyword() {
            Some(name) => Expression::new(ExpressionKind::BareKey(name), key.span),
            None => key,
        };
        let title = match self.peek().symbol {
            Symbol::Equals | Symbol::Colon => {
                self.take();
                return Ok(Item { key, value: self.expression()? });
            }
            Symbol::End => return Err(self.unclosed_object(open)),
            Symbol::Newline | Symbol::Comma => "Missing attribute value",
            _ => "Missing key/value separator",
        };
        Err(self.unexpected(title, message!("syntax-object-key-alone")))
    }

    fn unclosed_object(&self, open: Token) -> Diagnostic {
        self.error(
            "Unterminated object constructor expression",
            message!("syntax-object-unclosed"),
            open,
        )
    }

    pub(super) fn for_header(&mut self, title: &'static str) -> Parsed<ForHeader> {
        let variable = |parser: &mut Self| {
            let name = parser.expect(Symbol::Identifier, title, || message!("syntax-for-variable"));
            name.map(|name| parser.name(name))
        };
        let first = variable(self)?;
        let (key_variable, value_variable) = match self.eat(Symbol::Comma) {
            Some(_) => (Some(first), variable(self)?),
            None => (None, first),
        };
        if !self.eat_keyword("in") {
            return Err(self.unexpected(title, message!("syntax-for-in")));
        }
        Ok(ForHeader { key_variable, value_variable, collection: self.expression()? })
    }

    fn for_expression(&mut self, open: Token, closer: Symbol) -> Parsed<Expression> {
        let header = self.for_header(INVALID_FOR)?;
        self.expect(Symbol::Colon, INVALID_FOR, || message!("syntax-for-colon"))?;
        let mut each = Box::new(header.yielding(self.expression()?));
        if self.eat(Symbol::Arrow).is_some() {
            each.key = Some(std::mem::replace(&mut each.value, self.expression()?));
        }
        let ellipsis = self.eat(Symbol::Ellipsis);
        each.groups = ellipsis.is_some();
        if self.eat_keyword("if") {
            each.condition = Some(self.expression()?);
        }
        let makes_object = closer == Symbol::CloseBrace;
        let lacks_key = makes_object && each.key.is_none();
        let close = self.expect(closer, INVALID_FOR, || match lacks_key {
            true => message!("syntax-for-key-wanted"),
            false => message!("syntax-for-unclosed"),
        })?;
        let (detail, span) = match (&each.key, ellipsis) {
            _ if lacks_key => (message!("syntax-for-key-wanted"), each.value.span),
            (Some(key), _) if !makes_object => (message!("syntax-for-key-in-list"), key.span),
            (_, Some(dots)) if !makes_object => {
                (message!("syntax-for-key-in-list"), self.span(dots))
            }
            _ => return self.node(ExpressionKind::For(each), self.span_between(open, close)),
        };
        Err(Diagnostic::error(INVALID_FOR, detail).at(span))
    }
}
