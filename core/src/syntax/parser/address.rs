//! Addresses on the command line, which allow less than a reference in an expression does.

use super::{Parsed, Parser};
use crate::message;
use crate::syntax::token::Symbol;
use crate::syntax::{Expression, ExpressionKind, Step, Traversal};
use crate::value::normalize;

impl Parser<'_> {
    pub(super) fn address(&mut self) -> Parsed<Traversal> {
        let detail = || message!("syntax-address");
        let root = self.expect(Symbol::Identifier, "Variable name required", detail)?;
        let mut steps = Vec::new();
        while !self.at(Symbol::End) {
            steps.push(if self.eat(Symbol::Dot).is_some() {
                let name = self.expect(Symbol::Identifier, "Attribute name required", detail)?;
                Step::Attribute(self.name(name))
            } else {
                let open = self.expect(Symbol::OpenBracket, "Invalid character", detail)?;
                let key = self.address_key()?;
                let close = self.expect(Symbol::CloseBracket, "Unclosed index brackets", detail)?;
                Step::Index { key, brackets: self.span_between(open, close) }
            });
        }
        Ok(Traversal { root: self.name(root), steps })
    }

    fn address_key(&mut self) -> Parsed<Expression> {
        match self.peek().symbol {
            Symbol::Number => {
                let digits = self.take();
                self.number(digits)
            }
            Symbol::OpenQuote => {
                let key = self.quoted_label()?;
                Ok(Expression::new(ExpressionKind::String(normalize(key.text)), key.span))
            }
            Symbol::STAR => {
                Err(self.unexpected("Attribute name required", message!("syntax-address")))
            }
            _ => Err(self.unexpected("Index value required", message!("syntax-address-key"))),
        }
    }
}
