//! Strings with interpolations and directives.

use super::Evaluator;
use super::evaluator::{failed, pending};
use crate::limits::{self, Exceeded};
use crate::message;
use crate::source::Span;
use crate::syntax::Expression;
use crate::value::{Fingerprint, Marks, Refinement, Symbol, Type, Value};

const INVALID_INTERPOLATION: &str = "Invalid template interpolation value";
/// The real tools remember this many bytes of how an unknown string starts.
const LONGEST_PREFIX: usize = 128;

impl Evaluator<'_> {
    pub(super) fn template(&mut self, parts: &[Expression], span: Span) -> Value {
        let start = self.diagnostics.len();
        let parts: Vec<Value> = parts.iter().map(|part| self.interpolated(part)).collect();
        let marks: Marks = parts.iter().map(Value::marks).collect();
        if self.diagnostics.len() > start {
            return failed(Type::String).not_null().marked(marks);
        }
        let Some(text) = self.known_start(&parts, span) else { return Value::failed() };
        let value = if parts.iter().all(Value::is_known) {
            Value::string(text)
        } else {
            let prefix = Refinement::prefix(&text[..text.floor_char_boundary(LONGEST_PREFIX)]);
            Value::refined(Type::String, Value::origin_of(&parts), prefix).described(|| {
                self.charge_bulk(parts.iter().map(Value::size).sum());
                Symbol::text(&parts)
            })
        };
        value.marked(marks)
    }

    /// The text of a `%{ for }` directive.
    pub(super) fn join(&mut self, repetitions: &Expression) -> Value {
        let rounds = self.value(repetitions);
        if !rounds.is_wholly_known() {
            let marks = if rounds.is_known() { rounds.marks() } else { Marks::NONE };
            let text = pending(Type::String, [&rounds]).described(|| match rounds.as_items() {
                Some(parts) if !rounds.deep_marks().secret() => Symbol::text(parts),
                _ => Symbol::opaque(Fingerprint::of("join").with([&rounds])),
            });
            return text.marked(marks);
        }
        let text = self.known_start(rounds.children(), repetitions.span);
        text.map_or_else(Value::failed, Value::string).marked(rounds.deep_marks())
    }

    /// A string, or an unknown of any type.
    fn interpolated(&mut self, part: &Expression) -> Value {
        match self.value(part) {
            given if given.is_null() => {
                self.error(INVALID_INTERPOLATION, message!("template-null"), part.span)
            }
            given if !given.is_known() => {
                self.context.demands.converted(&given, &Type::String);
                given
            }
            given => given.convert(&Type::String).unwrap_or_else(|_| {
                let detail = message!("template-collection", kind = given.ty().keyword());
                self.error(INVALID_INTERPOLATION, detail, part.span)
            }),
        }
    }

    /// The strings before the first unknown, joined, unless that is too much text.
    fn known_start(&mut self, parts: &[Value], span: Span) -> Option<String> {
        let texts = parts.iter().map_while(Value::as_str);
        let length = texts.clone().fold(0, |length: usize, text| length.saturating_add(text.len()));
        if length > limits::VALUE_SIZE {
            self.exceed(Exceeded::ValueSize, span);
            return None;
        }
        self.charge_bulk(length);
        Some(texts.collect())
    }
}
