//! A value: how to make one and what to ask it.

use std::rc::Rc;

use super::collection::{Extent, Summary, sort_by_name};
use super::{Fields, Items, Marks, Names, Number, Origin, Refinement, Type, Unknown, normalize};
use crate::limits::{self, Exceeded};

/// Cheap to clone. `==` compares structure and marks; the language's `==` is `equals`.
#[derive(Clone, Debug)]
pub struct Value {
    pub(super) data: Data,
    pub(super) marks: Marks,
}

#[derive(Clone, Debug)]
pub enum Data {
    Null(Type),
    Unknown(Rc<Unknown>),
    Bool(bool),
    Number(Number),
    String(Rc<str>),
    Tuple(Rc<Items>),
    List(Rc<Items>),
    Set(Rc<Items>),
    Object(Rc<Fields>),
    Map(Rc<Fields>),
}

/// Constructors. Those of lists, sets and maps expect elements that have the type given.
impl Value {
    /// The literal `null`, which has no type yet.
    pub const NULL: Self = Self::new(Data::Null(Type::Dynamic));

    pub(super) const fn new(data: Data) -> Self {
        Self { data, marks: Marks::NONE }
    }

    pub fn null(ty: Type) -> Self {
        Self::new(Data::Null(ty))
    }

    pub fn unknown(ty: Type, origin: Origin) -> Self {
        Self::refined(ty, origin, Refinement::default())
    }

    /// Stands in for the result of something whose error has been reported.
    pub fn failed() -> Self {
        Self::unknown(Type::Dynamic, Origin::Failed)
    }

    pub fn bool(truth: bool) -> Self {
        Self::new(Data::Bool(truth))
    }

    pub fn number(number: impl Into<Number>) -> Self {
        Self::new(Data::Number(number.into()))
    }

    pub fn string(text: impl Into<Rc<str>>) -> Self {
        Self::new(Data::String(normalize(text)))
    }

    pub fn tuple(elements: impl IntoIterator<Item = Value>) -> Self {
        Self::new(Data::Tuple(Rc::new(Items::new(elements.into_iter().collect(), None))))
    }

    pub fn list(element: Type, elements: impl IntoIterator<Item = Value>) -> Self {
        let items = Items::new(elements.into_iter().collect(), Some(Type::list(element)));
        Self::new(Data::List(Rc::new(items)))
    }

    /// Sorts the elements, drops repeats, and moves their marks to the set.
    pub fn set(element: Type, elements: impl IntoIterator<Item = Value>) -> Self {
        let (members, marks) = super::set::members(elements.into_iter().collect());
        Self { data: Data::Set(Rc::new(Items::new(members, Some(Type::set(element))))), marks }
    }

    /// Of attributes with the same name, the last stays.
    pub fn object<K: Into<Rc<str>>>(attributes: impl IntoIterator<Item = (K, Value)>) -> Self {
        let (names, values) = sort_by_name(attributes);
        Self::object_with_names(names, values)
    }

    /// An object that shares its `names`, which must be sorted and as many as the `values`.
    pub fn object_with_names(names: Names, values: Vec<Value>) -> Self {
        Self::new(Data::Object(Rc::new(Fields::new(names, values, None))))
    }

    pub fn empty_object() -> Self {
        Self::object_with_names(Names::default(), Vec::new())
    }

    pub fn map<K: Into<Rc<str>>>(
        element: Type,
        entries: impl IntoIterator<Item = (K, Value)>,
    ) -> Self {
        let (names, values) = sort_by_name(entries);
        Self::map_with_names(element, names, values)
    }

    pub fn map_with_names(element: Type, names: Names, values: Vec<Value>) -> Self {
        Self::new(Data::Map(Rc::new(Fields::new(names, values, Some(Type::map(element))))))
    }

    /// An unknown value, or a known one where the refinement leaves only one shape possible.
    pub fn refined(ty: Type, origin: Origin, refinement: Refinement) -> Self {
        let Refinement { not_null, lower, upper, min_length, max_length, .. } = &refinement;
        let exact_length = max_length.filter(|length| *not_null && length == min_length);
        let element = |ty: &Type| Self::unknown(ty.clone(), origin.clone());
        match (&ty, exact_length, lower, upper) {
            (Type::Number, _, Some(lower), Some(upper))
                if *not_null && lower.inclusive && lower == upper =>
            {
                Self::number(lower.number.clone())
            }
            (Type::List(ty), Some(length), ..) => {
                Self::list((**ty).clone(), vec![element(ty); length])
            }
            (Type::Set(ty), Some(length @ (0 | 1)), ..) => {
                Self::set((**ty).clone(), vec![element(ty); length])
            }
            (Type::Map(ty), Some(0), ..) => {
                Self::map_with_names((**ty).clone(), Names::default(), Vec::new())
            }
            _ => {
                // Nothing can be promised about a value whose very type is open.
                let refinement = if ty.is_dynamic() { Refinement::default() } else { refinement };
                let symbol = Default::default();
                Self::new(Data::Unknown(Rc::new(Unknown { ty, refinement, origin, symbol })))
            }
        }
    }

    /// Promises that an unknown value is not null. Leaves a known one alone.
    #[must_use]
    pub fn not_null(self) -> Self {
        match self.as_unknown() {
            Some(unknown @ Unknown { ty, refinement, origin, .. }) if !refinement.not_null => {
                let refinement = Refinement { not_null: true, ..refinement.clone() };
                let refined = Self::refined(ty.clone(), origin.clone(), refinement);
                refined.standing_for(unknown).marked(self.marks)
            }
            _ => self,
        }
    }
}

/// Accessors. All look through marks, and none passes a collection's marks to its elements.
impl Value {
    pub fn data(&self) -> &Data {
        &self.data
    }

    pub fn ty(&self) -> &Type {
        match &self.data {
            Data::Null(ty) => ty,
            Data::Unknown(unknown) => &unknown.ty,
            Data::Bool(_) => &Type::Bool,
            Data::Number(_) => &Type::Number,
            Data::String(_) => &Type::String,
            Data::Tuple(items) | Data::List(items) | Data::Set(items) => items.ty(),
            Data::Object(fields) | Data::Map(fields) => fields.ty(),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null(_))
    }

    /// A known collection may still hold unknown elements.
    pub fn is_known(&self) -> bool {
        !matches!(self.data, Data::Unknown(_))
    }

    pub fn is_wholly_known(&self) -> bool {
        self.origin().is_none()
    }

    /// Whether this, or anything in it, stands in for a reported error.
    pub fn has_failed(&self) -> bool {
        matches!(self.origin(), Some(Origin::Failed))
    }

    /// The strongest origin of the unknowns anywhere in this value.
    pub fn origin(&self) -> Option<&Origin> {
        match &self.data {
            Data::Unknown(unknown) => Some(&unknown.origin),
            _ => self.summary()?.origin.as_ref(),
        }
    }

    pub fn as_unknown(&self) -> Option<&Unknown> {
        if let Data::Unknown(unknown) = &self.data { Some(unknown) } else { None }
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Data::Bool(truth) = self.data { Some(truth) } else { None }
    }

    pub fn as_number(&self) -> Option<&Number> {
        if let Data::Number(number) = &self.data { Some(number) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        self.as_string().map(|text| &**text)
    }

    pub fn as_string(&self) -> Option<&Rc<str>> {
        if let Data::String(text) = &self.data { Some(text) } else { None }
    }

    /// The elements of a tuple, list or set.
    pub fn as_items(&self) -> Option<&[Value]> {
        match &self.data {
            Data::Tuple(items) | Data::List(items) | Data::Set(items) => Some(items),
            _ => None,
        }
    }

    /// The entries of an object or map.
    pub fn as_fields(&self) -> Option<&Fields> {
        match &self.data {
            Data::Object(fields) | Data::Map(fields) => Some(fields),
            _ => None,
        }
    }

    /// An attribute of an object, or an element of a map.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.as_fields()?.get(name)
    }

    /// The values directly inside a collection of any kind; none for anything else.
    pub fn children(&self) -> &[Value] {
        self.as_items().or_else(|| self.as_fields().map(Fields::values)).unwrap_or_default()
    }

    /// Elements and string bytes, as [`limits::VALUE_SIZE`] counts them.
    pub fn size(&self) -> usize {
        self.extent().size
    }

    pub fn depth(&self) -> usize {
        self.extent().depth
    }

    /// Whoever builds a value from others checks it, so that walking any value is safe.
    pub fn check_limits(&self) -> Result<(), Exceeded> {
        match self.extent() {
            Extent { size, .. } if size > limits::VALUE_SIZE => Err(Exceeded::ValueSize),
            Extent { depth, .. } if depth > limits::NESTING => Err(Exceeded::Nesting),
            _ => Ok(()),
        }
    }

    pub(super) fn extent(&self) -> Extent {
        match (&self.data, self.summary()) {
            (_, Some(summary)) => summary.extent,
            (Data::String(text), _) => Extent::leaf(text.len()),
            (Data::Unknown(unknown), _) => match &unknown.symbol.written {
                Some(written) => written.extent(),
                None => unknown.ty.extent(),
            },
            _ => self.ty().extent(),
        }
    }

    pub(super) fn summary(&self) -> Option<&Summary> {
        match &self.data {
            Data::Tuple(items) | Data::List(items) | Data::Set(items) => Some(&items.summary),
            Data::Object(fields) | Data::Map(fields) => Some(&fields.items.summary),
            _ => None,
        }
    }
}

macro_rules! conversions {
    ($($constructor:ident: $($source:ty),*;)*) => {$($(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                Self::$constructor(source)
            }
        }
    )*)*};
}

conversions! {
    bool: bool;
    number: Number, i32, i64, usize;
    string: &str, String, Rc<str>;
}
