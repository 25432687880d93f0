//! Reading and setting the attributes of a resource's object.

use crate::value::{Data, Origin, Value};

/// Values for some attributes, by name.
pub type Attributes = Vec<(&'static str, Value)>;

pub trait Object {
    /// Null if the object lacks it.
    fn field(&self, name: &str) -> &Value;

    /// Sets those of the attributes that the object has.
    #[must_use]
    fn with<K: AsRef<str>>(&self, attributes: impl IntoIterator<Item = (K, Value)>) -> Value;

    /// A known string that is not empty.
    fn text(&self, name: &str) -> Option<&str> {
        self.field(name).as_str().filter(|text| !text.is_empty())
    }

    fn integer(&self, name: &str) -> Option<i64> {
        self.field(name).as_number()?.to_i64()
    }

    fn is_on(&self, name: &str) -> bool {
        self.field(name).as_bool() == Some(true)
    }

    /// The known strings in a collection.
    fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        self.field(name).children().iter().filter_map(Value::as_str)
    }

    /// Sets only attributes that wait for the apply.
    #[must_use]
    fn filled<K: AsRef<str>>(&self, attributes: impl IntoIterator<Item = (K, Value)>) -> Value {
        self.with(
            attributes.into_iter().filter(|(name, _)| awaits_apply(self.field(name.as_ref()))),
        )
    }

    /// As [`Self::filled`], and also sets those of which only a part waits.
    #[must_use]
    fn completed(&self, mut attributes: Attributes) -> Value {
        attributes
            .retain(|(name, _)| matches!(self.field(name).origin(), Some(Origin::AfterApply(_))));
        self.with(attributes)
    }
}

impl Object for Value {
    fn field(&self, name: &str) -> &Value {
        self.get(name).unwrap_or(const { &Value::NULL })
    }

    fn with<K: AsRef<str>>(&self, attributes: impl IntoIterator<Item = (K, Value)>) -> Value {
        let Some(fields) = self.as_fields() else { return self.clone() };
        let mut values = fields.values().to_vec();
        for (name, value) in attributes {
            if let Some(position) = fields.position(name.as_ref()) {
                values[position] = value;
            }
        }
        self.with_children(values)
    }
}

pub fn awaits_apply(value: &Value) -> bool {
    value.as_unknown().is_some_and(|unknown| matches!(unknown.origin, Origin::AfterApply(_)))
}

/// Null, or what the older plugin SDK cannot tell from null.
pub fn is_blank(value: &Value) -> bool {
    match value.data() {
        Data::Null(_) => true,
        Data::Unknown(_) => false,
        Data::Bool(truth) => !truth,
        Data::Number(number) => number.is_zero(),
        Data::String(text) => text.is_empty(),
        Data::Map(entries) => entries.values().iter().all(Value::is_null),
        _ => value.children().is_empty(),
    }
}
