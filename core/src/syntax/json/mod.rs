//! HCL's JSON syntax. A JSON library would lose the spans, the repeated keys and the digits.

mod tokens;

use std::collections::HashSet;

use self::tokens::{Symbol, Token, is_strict_number, string_placement, token_at};
use super::lexer::BYTE_ORDER_MARK;
use super::{Body, Expression, ExpressionKind, Item, number_literal, parser};
use crate::diag::Diagnostic;
use crate::limits::{self, Exceeded};
use crate::source::{Source, Span};
use crate::value::normalize;
use crate::{Message, message};

pub(super) const REPEATED_KEY: &str = "Duplicate object attribute";

type Parsed<T> = Result<T, Diagnostic>;

#[inline(never)] // Named in app/worker/parts.txt.
pub(super) fn file(source: &Source) -> (Body, Vec<Diagnostic>) {
    let mut reader = Reader { source, next: token_at(&source.text, 0) };
    let mut diagnostics = Vec::new();
    let body = match reader.document() {
        Ok(root) => Body::from_json(&root, &mut diagnostics),
        Err(diagnostic) => {
            diagnostics.push(diagnostic);
            Body::empty(Span::new(source.id, 0..source.text.len()))
        }
    };
    (body, diagnostics)
}

struct Reader<'a> {
    source: &'a Source,
    next: Token,
}

impl Reader<'_> {
    fn next_span(&self) -> Span {
        Span::new(self.source.id, self.next.range.clone())
    }

    fn take(&mut self) -> Span {
        let span = self.next_span();
        self.next = token_at(&self.source.text, self.next.range.end);
        span
    }

    fn eat(&mut self, mark: char) -> Option<Span> {
        (self.next.symbol == Symbol::Punctuation(mark)).then(|| self.take())
    }

    fn unexpected(&self, title: &'static str, detail: Message) -> Diagnostic {
        Diagnostic::error(title, detail).at(self.next_span())
    }

    fn document(&mut self) -> Parsed<Expression> {
        let root = self.value(0)?;
        if self.next.symbol != Symbol::End {
            return Err(
                self.unexpected("Extraneous data after value", message!("syntax-json-extra"))
            );
        }
        if !matches!(root.kind, ExpressionKind::Object(_) | ExpressionKind::Tuple(_)) {
            let detail = message!("syntax-json-object-wanted");
            return Err(Diagnostic::error("Root value must be object", detail).at(root.span));
        }
        Ok(root)
    }

    fn value(&mut self, depth: usize) -> Parsed<Expression> {
        let span = self.next_span();
        let title = match self.next.symbol {
            Symbol::Punctuation(open @ ('{' | '[')) => {
                let too_deep = || Diagnostic::limit(Exceeded::Nesting).at(span);
                let value = match open {
                    _ if depth >= limits::NESTING => return Err(too_deep()),
                    '{' => self.object(depth + 1)?,
                    _ => self.array(depth + 1)?,
                };
                return if value.height() > limits::NESTING { Err(too_deep()) } else { Ok(value) };
            }
            Symbol::String => return self.string(),
            Symbol::Number => return self.number(),
            Symbol::Word => return self.word(),
            Symbol::Punctuation('}') => "Missing JSON value",
            Symbol::Punctuation(']') => "Missing array element value",
            Symbol::End => "Missing value",
            Symbol::Punctuation(_) | Symbol::Invalid => "Invalid start of value",
        };
        let detail = match self.source.slice(span).starts_with(BYTE_ORDER_MARK) {
            true => message!("syntax-json-byte-order-mark"),
            false => message!("syntax-json-value-wanted"),
        };
        Err(self.unexpected(title, detail))
    }

    fn word(&mut self) -> Parsed<Expression> {
        let kind = match self.source.slice(self.next_span()) {
            "null" => ExpressionKind::Null,
            "true" => ExpressionKind::Bool(true),
            "false" => ExpressionKind::Bool(false),
            _ => return Err(self.unexpected("Invalid JSON keyword", message!("syntax-json-word"))),
        };
        Ok(Expression::new(kind, self.take()))
    }

    fn number(&mut self) -> Parsed<Expression> {
        const TITLE: &str = "Invalid JSON number";
        let digits = self.source.slice(self.next_span());
        if !is_strict_number(digits) {
            return Err(self.unexpected(TITLE, message!("syntax-number-invalid")));
        }
        number_literal(digits, self.take(), TITLE)
    }

    fn string(&mut self) -> Parsed<Expression> {
        let literal = self.source.slice(self.next_span());
        let decoded: String = serde_json::from_str(literal)
            .map_err(|_| self.unexpected("Invalid JSON string", message!("syntax-json-string")))?;
        let span = self.take();
        let text = normalize(decoded.as_str());
        let template = if decoded.contains("${") || decoded.contains("%{") {
            let placement = string_placement(literal, &decoded, span.file, span.start as usize);
            match parser::template(&decoded, placement) {
                (template, faults) if faults.is_empty() => template,
                (_, faults) => {
                    Expression::new(ExpressionKind::Error(faults.into_iter().next()), span)
                }
            }
        } else {
            Expression::new(ExpressionKind::String(text.clone()), span)
        };
        Ok(Expression::new(ExpressionKind::JsonString { text, template }, span))
    }

    fn array(&mut self, depth: usize) -> Parsed<Expression> {
        let open = self.take();
        let mut elements = Vec::new();
        loop {
            if let Some(close) = self.eat(']') {
                return Ok(Expression::new(ExpressionKind::Tuple(elements), open.to(close)));
            }
            elements.push(self.value(depth)?);
            self.separator(open, ['[', ']'])?;
        }
    }

    fn object(&mut self, depth: usize) -> Parsed<Expression> {
        let open = self.take();
        let mut items = Vec::new();
        let mut seen = HashSet::new();
        loop {
            if let Some(close) = self.eat('}') {
                return Ok(Expression::new(ExpressionKind::Object(items), open.to(close)));
            }
            let mut key = self.value(depth)?;
            let Some(text) = key.as_string().cloned() else {
                let detail = message!("syntax-json-property");
                return Err(Diagnostic::error("Invalid object property name", detail).at(key.span));
            };
            // A body may repeat a name, so this is a fault only once the object is evaluated.
            if !seen.insert(text.clone()) {
                let detail = message!("syntax-json-key-repeated", name = &text);
                let fault = Diagnostic::error(REPEATED_KEY, detail).at(key.span);
                let template = Expression::new(ExpressionKind::Error(Some(fault)), key.span);
                key = Expression::new(ExpressionKind::JsonString { text, template }, key.span);
            }
            if self.eat(':').is_none() {
                let title = match self.next.symbol {
                    Symbol::Punctuation('}' | ',') => "Missing object value",
                    _ => "Missing property value colon",
                };
                return Err(self.unexpected(title, message!("syntax-json-property")));
            }
            items.push(Item { key, value: self.value(depth)? });
            self.separator(open, ['{', '}'])?;
        }
    }

    /// Reads what follows a member, short of the closing bracket.
    fn separator(&mut self, open: Span, brackets @ [_, closer]: [char; 2]) -> Parsed<()> {
        let in_object = closer == '}';
        let comma = self.eat(',');
        match (comma, self.next.symbol == Symbol::Punctuation(closer)) {
            (Some(comma), true) => {
                let title =
                    if in_object { "Trailing comma in object" } else { "Trailing comma in array" };
                return Err(
                    Diagnostic::error(title, message!("syntax-json-trailing-comma")).at(comma)
                );
            }
            (None, false) => {}
            _ => return Ok(()),
        }
        // The real tools show these errors further on, so the explanation names the true line.
        let (line, _) = self.source.line_of(self.next_span().start);
        let detail = message!("syntax-json-separator", bracket = closer, line = line.to_string());
        let title = match self.next.symbol {
            Symbol::End => return Err(Diagnostic::error("Unclosed object", detail).at(open)),
            Symbol::Punctuation(']') => {
                self.take();
                return Err(self.unexpected("Mismatched braces", detail));
            }
            Symbol::Punctuation('}') => "Mismatched brackets",
            Symbol::Punctuation(':') if !in_object => "Invalid array value",
            _ => "Missing attribute seperator comma",
        };
        self.skip_past_closer(brackets);
        Err(self.unexpected(title, detail))
    }

    fn skip_past_closer(&mut self, [opener, closer]: [char; 2]) {
        let mut open = 0;
        loop {
            let symbol = self.next.symbol;
            if matches!(symbol, Symbol::End | Symbol::Invalid) {
                return;
            }
            self.take();
            match symbol {
                Symbol::Punctuation(mark) if mark == opener => open += 1,
                Symbol::Punctuation(mark) if mark == closer && open <= 1 => return,
                Symbol::Punctuation(mark) if mark == closer => open -= 1,
                _ => {}
            }
        }
    }
}
