//! Reads the HCL of a fence, and words its mistakes with the lesson's lines.

use std::rc::Rc;

use planground_core::diag::{Diagnostic, nearest};
use planground_core::eval::constant;
use planground_core::source::{Source, Sources, Span};
use planground_core::syntax::{self, Block, Body, Expression, ExpressionKind, Name};
use planground_core::value::Value;
use planground_messages::{Message, message};

use super::facts::{self, PLAN};
use super::stage::{Values, explained};
use crate::{Fence, Mistake};

pub struct Reader {
    source: Rc<Source>,
    first_line: usize,
    pub body: Body,
}

impl Reader {
    pub fn new(fence: &Fence) -> Result<Self, Mistake> {
        let source = Sources::default().add("<lesson>", &fence.text);
        let (body, errors) = syntax::parse_file(&source);
        let reader = Self { source, first_line: fence.line, body };
        reader.refuse(&errors).and(Ok(reader))
    }

    pub fn line(&self, span: Span) -> usize {
        self.first_line + self.source.line_of(span.start).0 - 1
    }

    pub fn mistake(&self, span: Span, why: Message) -> Mistake {
        Mistake { line: self.line(span), why }
    }

    fn refuse(&self, diagnostics: &[Diagnostic]) -> Result<(), Mistake> {
        match diagnostics.iter().find(|it| it.is_error()) {
            Some(it) => Err(self.mistake(it.span.unwrap_or(self.body.span), explained(it))),
            None => Ok(()),
        }
    }

    /// Refuses anything in `body` but these arguments and blocks.
    pub fn allow(&self, body: &Body, arguments: &[&str], blocks: &[&str]) -> Result<(), Mistake> {
        let outside = |names: &[&str], name: &Name| !names.contains(&&*name.text);
        let written = body.attributes.iter().map(|it| &it.name).filter(|it| outside(arguments, it));
        let opened = body.blocks.iter().map(|it| &it.type_name).filter(|it| outside(blocks, it));
        let Some(name) = written.chain(opened).next() else { return Ok(()) };
        let shapes = arguments.iter().map(|it| format!("{it} = …"));
        let shapes: Vec<_> = shapes.chain(blocks.iter().map(|it| format!("{it} {{…}}"))).collect();
        let why = message!("lesson-item-unknown", name = &name.text, allowed = shapes.join(", "));
        Err(self.mistake(name.span, why))
    }

    /// An argument that will be evaluated against a plan.
    pub fn optional(&self, body: &Body, name: &str) -> Result<Option<Expression>, Mistake> {
        let Some(attribute) = body.attribute(name) else { return Ok(None) };
        let facts: Vec<String> = PLAN.iter().map(|(name, _)| format!("plan.{name}")).collect();
        for reference in syntax::references(&attribute.value) {
            let name = facts::written(reference);
            if !(facts.contains(&name) || name.starts_with("var.") || name.starts_with("local.")) {
                let why = match nearest(&name, facts.iter().map(String::as_str)) {
                    Some(near) => message!("lesson-name-misspelled", name = name, near = near),
                    None => message!("lesson-name-unknown", name = name),
                };
                return Err(self.mistake(reference.root.span, why));
            }
        }
        Ok(Some(attribute.value.clone()))
    }

    pub fn required(&self, body: &Body, name: &str) -> Result<Expression, Mistake> {
        let missing = || self.mistake(body.span, message!("lesson-argument-missing", name = name));
        self.optional(body, name)?.ok_or_else(missing)
    }

    pub fn label(&self, block: &Block) -> Result<String, Mistake> {
        match block.labels.as_slice() {
            [label] => Ok(label.text.to_string()),
            _ => Err(self.mistake(block.header, message!("lesson-choice-label"))),
        }
    }

    fn constant(&self, expression: &Expression) -> Result<Value, Mistake> {
        let mut errors = Vec::new();
        let value = constant(expression, &mut errors);
        self.refuse(&errors).and(Ok(value))
    }

    /// False when it is not written.
    pub fn switch(&self, name: &str) -> Result<bool, Mistake> {
        let Some(attribute) = self.body.attribute(name) else { return Ok(false) };
        let not_bool = || self.mistake(attribute.span(), message!("lesson-not-bool"));
        self.constant(&attribute.value)?.as_bool().ok_or_else(not_bool)
    }

    /// An argument that is an object of variables' values.
    pub fn values(&self, body: &Body, name: &str) -> Result<Values, Mistake> {
        let Some(attribute) = body.attribute(name) else { return Ok(None) };
        let invalid = || self.mistake(attribute.span(), message!("lesson-not-values", name = name));
        let ExpressionKind::Object(items) = &attribute.value.kind else { return Err(invalid()) };
        self.constant(&attribute.value)?;
        let lines = items.iter().map(|item| {
            let (ExpressionKind::BareKey(key) | ExpressionKind::String(key)) = &item.key.kind
            else {
                return Err(invalid());
            };
            Ok(format!("{key} = {}\n", self.source.slice(item.value.span)))
        });
        lines.collect::<Result<_, _>>().map(Some)
    }
}
