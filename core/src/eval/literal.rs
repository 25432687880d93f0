//! Tuples and objects written out.

use super::Evaluator;
use super::evaluator::pending;
use crate::message;
use crate::syntax::{Expression, ExpressionKind, Item};
use crate::value::{Marks, Type, Value};

impl Evaluator<'_> {
    pub(super) fn tuple(&mut self, elements: &[Expression]) -> Value {
        Value::tuple(elements.iter().map(|element| self.value(element)))
    }

    pub(super) fn object(&mut self, items: &[Item]) -> Value {
        let mut attributes = Vec::with_capacity(items.len());
        let mut unknown_keys = Vec::new();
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
                None => unknown_keys.push(key),
            }
        }
        match unknown_keys.is_empty() {
            true => Value::object(attributes).marked(marks),
            false => pending(Type::Dynamic, &unknown_keys),
        }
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
