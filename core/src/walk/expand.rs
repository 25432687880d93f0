//! Decides which instances `count`, `for_each` and `enabled` stand for.

use std::fmt::Display;
use std::rc::Rc;

use crate::addr::Key;
use crate::config::Repetition;
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::limits::{self, Exceeded};
use crate::value::{Cause, Data, Fingerprint, Marks, Origin, Type, Value};
use crate::{Message, message};

/// One instance of a block. The default is that of a block without repetition.
#[derive(Clone, Debug, Default)]
pub struct Each {
    pub key: Key,
    /// `each.value`.
    pub value: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Expanded {
    /// What the `count`, `for_each` or `enabled` expression gave.
    pub value: Option<Value>,
    /// Sorted by key. Otherwise, what stands in the way of knowing them.
    pub instances: Result<Rc<[Each]>, Origin>,
}

impl Expanded {
    pub fn each(&self) -> &[Each] {
        self.instances.as_deref().unwrap_or_default()
    }

    pub fn position(&self, key: &Key) -> Option<usize> {
        self.each().binary_search_by(|each| each.key.cmp(key)).ok()
    }

    /// What a reference to the block at `address` gives while its instances cannot be told.
    pub(super) fn unknown_block(&self, origin: &Origin, address: &dyn Display) -> Value {
        Value::unknown(Type::Dynamic, origin.clone())
            .traced(|| Fingerprint::of(&address.to_string()).with(&self.value))
    }

    /// Whether a placeholder decided the keys.
    pub fn is_assumed(&self) -> bool {
        self.value.as_ref().is_some_and(|value| value.marks().assumed())
    }
}

pub enum Refusal {
    Invalid(Diagnostic),
    Unknown(Origin),
}

/// Only keys must be known: they become addresses, which a plan has to name.
pub fn instances(
    repetition: &Repetition,
    value: &Value,
    dialect: Dialect,
) -> Result<Vec<Each>, Refusal> {
    match repetition {
        Repetition::Single => Ok(vec![Each::default()]),
        Repetition::Count(_) => counted(value, dialect),
        Repetition::ForEach(_) => keyed(value, dialect),
        Repetition::Enabled(_) => switched(value),
    }
}

/// What to tell the user when the instances wait for something.
pub fn unknown_instances(repetition: &Repetition, origin: &Origin) -> Option<Diagnostic> {
    let (title, detail) = match repetition {
        Repetition::Single => return None,
        Repetition::Count(_) => (INVALID_COUNT, message!("count-unknown")),
        Repetition::ForEach(_) => (INVALID_FOR_EACH, message!("for-each-unknown")),
        Repetition::Enabled(_) => (INVALID_ENABLED, message!("enabled-unknown")),
    };
    let wanted = match origin {
        Origin::AfterApply(_) => return Some(Diagnostic::error(title, detail)),
        Origin::NotSimulated(cause) => match &**cause {
            Cause::Attribute { instance, path } => {
                message!("instances-need-value", address = format!("{instance}{path}"))
            }
            Cause::Module(module) => message!("instances-need-module", module = module.to_string()),
            Cause::Function(name) => message!("instances-need-function", name = name),
            // The host that made it a symbol says so.
            Cause::Variable(_) => return None,
        },
        Origin::Failed | Origin::Unset => return None,
    };
    Some(Diagnostic::warning("Instances not simulated", wanted))
}

/// What a tool adds when the expression itself has an error.
pub fn failed_instances(repetition: &Repetition, dialect: Dialect) -> Option<Diagnostic> {
    (matches!(repetition, Repetition::ForEach(_))
        && dialect.has(Difference::FailedForEachIsUnknown))
    .then(|| Diagnostic::error(INVALID_FOR_EACH, message!("for-each-failed")))
}

const INVALID_COUNT: &str = "Invalid count argument";
const INVALID_FOR_EACH: &str = "Invalid for_each argument";
const INVALID_ENABLED: &str = "Invalid enabled argument";

fn refuse<T>(title: &'static str, detail: Message) -> Result<T, Refusal> {
    Err(Refusal::Invalid(Diagnostic::error(title, detail)))
}

fn known(value: &Value) -> Result<(), Refusal> {
    value.origin().map_or(Ok(()), |origin| Err(Refusal::Unknown(origin.clone())))
}

fn counted(value: &Value, dialect: Dialect) -> Result<Vec<Each>, Refusal> {
    let Ok(value) = value.convert(&Type::Number) else {
        return refuse(
            "Incorrect value type",
            message!("count-not-number", found = value.ty().name()),
        );
    };
    if value.marks().ephemeral() && !dialect.has(Difference::EphemeralCount) {
        return refuse(INVALID_COUNT, message!("instances-ephemeral"));
    }
    known(&value)?;
    let Some(number) = value.as_number() else {
        return refuse(INVALID_COUNT, message!("count-null"));
    };
    let Some(count) = number.to_i64().filter(|count| *count >= 0) else {
        return refuse(INVALID_COUNT, message!("count-not-whole"));
    };
    if count > limits::INSTANCES as i64 {
        return Err(Refusal::Invalid(Diagnostic::limit(Exceeded::Instances)));
    }
    Ok((0..count as usize).map(|index| Each { key: Key::Index(index), value: None }).collect())
}

fn switched(value: &Value) -> Result<Vec<Each>, Refusal> {
    if value.marks().secret() {
        return refuse(INVALID_ENABLED, message!("enabled-secret"));
    }
    let switch = value.convert(&Type::Bool).unwrap_or(Value::NULL);
    known(&switch)?;
    match switch.as_bool() {
        Some(is_on) => Ok(is_on.then(Each::default).into_iter().collect()),
        None => refuse(INVALID_ENABLED, message!("enabled-not-bool")),
    }
}

fn keyed(collection: &Value, dialect: Dialect) -> Result<Vec<Each>, Refusal> {
    let marks = collection.marks();
    if marks.sensitive() {
        return refuse(INVALID_FOR_EACH, message!("for-each-sensitive"));
    }
    if marks.ephemeral() {
        return refuse(INVALID_FOR_EACH, message!("instances-ephemeral"));
    }
    let ty = collection.ty();
    let each = |name: &Rc<str>, value: &Value| Each {
        key: Key::Name(name.clone()),
        value: Some(value.clone().marked(marks.only(Marks::MADE_UP))),
    };
    match collection.data() {
        Data::Null(_) => refuse(INVALID_FOR_EACH, message!("for-each-null")),
        Data::Map(fields) | Data::Object(fields) => {
            Ok(fields.iter().map(|(name, value)| each(name, value)).collect())
        }
        Data::Set(members) => {
            check_members(collection, dialect)?;
            Ok(members
                .iter()
                .filter_map(|member| Some(each(member.as_string()?, member)))
                .collect())
        }
        Data::Unknown(unknown) if ty.is_mapping() || matches!(ty, Type::Set(_) | Type::Dynamic) => {
            Err(Refusal::Unknown(unknown.origin.clone()))
        }
        _ if ty.is_sequence() => refuse(INVALID_FOR_EACH, message!("for-each-list")),
        _ => refuse(INVALID_FOR_EACH, message!("for-each-not-collection", found = ty.name())),
    }
}

fn check_members(set: &Value, dialect: Dialect) -> Result<(), Refusal> {
    let is_strict = dialect.has(Difference::StrictForEachSets);
    let title = if is_strict { INVALID_FOR_EACH } else { "Invalid for_each set argument" };
    let element = set.ty().element().unwrap_or(&Type::Dynamic);
    known(set)?;
    if !matches!(element, Type::String | Type::Dynamic) && (is_strict || !set.children().is_empty())
    {
        return refuse(title, message!("for-each-set-not-strings", found = element.name()));
    }
    if set.children().iter().any(Value::is_null) {
        return refuse(title, message!("for-each-null-member"));
    }
    Ok(())
}

/// What a reference to the whole block gives: one object, a tuple of them, or an object by key.
pub fn gather(repetition: &Repetition, instances: Vec<(Key, Value)>, gap: &Value) -> Value {
    match repetition {
        Repetition::Single | Repetition::Enabled(_) => {
            let only = instances.into_iter().find(|(key, _)| *key == Key::None);
            let none = if repetition.expr().is_some() { Value::NULL } else { gap.clone() };
            only.map_or(none, |(_, value)| value)
        }
        Repetition::Count(_) => {
            let mut elements = Vec::with_capacity(instances.len());
            for (key, value) in instances {
                if let Key::Index(index @ ..limits::INSTANCES) = key {
                    elements.resize(elements.len().max(index + 1), gap.clone());
                    elements[index] = value;
                }
            }
            Value::tuple(elements)
        }
        Repetition::ForEach(_) => {
            Value::object(instances.into_iter().filter_map(|(key, value)| {
                if let Key::Name(name) = key { Some((name, value)) } else { None }
            }))
        }
    }
}
