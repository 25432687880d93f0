//! Conditionals, operators, and the steps that follow a term.

use super::{Parsed, Parser};
use crate::message;
use crate::syntax::token::{Symbol, Token};
use crate::syntax::{BinaryOperator, Expression, ExpressionKind, Step, Traversal, UnaryOperator};

fn precedence(operator: BinaryOperator) -> u8 {
    use BinaryOperator as Binary;
    match operator {
        Binary::Or => 1,
        Binary::And => 2,
        Binary::Equal | Binary::NotEqual => 3,
        Binary::Less | Binary::LessOrEqual | Binary::Greater | Binary::GreaterOrEqual => 4,
        Binary::Add | Binary::Subtract => 5,
        Binary::Multiply | Binary::Divide | Binary::Modulo => 6,
    }
}

/// What may follow a term. An index here may have any key.
enum Suffix {
    Step(Step),
    /// `.*`, which takes only the dotted steps after it.
    AttributeSplat(Token),
    /// `[*]`, which takes all the steps after it.
    FullSplat(Token),
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        let condition = self.binary(0)?;
        if self.eat(Symbol::Question).is_none() {
            return Ok(condition);
        }
        let if_true = self.nested(self.newlines_matter, Self::expression)?;
        let detail = || message!("syntax-conditional-unfinished");
        self.expect(Symbol::Colon, "Missing false expression in conditional", detail)?;
        let if_false = self.nested(self.newlines_matter, Self::expression)?;
        let span = condition.span.to(if_false.span);
        self.node(ExpressionKind::Conditional { condition, if_true, if_false }, span)
    }

    /// Reads operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Parsed<Expression> {
        let mut left = self.unary()?;
        while let Symbol::Operator(operator) = self.peek().symbol
            && precedence(operator) > floor
        {
            self.take();
            let right =
                self.nested(self.newlines_matter, |parser| parser.binary(precedence(operator)))?;
            let span = left.span.to(right.span);
            left = self.node(ExpressionKind::Binary { operator, left, right }, span)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Expression> {
        let operator = match self.peek().symbol {
            Symbol::MINUS => UnaryOperator::Negate,
            Symbol::Bang => UnaryOperator::Not,
            _ => return self.term().and_then(|term| self.with_suffixes(term)),
        };
        let sign = self.take();
        let operand = self.nested(self.newlines_matter, Self::unary)?;
        let span = self.span(sign).to(operand.span);
        self.node(ExpressionKind::Unary { operator, operand }, span)
    }

    fn with_suffixes(&mut self, mut source: Expression) -> Parsed<Expression> {
        let mut next = self.suffix()?;
        if let ExpressionKind::Reference(Traversal { root, .. }) = &source.kind
            && next.is_some()
        {
            let mut traversal = Traversal { root: root.clone(), steps: Vec::new() };
            while let Some(Suffix::Step(step)) = next.take_if(|suffix| suffix.is_static()) {
                traversal.steps.push(step);
                next = self.suffix()?;
            }
            let span = traversal.span();
            source = Expression::new(ExpressionKind::Reference(traversal), span);
        }
        while let Some(suffix) = next {
            source = match suffix {
                Suffix::Step(step) => self.stepped(source, step)?,
                Suffix::AttributeSplat(marker) => self.splat(source, marker, Self::dotted_steps)?,
                Suffix::FullSplat(marker) => self.splat(source, marker, Self::with_suffixes)?,
            };
            next = self.suffix()?;
        }
        Ok(source)
    }

    fn stepped(&self, source: Expression, step: Step) -> Parsed<Expression> {
        let span = source.span.to(step.span());
        match step {
            Step::Attribute(name) => self.node(ExpressionKind::Attribute { source, name }, span),
            Step::Index { key, brackets } => {
                self.node(ExpressionKind::Index { source, key, brackets }, span)
            }
        }
    }

    fn splat(
        &mut self,
        source: Expression,
        marker: Token,
        steps: fn(&mut Self, Expression) -> Parsed<Expression>,
    ) -> Parsed<Expression> {
        let marker = self.span(marker);
        let item = Expression::new(ExpressionKind::SplatItem, marker);
        let each = self.nested(self.newlines_matter, |parser| steps(parser, item))?;
        let span = source.span.to(each.span);
        self.node(ExpressionKind::Splat { source, each, marker }, span)
    }

    fn dotted_steps(&mut self, mut each: Expression) -> Parsed<Expression> {
        while let Some(dot) = self.eat(Symbol::Dot) {
            if self.at(Symbol::STAR) {
                let detail = message!("syntax-splat-nested");
                return Err(self.unexpected("Nested splat expression not allowed", detail));
            }
            let step = self.dotted_step(dot)?;
            each = self.stepped(each, step)?;
        }
        Ok(each)
    }

    fn suffix(&mut self) -> Parsed<Option<Suffix>> {
        if let Some(dot) = self.eat(Symbol::Dot) {
            return Ok(Some(match self.eat(Symbol::STAR) {
                Some(star) => Suffix::AttributeSplat(Token { start: dot.start, ..star }),
                None => Suffix::Step(self.dotted_step(dot)?),
            }));
        }
        let Some(open) = self.eat(Symbol::OpenBracket) else { return Ok(None) };
        if self.eat(Symbol::STAR).is_some() {
            let close = self.close_index("Missing close bracket on splat index")?;
            return Ok(Some(Suffix::FullSplat(Token { start: open.start, ..close })));
        }
        self.nested(false, |parser| {
            let key = parser.expression()?;
            let close = parser.close_index("Missing close bracket on index")?;
            Ok(Some(Suffix::Step(Step::Index { key, brackets: parser.span_between(open, close) })))
        })
    }

    /// The real tools show this error at the next `]`, so the explanation names the true line.
    fn close_index(&mut self, title: &'static str) -> Parsed<Token> {
        if let Some(close) = self.eat(Symbol::CloseBracket) {
            return Ok(close);
        }
        let mut ahead = self.lexer.clone();
        let mut open = 1;
        let shown = loop {
            let token = ahead.token();
            open += isize::from(token.symbol == Symbol::OpenBracket);
            open -= isize::from(token.symbol == Symbol::CloseBracket);
            if open == 0 || token.symbol == Symbol::End {
                break token;
            }
        };
        let line = self.text[..self.current.start].split('\n').count();
        Err(self.blame(title, message!("syntax-index-unclosed", line = line.to_string()), shown))
    }

    fn dotted_step(&mut self, dot: Token) -> Parsed<Step> {
        if let Some(digits) = self.eat(Symbol::Number) {
            if let Some((first, second)) = self.slice(digits).split_once('.') {
                let detail = message!("syntax-dotted-indexes", first = first, second = second);
                return Err(self.error("Invalid legacy index syntax", detail, digits));
            }
            return Ok(Step::Index {
                key: self.number(digits)?,
                brackets: self.span_between(dot, digits),
            });
        }
        let detail = || message!("syntax-name-after-dot");
        let name = self.expect(Symbol::Identifier, "Invalid attribute name", detail)?;
        Ok(Step::Attribute(self.name(name)))
    }
}

impl Suffix {
    fn is_static(&self) -> bool {
        match self {
            Self::Step(Step::Attribute(_)) => true,
            Self::Step(Step::Index { key, .. }) => {
                matches!(
                    key.kind,
                    ExpressionKind::Null
                        | ExpressionKind::Bool(_)
                        | ExpressionKind::Number(_)
                        | ExpressionKind::String(_)
                )
            }
            Self::AttributeSplat(_) | Self::FullSplat(_) => false,
        }
    }
}
