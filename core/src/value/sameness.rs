//! Whether two values are alike as data, which is not the language's `==`.

use std::rc::Rc;

use super::{Data, Items, Value};

impl Value {
    /// Whether one is a clone of the other, or as good as one. Never looks inside a collection.
    pub fn is_identical(&self, other: &Self) -> bool {
        self.marks == other.marks
            && match (&self.data, &other.data) {
                (Data::Unknown(a), Data::Unknown(b)) => {
                    (&a.ty, &a.refinement, &a.origin) == (&b.ty, &b.refinement, &b.origin)
                        && a.symbol.fingerprint == b.symbol.fingerprint
                }
                (Data::Number(a), Data::Number(b)) => a.is_identical(b),
                _ => match (self.summary(), other.summary()) {
                    (Some(a), Some(b)) if !self.children().is_empty() => std::ptr::eq(a, b),
                    _ => self.ty() == other.ty() && self == other,
                },
            }
    }

    /// The same structure, whatever the marks. Unknowns of one type count as the same, unless
    /// they are symbols that were made in different ways.
    pub fn same_data(&self, other: &Self) -> bool {
        self.matches(other, false)
    }

    fn matches(&self, other: &Self, marks_count: bool) -> bool {
        let same_items = |a: &Items, b: &Items| {
            let same = |(a, b): (&Value, &Value)| a.matches(b, marks_count);
            std::ptr::eq(a, b)
                || (a.len() == b.len()
                    && a.iter().zip(b.iter()).all(same)
                    && (!a.is_empty() || self.ty() == other.ty()))
        };
        (!marks_count || self.marks == other.marks)
            && match (&self.data, &other.data) {
                (Data::Null(a), Data::Null(b)) => a == b,
                (Data::Unknown(a), Data::Unknown(b)) => {
                    a.ty == b.ty && a.symbol.fingerprint == b.symbol.fingerprint
                }
                (Data::Bool(a), Data::Bool(b)) => a == b,
                (Data::Number(a), Data::Number(b)) => a == b,
                (Data::String(a), Data::String(b)) => a == b,
                (Data::Tuple(a), Data::Tuple(b))
                | (Data::List(a), Data::List(b))
                | (Data::Set(a), Data::Set(b)) => same_items(a, b),
                (Data::Object(a), Data::Object(b)) | (Data::Map(a), Data::Map(b)) => {
                    (Rc::ptr_eq(a.names(), b.names()) || a.names() == b.names())
                        && same_items(&a.items, &b.items)
                }
                _ => false,
            }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.matches(other, true)
    }
}
