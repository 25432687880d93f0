//! Remembers the last large conversion made at each place. Otherwise a list that is handed to
//! every instance would be converted, and held in memory, once for each of them.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::source::Span;
use crate::value::Value;

/// Anything smaller is cheaper to convert again.
const WORTHWHILE_SIZE: usize = 128;

#[derive(Default)]
pub(crate) struct Conversions(RefCell<HashMap<Span, (Vec<Value>, Value)>>);

impl Conversions {
    pub fn recall(&self, place: Span, inputs: &[Value]) -> Option<Value> {
        if !are_large(inputs) {
            return None;
        }
        let all = self.0.borrow();
        let (earlier, result) = all.get(&place)?;
        earlier.iter().zip(inputs).all(|(a, b)| a.is_identical(b)).then(|| result.clone())
    }

    pub fn remember(&self, place: Span, inputs: &[Value], result: &Value) {
        if are_large(inputs) {
            self.0.borrow_mut().insert(place, (inputs.to_vec(), result.clone()));
        }
    }
}

fn are_large(inputs: &[Value]) -> bool {
    inputs.iter().any(|input| input.size() >= WORTHWHILE_SIZE)
}
