//! Tuples and objects written out.

use super::Evaluator;
use super::evaluator::pending;
use crate::message;
use crate::syntax::{Expression, ExpressionKind, Item};
use crate::value::{Fingerprint, Kind, Marks, Members, Symbol, Type, Value};

impl Evaluator<'_> {
    pub(super) fn tuple(&mut self, elements: &[Expression]) -> Value {
        Value::tuple(elements.iter().map(|element| self.value(element)))
    }

    pub(super) fn object(&mut self, items: &[Item]) -> Value {
        let mut attributes = Vec::with_capacity(items.len());
        let mut others = Vec::new();
        let mut marks = Marks::NONE;
        for item in items {
            let key = match &item.key.kind {
                ExpressionKind::Reference(key) if !key.steps.is_empty() => {
                    let detail = message!("ambiguous-key", key = key.to_string());
                    self.error("Ambiguous attribute key", detail, item.key.span)
                }
                _ => self.evaluate(&item.key),
            };
            let value = self.value(&item.value);
            let key = self.object_key(&key, item);
            marks |= key.marks();
            match key.as_string() {
                Some(name) => attributes.push((name.clone(), value)),
                None => others.push((key, value)),
            }
        }
        let written = Value::object(attributes);
        if others.is_empty() {
            return written.marked(marks);
        }
        pending(Type::Dynamic, others.iter().map(|(key, _)| key)).described(|| {
            let order = Fingerprint::of("object");
            let symbol = Members { kind: Kind::Mapping, written, others, order }.into_symbol();
            if marks.secret() { Symbol::opaque(symbol.fingerprint) } else { symbol }
        })
    }

    fn object_key(&mut self, key: &Value, item: &Item) -> Value {
        if key.is_null() {
            return self.error("Null value as key", message!("key-null"), item.value.span);
        }
        key.convert(&Type::String).unwrap_or_else(|error| {
            let explain = |reason| message!("key-not-string", reason = reason);
            self.unconvertible(&error, "Incorrect key type", item.key.span, explain)
        })
    }
}
