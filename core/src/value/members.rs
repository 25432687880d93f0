//! What is known of the members of a collection that is partly looked up.

use super::{ConvertError, Data, Fingerprint, Marks, Origin, Symbol, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Sequence,
    Set,
    Mapping,
}

/// `concat(["a"], looked_up)` has `"a"` written, and one other member that stands for all the rest.
#[derive(Clone, Debug)]
pub(crate) struct Members {
    pub kind: Kind,
    /// Those that are sure to be there: an object for a mapping, and else a tuple.
    pub written: Value,
    /// Keys and values, each of which stands for any number of members. The keys are symbols.
    pub others: Vec<(Value, Value)>,
    /// Of whatever else decides which members there are, and in which order.
    pub order: Fingerprint,
}

impl Members {
    /// Of a symbol, or of a known collection. Nothing of a secret is told.
    pub fn of(collection: &Value) -> Option<Self> {
        let marks = collection.marks();
        let members = match (collection.data(), collection.written_members()) {
            (_, Some(members)) if !marks.secret() => members.clone(),
            (Data::Unknown(unknown), _) if collection.is_symbol() => {
                Self::unwritten(&unknown.ty, &unknown.origin, collection.fingerprint())?
            }
            _ if marks.secret() => return None,
            (Data::Tuple(items) | Data::List(items), _) => {
                Self::known(Kind::Sequence, Value::tuple(items.iter().cloned()))
            }
            (Data::Set(items), _) => Self::known(Kind::Set, Value::tuple(items.iter().cloned())),
            (Data::Object(_) | Data::Map(_), _) => {
                Self::known(Kind::Mapping, collection.unmarked())
            }
            _ => return None,
        };
        Some(members.marked(marks))
    }

    fn known(kind: Kind, written: Value) -> Self {
        let order = Fingerprint::of("written").and_count(written.children().len());
        Self { kind, written, others: Vec::new(), order }
    }

    /// A symbol without a type is taken for a sequence whose keys may be anything.
    fn unwritten(ty: &Type, origin: &Origin, whole: Fingerprint) -> Option<Self> {
        let (kind, key) = match ty {
            Type::Dynamic => (Kind::Sequence, Type::Dynamic),
            Type::List(_) | Type::Tuple(_) => (Kind::Sequence, Type::Number),
            Type::Set(_) => (Kind::Set, Type::Dynamic),
            Type::Map(_) | Type::Object(_) => (Kind::Mapping, Type::String),
            Type::Bool | Type::Number | Type::String => return None,
        };
        let element = ty.element().cloned().unwrap_or(Type::Dynamic);
        let value = Value::symbolic(element, origin, Self::any_element(whole));
        let key = match kind {
            Kind::Set => value.clone(),
            _ => Value::symbolic(key, origin, whole.and_text("key")).not_null(),
        };
        let written = if kind == Kind::Mapping { Value::empty_object() } else { Value::tuple([]) };
        Some(Self { kind, written, others: vec![(key, value)], order: whole })
    }

    /// Of the symbol that stands for each element of a collection of which nothing is written.
    pub fn any_element(whole: Fingerprint) -> Fingerprint {
        whole.and_text("element")
    }

    #[must_use]
    pub fn marked(self, marks: Marks) -> Self {
        if marks.is_empty() {
            return self;
        }
        let mut marked = self.map(|value| value.clone().marked(marks));
        marked.others.iter_mut().for_each(|(key, _)| *key = key.clone().marked(marks));
        marked
    }

    /// The same keys, with other values.
    #[must_use]
    pub fn map(&self, mut change: impl FnMut(&Value) -> Value) -> Self {
        let values = self.written.children().iter().map(&mut change).collect();
        let written = match self.written.as_fields() {
            Some(fields) => Value::object_with_names(fields.names().clone(), values),
            None => Value::tuple(values),
        };
        let others = self.others.iter().map(|(key, value)| (key.clone(), change(value))).collect();
        Self { written, others, ..*self }
    }

    /// The members that have no position or key of their own any more.
    #[must_use]
    pub fn into_kind(self, kind: Kind) -> Self {
        Self { kind, written: Value::tuple(self.written.children().iter().cloned()), ..self }
    }

    /// The keys and values that a `for` sees, each with whether it is sure to be there.
    pub fn entries(&self, origin: &Origin) -> Vec<(Value, Value, bool)> {
        let written = self.written.entries().map(|(key, value)| {
            let position = || Value::symbolic(Type::Number, origin, self.order.with([&key]));
            match self.kind {
                Kind::Mapping => (key, value.clone(), true),
                Kind::Set => (value.clone(), value.clone(), true),
                Kind::Sequence => (position(), value.clone(), true),
            }
        });
        let others = self.others.iter().map(|(key, value)| {
            (if self.kind == Kind::Set { value } else { key }.clone(), value.clone(), false)
        });
        written.chain(others).collect()
    }

    /// Of the keys alone, which is all that `length` and `keys` depend on.
    pub fn outline(&self) -> Fingerprint {
        let names = self.written.as_fields().into_iter().flat_map(|fields| fields.names().iter());
        let keys = self.order.with(self.others.iter().map(|(key, _)| key));
        names.fold(keys, |so_far, name| so_far.and_text(name))
    }

    /// For a collection that these members describe in full.
    pub fn into_symbol(self) -> Symbol {
        let others = self.others.iter().map(|(_, value)| value);
        Symbol::collection(self.outline().with([&self.written]).with(others), self)
    }
}

impl Symbol {
    /// Of the list that a set with symbols in it turns into.
    pub(super) fn listing(set: &Value) -> Self {
        let order = set.fingerprint();
        match Members::of(&set.unmarked()) {
            Some(members) => {
                Self::collection(order, Members { order, ..members.into_kind(Kind::Sequence) })
            }
            None => Self::opaque(order),
        }
    }

    /// Of the symbol `given` after a conversion to `wanted`. Only becoming a set changes it.
    pub(super) fn converted(&self, given: &Value, wanted: &Type) -> Self {
        let kind = match wanted {
            Type::List(_) => Kind::Sequence,
            Type::Set(_) => Kind::Set,
            Type::Map(_) => Kind::Mapping,
            Type::Object(_) | Type::Tuple(_) => return Self::opaque(self.fingerprint),
            _ => return self.clone(),
        };
        let members = Members::of(&given.unmarked());
        let was_set = members.as_ref().is_some_and(|members| members.kind == Kind::Set);
        let becomes_set = kind == Kind::Set && !was_set;
        let fingerprint =
            if becomes_set { self.fingerprint.and_text("set") } else { self.fingerprint };
        let fits = |members: &Members| (members.kind == Kind::Mapping) == (kind == Kind::Mapping);
        let members = members.filter(|it| fits(it) && (becomes_set || self.written.is_some()));
        let (Some(members), Some(element)) = (members, wanted.element()) else {
            return Self::opaque(fingerprint);
        };
        let mut error: Option<ConvertError> = None;
        let converted = members.map(|value| {
            value.convert(element).map_err(|it| error = Some(it)).unwrap_or_else(|()| value.clone())
        });
        let order = if becomes_set { fingerprint } else { converted.order };
        match error {
            None => Self::collection(fingerprint, Members { kind, order, ..converted }),
            Some(_) => Self::opaque(fingerprint),
        }
    }
}
