//! Which members a set has, and in what order.

use std::cmp::Ordering;

use super::{Data, Marks, Value, go_quote};
use crate::sort;

/// Sorts, drops repeats and lifts marks. Members that hold an unknown may differ, so all stay.
pub(super) fn members(elements: Vec<Value>) -> (Vec<Value>, Marks) {
    let marks = elements.iter().map(Value::deep_marks).collect();
    let keyed = |element: Value| {
        let form = if element.summary().is_some() { element.serial_form() } else { String::new() };
        (element.deeply_unmarked(), form)
    };
    let mut sorted: Vec<_> = elements.into_iter().map(keyed).collect();
    let order = |a: &(Value, String), b: &(Value, String)| {
        primitive_order(&a.0, &b.0).then_with(|| a.1.cmp(&b.1))
    };
    sort::by(&mut sorted, order);
    let mut members = Vec::with_capacity(sorted.len());
    // The serial form rounds numbers, so members that share it can still differ.
    for ties in sorted.chunk_by(|a, b| order(a, b).is_eq()) {
        let first_tie = members.len();
        for (member, _) in ties {
            let near = first_tie.saturating_sub(1);
            let repeats =
                |other: &Value| other == member && other.serial_form() == member.serial_form();
            if !member.is_wholly_known() || !members[near..].iter().any(repeats) {
                members.push(member.clone());
            }
        }
    }
    (members, marks)
}

fn primitive_order(a: &Value, b: &Value) -> Ordering {
    let rank = |value: &Value| match value.data() {
        Data::Bool(_) => 0,
        Data::Number(_) => 1,
        Data::String(_) => 2,
        Data::Unknown(_) => 4,
        Data::Null(_) => 5,
        _ => 3,
    };
    match (a.data(), b.data()) {
        (Data::Bool(a), Data::Bool(b)) => a.cmp(b),
        (Data::Number(a), Data::Number(b)) => {
            a.compare(b).then(b.has_minus_sign().cmp(&a.has_minus_sign()))
        }
        (Data::String(a), Data::String(b)) => a.cmp(b),
        _ => rank(a).cmp(&rank(b)),
    }
}

impl Value {
    /// The text by which a set orders compound members. Equal values share it, so it can also
    /// serve as a hash key; values that share it need not be equal.
    pub fn serial_form(&self) -> String {
        let mut form = String::new();
        self.serialize(&mut form);
        form
    }

    fn serialize(&self, form: &mut String) {
        let (open, close) = match self.data() {
            Data::Null(_) => return form.push('~'),
            Data::Unknown(_) => return form.push('?'),
            Data::Bool(truth) => return form.push(if *truth { 'T' } else { 'F' }),
            Data::Number(number) => return form.push_str(&number.format('g', Some(10))),
            Data::String(text) => return form.push_str(&go_quote(text)),
            Data::List(_) | Data::Set(_) => ('[', ']'),
            Data::Map(_) => ('{', '}'),
            Data::Tuple(_) | Data::Object(_) => ('<', '>'),
        };
        form.push(open);
        for (index, child) in self.children().iter().enumerate() {
            if let Data::Map(fields) = self.data() {
                form.push_str(&go_quote(&fields.names()[index]));
                form.push(':');
            }
            child.serialize(form);
            form.push(';');
        }
        form.push(close);
    }
}
