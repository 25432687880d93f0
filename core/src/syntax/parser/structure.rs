//! Files, blocks and arguments.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Parsed, Parser};
use crate::diag::Diagnostic;
use crate::source::Span;
use crate::syntax::lexer::{BYTE_ORDER_MARK, Lexer};
use crate::syntax::token::{Symbol, Token};
use crate::syntax::{Attribute, Block, Body, Name};
use crate::{limits, message};

const DEFINITION_REQUIRED: &str = "Argument or block definition required";
const INVALID_ONE_LINE_BLOCK: &str = "Invalid single-argument block definition";

#[derive(Default)]
struct Contents {
    attributes: Vec<Attribute>,
    blocks: Vec<Block>,
    names: HashSet<Rc<str>>,
}

impl Contents {
    fn into_body(self, span: Span) -> Body {
        Body {
            attributes: self.attributes.into(),
            blocks: self.blocks.into(),
            span,
            is_json: false,
        }
    }
}

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Body {
        let mut contents = Contents::default();
        let mut has_recovered = false;
        loop {
            self.skip_newlines();
            let first = self.peek();
            match first.symbol {
                Symbol::End => break,
                // It may well close the block that was abandoned.
                Symbol::CloseBrace if has_recovered => drop(self.take()),
                _ => {
                    let Err(diagnostic) = self.definition(&mut contents) else { continue };
                    self.diagnostics.push(self.blame_unpaired_quote(diagnostic));
                    has_recovered = true;
                    if self.diagnostics.len() >= limits::SYNTAX_ERRORS {
                        break;
                    }
                    self.lexer.restart_at(next_definition(self.text, first, self.current));
                    self.current = self.lexer.token();
                }
            }
        }
        contents.into_body(self.placement.span(0..self.text.len()))
    }

    fn definition(&mut self, contents: &mut Contents) -> Parsed<()> {
        let Some(name) = self.eat(Symbol::Identifier) else { return Err(self.no_definition()) };
        match self.peek().symbol {
            Symbol::Equals => {
                let attribute = self.attribute(name)?;
                self.end_of_attribute()?;
                if contents.names.insert(attribute.name.text.clone()) {
                    contents.attributes.push(attribute);
                } else {
                    let detail = message!("syntax-argument-repeated", name = attribute.name.text);
                    self.report(self.error("Attribute redefined", detail, name));
                }
            }
            Symbol::Identifier | Symbol::OpenQuote | Symbol::OpenBrace => {
                contents.blocks.push(self.block(name)?);
            }
            _ => return Err(self.lone_name(name)),
        }
        Ok(())
    }

    fn no_definition(&mut self) -> Diagnostic {
        let detail = match self.peek().symbol {
            Symbol::OpenQuote => {
                return self.unexpected("Invalid argument name", message!("syntax-name-quoted"));
            }
            Symbol::CloseBrace | Symbol::CloseBracket | Symbol::CloseParenthesis => {
                message!("syntax-bracket-extra", bracket = self.slice(self.current))
            }
            Symbol::Operator(_) | Symbol::Question | Symbol::Colon | Symbol::Dot => {
                message!("syntax-line-continued")
            }
            _ => message!("syntax-definition-wanted"),
        };
        self.unexpected(DEFINITION_REQUIRED, detail)
    }

    fn lone_name(&mut self, name: Token) -> Diagnostic {
        self.blame(
            DEFINITION_REQUIRED,
            message!("syntax-name-alone", name = self.slice(name)),
            name,
        )
    }

    fn attribute(&mut self, name: Token) -> Parsed<Attribute> {
        self.take();
        Ok(Attribute { name: self.name(name), value: self.expression()? })
    }

    fn end_of_attribute(&mut self) -> Parsed<()> {
        match self.peek().symbol {
            Symbol::Newline | Symbol::End => Ok(()),
            Symbol::Comma => {
                let detail = message!("syntax-comma-after-argument");
                Err(self.unexpected("Unexpected comma after argument", detail))
            }
            _ => {
                let detail = message!("syntax-text-after-argument");
                Err(self.unexpected("Missing newline after argument", detail))
            }
        }
    }

    fn block(&mut self, keyword: Token) -> Parsed<Block> {
        let type_name = self.name(keyword);
        let labels = self.labels()?;
        let header = type_name.span.to(labels.last().unwrap_or(&type_name).span);
        let open = self.take();
        let body = self.nested(true, |parser| match parser.peek().symbol {
            Symbol::Newline | Symbol::End | Symbol::CloseBrace => parser.block_body(open),
            _ => parser.one_line_body(open),
        })?;
        if !matches!(self.peek().symbol, Symbol::Newline | Symbol::End) {
            let detail = message!("syntax-text-after-block");
            return Err(self.unexpected("Missing newline after block definition", detail));
        }
        Ok(Block { type_name, labels, body, header })
    }

    /// Reads up to the opening brace.
    fn labels(&mut self) -> Parsed<Vec<Name>> {
        let mut labels = Vec::new();
        let detail = loop {
            match self.peek().symbol {
                Symbol::OpenBrace => return Ok(labels),
                Symbol::OpenQuote => labels.push(self.quoted_label()?),
                Symbol::Identifier => {
                    let label = self.take();
                    labels.push(self.name(label));
                }
                Symbol::Equals => break message!("syntax-block-with-equals"),
                Symbol::Newline => break message!("syntax-block-without-brace"),
                _ => break message!("syntax-block-header"),
            }
        };
        Err(self.unexpected("Invalid block definition", detail))
    }

    pub(super) fn quoted_label(&mut self) -> Parsed<Name> {
        let open = self.take();
        let text = self.eat(Symbol::Text).map(|text| self.decode(text, true)).unwrap_or_default();
        if self.at(Symbol::End) {
            return Err(
                self.unexpected("Unterminated string literal", message!("syntax-quote-unclosed"))
            );
        }
        let detail = || message!("syntax-label-with-template");
        let close = self.expect(Symbol::CloseQuote, "Invalid string literal", detail)?;
        Ok(Name { text: text.into(), span: self.span_between(open, close) })
    }

    fn block_body(&mut self, open: Token) -> Parsed<Body> {
        let mut contents = Contents::default();
        loop {
            self.skip_newlines();
            if let Some(close) = self.eat(Symbol::CloseBrace) {
                return Ok(contents.into_body(self.span_between(open, close)));
            }
            if self.at(Symbol::End) {
                return Err(self.unclosed_block(open));
            }
            self.definition(&mut contents)?;
        }
    }

    fn unclosed_block(&self, open: Token) -> Diagnostic {
        self.error("Unclosed configuration block", message!("syntax-block-unclosed"), open)
    }

    fn one_line_body(&mut self, open: Token) -> Parsed<Body> {
        let attribute = self.only_attribute().inspect_err(|_| self.report_blank_line_after())?;
        if self.at(Symbol::End) {
            return Err(self.unclosed_block(open));
        }
        let detail = || message!("syntax-one-line-block");
        let close = self.expect(Symbol::CloseBrace, INVALID_ONE_LINE_BLOCK, detail)?;
        let span = self.span_between(open, close);
        Ok(Body { attributes: Rc::new([attribute]), ..Body::empty(span) })
    }

    fn only_attribute(&mut self) -> Parsed<Attribute> {
        let detail = || message!("syntax-definition-wanted");
        let name = self.expect(Symbol::Identifier, DEFINITION_REQUIRED, detail)?;
        match self.peek().symbol {
            Symbol::Equals => self.attribute(name),
            Symbol::Identifier | Symbol::OpenQuote | Symbol::OpenBrace => Err(self.error(
                "Argument definition required",
                message!("syntax-one-line-block"),
                name,
            )),
            _ => Err(self.lone_name(name)),
        }
    }

    /// When a faulty one-line block is followed by a blank line, the real tools blame that first.
    fn report_blank_line_after(&mut self) {
        let mut ahead = std::iter::once(self.current).chain(self.lexer.clone());
        let mut open = 0;
        ahead.find(|token| {
            open = (open + token.symbol.bracket_change()).max(0);
            open == 0 && token.symbol.ends_line()
        });
        if let Some(blank) = ahead.next().filter(|token| token.symbol.ends_line()) {
            self.report(self.error(
                INVALID_ONE_LINE_BLOCK,
                message!("syntax-one-line-block"),
                blank,
            ));
        }
    }
}

/// Where to read on after the definition that begins with `first` failed at `failure`.
///
/// Brackets and quotes can no longer be trusted, so layout decides: the next line that is indented
/// like the failed one, and begins as a block does (or, after an argument, as an argument does).
fn next_definition(text: &str, first: Token, failure: Token) -> usize {
    let line_start = |offset: usize| text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let failed_line = text[line_start(first.start)..].trim_start_matches(BYTE_ORDER_MARK);
    let failed_indent = indent(failed_line);
    let after_argument = text[first.end..].trim_start().starts_with('=');
    let mut start = line_start(failure.start);
    for line in text[start..].split_inclusive('\n') {
        if start > first.start
            && indent(line) <= failed_indent
            && begins_definition(line, after_argument)
        {
            break;
        }
        start += line.len();
    }
    start
}

fn begins_definition(line: &str, arguments_too: bool) -> bool {
    let mut symbols = Lexer::code(line).map(|token| token.symbol);
    symbols.next() == Some(Symbol::Identifier)
        && match symbols.next() {
            Some(Symbol::Equals) => arguments_too,
            Some(Symbol::OpenQuote | Symbol::OpenBrace) => true,
            Some(Symbol::Identifier) => line.trim_end().ends_with('{'),
            _ => false,
        }
}
