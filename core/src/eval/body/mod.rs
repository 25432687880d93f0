//! Turns the body of a resource into one object, by its schema or without one.

mod blocks;
mod dynamic;
mod references;
mod shape;

use std::rc::Rc;

pub use dynamic::{Round, Unfolded};
pub use references::references;
pub(crate) use shape::{is_dynamic, is_for};

use super::Evaluator;
use crate::addr::{Path, PathStep};
use crate::diag::{Diagnostic, Severity};
use crate::message;
use crate::schema::{Block, Coverage, Member};
use crate::syntax::{Attribute, Body, Role};
use crate::value::{Marks, Origin, Value};

pub struct Decoded {
    /// An object. A member whose error was reported is a failed unknown.
    pub value: Value,
    /// Each `dynamic` block, once for every block around it.
    pub unfolded: Vec<Unfolded>,
}

/// Evaluates a body whose meta-arguments have been taken out. Errors go to the evaluator.
pub fn decode(evaluator: &mut Evaluator, body: &Body, schema: &Block) -> Decoded {
    let mut decoder = Decoder {
        severity: if schema.is_exact() { Severity::Error } else { Severity::Warning },
        path: Path::default(),
        marks: Marks::NONE,
        is_blind: false,
        unfolded: Vec::new(),
    };
    let mut value = decoder.body(evaluator, body, schema);
    if let Err(exceeded) = value.check_limits() {
        evaluator.exceed(exceeded, body.span);
        value = Value::failed();
    }
    Decoded { value, unfolded: decoder.unfolded }
}

struct Decoder {
    /// Of a name that is missing from the body, or from the schema.
    severity: Severity,
    path: Path,
    /// Those of the collections that generate the enclosing blocks.
    marks: Marks,
    /// In a block generated from an unknown collection, where only the shape is checked.
    is_blind: bool,
    unfolded: Vec<Unfolded>,
}

impl Decoder {
    fn body(&mut self, evaluator: &mut Evaluator, body: &Body, schema: &Block) -> Value {
        let body = read(evaluator, body, schema);
        if let Err(exceeded) = evaluator.context().budget.charge(schema.members.len()) {
            return evaluator.exceed(exceeded, body.span);
        }
        if schema.coverage == Coverage::Open {
            return self.open_body(evaluator, &body);
        }
        shape::check(&body, schema, self.severity, !self.path.0.is_empty())
            .into_iter()
            .for_each(|found| evaluator.report(found));
        schema.object(|member| match body.attribute(&member.name) {
            Some(attribute) if member.as_block().is_none() => {
                self.attribute(evaluator, attribute, member)
            }
            _ if member.as_block().is_some() || member.accepts_blocks() => {
                self.within(&member.name, |decoder| decoder.blocks(evaluator, &body, member))
            }
            _ if member.required && self.severity == Severity::Error => failed(member),
            _ => member.absent(),
        })
    }

    /// Blocks become open objects, in a tuple or under their labels.
    fn open_body(&mut self, evaluator: &mut Evaluator, body: &Body) -> Value {
        let mut members = Vec::new();
        for (name, written) in blocks::by_type(evaluator, body) {
            let blocks = self.within(&name, |decoder| decoder.open_blocks(evaluator, &written));
            members.push((name, blocks));
        }
        for Attribute { name, value } in body.attributes.iter().filter(|_| !self.is_blind) {
            members.push((name.text.clone(), evaluator.evaluate(value).marked(self.marks)));
        }
        Value::object(members).opened(Origin::Unset)
    }

    fn attribute(
        &self,
        evaluator: &mut Evaluator,
        attribute: &Attribute,
        member: &Member,
    ) -> Value {
        if self.is_blind {
            return Value::unknown(member.ty.clone(), Origin::Unset);
        }
        let value = evaluator.evaluate(&attribute.value).marked(self.marks);
        evaluator.context().demands.converted(&value, &member.ty);
        let converted = value.convert(&member.constraint()).or_else(|error| {
            let symbol = evaluator.without_placeholders(&attribute.value, &value);
            let symbol = symbol.and_then(|it| it.convert(&member.constraint()).ok());
            symbol.map(|it| it.marked(self.marks)).ok_or(error)
        });
        converted.unwrap_or_else(|error| {
            let explain =
                |reason| message!("argument-wrong-type", name = &member.name, reason = reason);
            if !value.has_failed() {
                let title = "Incorrect attribute value type";
                evaluator.unconvertible(&error, title, attribute.value.span, explain);
            }
            failed(member)
        })
    }

    fn within<T>(&mut self, name: &Rc<str>, decode: impl FnOnce(&mut Self) -> T) -> T {
        self.path.0.push(PathStep::Attribute(name.clone()));
        let decoded = decode(self);
        self.path.0.pop();
        decoded
    }
}

/// Finds the blocks of a JSON body.
fn read(evaluator: &mut Evaluator, body: &Body, schema: &Block) -> Body {
    let role = |name: &str| match schema.member(name).map(Member::as_block) {
        Some(Some(nested)) => Role::Block { labels: shape::labels(nested) },
        None if name == "dynamic" => Role::Block { labels: 1 },
        _ => Role::Argument,
    };
    let mut diagnostics: Vec<Diagnostic> = Vec::new();
    let body = body.read(role, &mut diagnostics);
    diagnostics.into_iter().for_each(|found| evaluator.report(found));
    body
}

fn failed(member: &Member) -> Value {
    Value::unknown(member.ty.clone(), Origin::Failed)
}
