//! A hash set of values.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use crate::value::{Data, Value};

/// Values among which an equal one is found without comparing with each.
#[derive(Default)]
pub struct Members<'a>(HashSet<HashedValue<'a>>);

#[derive(PartialEq)]
pub(super) struct HashedValue<'a>(pub &'a Value);

impl Eq for HashedValue<'_> {}

impl Hash for HashedValue<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0.data() {
            Data::String(text) => text.hash(state),
            Data::Number(number) if number.is_integer() => number.to_i64().hash(state),
            // Fractions that print alike are equal, whatever their last bits.
            Data::Number(number) => number.format('g', Some(15)).hash(state),
            Data::Bool(truth) => truth.hash(state),
            _ => self.0.children().iter().for_each(|child| HashedValue(child).hash(state)),
        }
    }
}

impl<'a> Members<'a> {
    pub fn of(values: &'a [Value]) -> Self {
        Self(values.iter().map(HashedValue).collect())
    }

    /// Answers whether the value is new.
    pub fn insert(&mut self, value: &'a Value) -> bool {
        self.0.insert(HashedValue(value))
    }

    pub fn contains(&self, value: &'a Value) -> bool {
        self.0.contains(&HashedValue(value))
    }
}
