//! `for_each` over a collection that is partly looked up: an instance for each written key, and
//! one stand-in for all the others.

use super::{Each, Expanded};
use crate::addr::{Key, ResourceInstance};
use crate::sort;
use crate::value::{Data, Fingerprint, Kind, Marks, Members, Origin, Symbol, Type, Value};

const KEY: &str = "(not simulated)";

impl Key {
    /// Whether this is the key of the instance that stands for those whose keys are looked up.
    pub fn is_stand_in(&self) -> bool {
        matches!(self, Self::Name(name) if &**name == KEY)
    }
}

impl ResourceInstance {
    /// Whether it, or a module instance around it, stands for those whose keys are looked up.
    pub fn is_stand_in(&self) -> bool {
        self.key.is_stand_in() || self.module.steps().iter().any(|step| step.key.is_stand_in())
    }
}

impl Each {
    /// The symbols that `each.key` and `each.value` are in a stand-in.
    pub(crate) fn symbols(&self) -> Option<&(Value, Value)> {
        let value = self.value.as_ref().filter(|_| self.key.is_stand_in())?;
        value.written_members()?.others.first()
    }
}

/// Whether a value that gave instances has more keys than are known.
pub(crate) fn has_looked_up_keys(for_each: &Value) -> bool {
    for_each.rests_on_symbols() && matches!(for_each.data(), Data::Unknown(_) | Data::Set(_))
}

impl Expanded {
    /// Whether it may have instances besides those that are listed.
    pub(crate) fn is_partial(&self) -> bool {
        self.instances.is_ok() && self.value.as_ref().is_some_and(has_looked_up_keys)
    }

    fn stand_in(&self) -> Option<&Each> {
        self.each().get(self.position(&Key::Name(KEY.into()))?).filter(|_| self.is_partial())
    }

    /// Whether an instance that is not listed is gone.
    pub(crate) fn is_decided(&self) -> bool {
        self.instances.is_ok() && (!self.is_partial() || self.stand_in().is_some())
    }

    /// What a reference to the block gives, from the object of its listed instances.
    pub(super) fn with_looked_up_keys(&self, instances: Value) -> Value {
        let for_each = self.value.as_ref().filter(|_| self.is_partial());
        let (Some(for_each), Some(fields)) = (for_each, instances.as_fields()) else {
            return instances;
        };
        if instances.has_failed() {
            return Value::failed();
        }
        let origin = Value::origin_of([for_each]);
        let keys = Members::of(for_each).map(|it| it.outline()).unwrap_or_default();
        let symbol = |ty, name| Value::symbolic(ty, &origin, keys.and_text(name));
        let other = match (self.stand_in().and_then(Each::symbols), fields.get(KEY)) {
            (Some((key, _)), Some(object)) => (key.clone(), object.clone()),
            _ => (symbol(Type::String, "key"), symbol(Type::Dynamic, "instance")),
        };
        let written = fields.iter().filter(|(name, _)| &***name != KEY);
        let written = Value::object(written.map(|(name, value)| (name.clone(), value.clone())));
        let members = Members { kind: Kind::Mapping, written, others: vec![other], order: keys };
        Value::unknown(Type::Dynamic, origin.clone()).described(|| members.into_symbol())
    }
}

/// The written instances in the order of their keys, and the stand-in.
/// Fails with the origin of a written key that is not known for another reason.
pub(super) fn split(for_each: &Value, origin: &Origin) -> Result<(Vec<Each>, Each), Origin> {
    let members = Members::of(for_each).ok_or_else(|| origin.clone())?;
    // Without a type, this is a map or a set. Of a symbol that was never a list, it cannot be told.
    let is_set = for_each.written_members().is_some() && members.kind == Kind::Sequence;
    let members = if is_set { members.into_kind(Kind::Set) } else { members };
    let (mut written, mut others) = (Vec::new(), Vec::new());
    for (key, value, is_sure) in members.entries(origin) {
        let key = key.convert(&Type::String).unwrap_or(key);
        match key.as_string() {
            Some(name) if is_sure && !key.marks().secret() => {
                written.push(Each { key: Key::Name(name.clone()), value: Some(value) });
            }
            _ if is_sure && !key.is_known() && !key.is_symbol() => {
                return Err(Value::origin_of([&key]));
            }
            _ => others.push((key, value)),
        }
    }
    sort::by(&mut written, |a, b| a.key.cmp(&b.key));
    written.dedup_by(|a, b| a.key == b.key);
    sort::by_key(&mut others, |(key, _)| key.fingerprint());
    let (keys, values): (Vec<_>, Vec<_>) = others.into_iter().unzip();
    let key = match blend(&keys, origin) {
        key if key.is_symbol() => key,
        key => Value::symbolic(Type::String, origin, Fingerprint::of("key").with([&key])),
    };
    let value = if members.kind == Kind::Set { key.clone() } else { blend(&values, origin) };
    let (kind, order) = (Kind::Mapping, key.fingerprint());
    let rest = Members { kind, written: Value::empty_object(), others: vec![(key, value)], order };
    let value = Value::unknown(Type::Dynamic, origin.clone());
    let value = Some(value.with_symbol(Symbol::collection(order, rest)));
    Ok((written, Each { key: Key::Name(KEY.into()), value }))
}

/// One value that stands for all of these, and keeps the attributes in which they agree.
fn blend(values: &[Value], origin: &Origin) -> Value {
    let marks: Marks = values.iter().map(Value::marks).collect();
    if let Some((first, rest)) = values.split_first() {
        if rest.iter().all(|other| other.fingerprint() == first.fingerprint()) {
            return first.clone().marked(marks);
        }
        if let Some(names) = first.as_fields().map(|fields| fields.names())
            && rest.iter().all(|other| other.as_fields().is_some_and(|it| it.names() == names))
        {
            let column = |at: usize| {
                let column: Vec<_> = values.iter().map(|it| it.children()[at].clone()).collect();
                blend(&column, origin)
            };
            let attributes = (0..names.len()).map(column).collect();
            return Value::object_with_names(names.clone(), attributes).marked(marks);
        }
    }
    let origins = values.iter().filter_map(Value::origin).chain([origin]);
    let origin = Origin::strongest(origins).unwrap_or(origin);
    Value::symbolic(Type::Dynamic, origin, Fingerprint::of("any of").with(values))
        .marked(values.iter().map(Value::deep_marks).collect())
}
