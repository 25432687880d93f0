//! HCL as arguments and blocks with line numbers, whose expressions wait to be evaluated.

use std::ops::Range;
use std::rc::Rc;

use planground_core::diag::{Diagnostic, nearest};
use planground_core::eval::constant;
use planground_core::source::{Source, Sources, Span};
use planground_core::syntax::{self, Expression, ExpressionKind};
use planground_core::value::{Type, Value};

use super::facts::{self, PLAN, described};
use crate::{Failure, Message, message};

#[derive(Clone)]
pub struct Body {
    pub line: usize,
    pub arguments: Vec<Argument>,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub struct Argument {
    pub name: String,
    pub line: usize,
    /// Its bytes in the text.
    pub range: Range<usize>,
    pub value: Query,
}

#[derive(Clone)]
pub struct Block {
    pub type_name: String,
    pub labels: Vec<String>,
    pub line: usize,
    /// Its bytes in the text.
    pub range: Range<usize>,
    pub body: Body,
}

/// An expression, which [`super::Facts`] evaluates against a plan.
#[derive(Clone)]
pub struct Query {
    pub(super) expression: Expression,
    text: Text,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub line: usize,
    pub why: Message,
}

/// A text that starts somewhere inside a longer one.
#[derive(Clone)]
struct Text {
    source: Rc<Source>,
    first_line: usize,
}

impl Text {
    fn line(&self, span: Span) -> usize {
        self.first_line + self.source.line_of(span.start).0 - 1
    }

    fn refuse(&self, diagnostics: &[Diagnostic]) -> Result<(), Fault> {
        let Some(error) = diagnostics.iter().find(|it| it.is_error()) else { return Ok(()) };
        let why = described(Failure::new(error.title.clone(), error.detail.clone()));
        Err(Fault { line: error.span.map_or(self.first_line, |span| self.line(span)), why })
    }

    fn body(&self, body: &syntax::Body) -> Body {
        let argument = |it: &syntax::Attribute| Argument {
            name: it.name.text.to_string(),
            line: self.line(it.name.span),
            range: it.name.span.to(it.value.span).range(),
            value: Query { expression: it.value.clone(), text: self.clone() },
        };
        let block = |it: &syntax::Block| Block {
            type_name: it.type_name.text.to_string(),
            labels: it.labels.iter().map(|label| label.text.to_string()).collect(),
            line: self.line(it.header),
            range: it.header.to(it.body.span).range(),
            body: self.body(&it.body),
        };
        Body {
            line: self.line(body.span),
            arguments: body.attributes.iter().map(argument).collect(),
            blocks: body.blocks.iter().map(block).collect(),
        }
    }
}

impl Body {
    /// Lines are numbered from `first_line`.
    pub fn parse(text: &str, first_line: usize) -> Result<Self, Fault> {
        let text = Text { source: Sources::default().add("<lesson>", text), first_line };
        let (body, errors) = syntax::parse_file(&text.source);
        text.refuse(&errors).map(|()| text.body(&body))
    }

    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.name == name)
    }

    pub fn blocks_of<'a>(&'a self, type_name: &'a str) -> impl Iterator<Item = &'a Block> {
        self.blocks.iter().filter(move |block| block.type_name == type_name)
    }
}

impl Query {
    pub fn line(&self) -> usize {
        self.text.line(self.expression.span)
    }

    /// Its bytes in the text.
    pub fn range(&self) -> Range<usize> {
        self.expression.span.range()
    }

    /// Refuses any name but `plan`'s facts, variables and locals.
    pub fn check_names(&self) -> Result<(), Fault> {
        let facts: Vec<String> = PLAN.iter().map(|(name, _)| format!("plan.{name}")).collect();
        for reference in syntax::references(&self.expression) {
            let name = facts::written(reference);
            if !(facts.contains(&name) || name.starts_with("var.") || name.starts_with("local.")) {
                let why = match nearest(&name, facts.iter().map(String::as_str)) {
                    Some(near) => message!("lesson-name-misspelled", name = name, near = near),
                    None => message!("lesson-name-unknown", name = name),
                };
                return Err(Fault { line: self.text.line(reference.root.span), why });
            }
        }
        Ok(())
    }

    fn constant(&self) -> Result<Value, Fault> {
        let mut errors = Vec::new();
        let value = constant(&self.expression, &mut errors);
        self.text.refuse(&errors).and(Ok(value))
    }

    /// Whether it names nothing and calls no function.
    pub fn is_constant(&self) -> bool {
        self.constant().is_ok()
    }

    /// The value of an expression that names nothing, if it is a string, a number or a bool.
    pub fn constant_text(&self) -> Result<Option<String>, Fault> {
        let text = self.constant()?.convert(&Type::String).ok();
        Ok(text.and_then(|it| it.as_str().map(str::to_owned)))
    }

    /// The value of an expression that names nothing, if it is a bool.
    pub fn constant_bool(&self) -> Result<Option<bool>, Fault> {
        Ok(self.constant()?.as_bool())
    }

    /// The names in `{ size = 2 }`, each with its value as written. `None` for anything else.
    pub fn constant_object(&self) -> Result<Option<Vec<(String, String)>>, Fault> {
        let ExpressionKind::Object(items) = &self.expression.kind else { return Ok(None) };
        self.constant()?;
        let pairs = items.iter().map(|item| match &item.key.kind {
            ExpressionKind::BareKey(key) | ExpressionKind::String(key) => {
                Some((key.to_string(), self.text.source.slice(item.value.span).to_owned()))
            }
            _ => None,
        });
        Ok(pairs.collect())
    }
}
