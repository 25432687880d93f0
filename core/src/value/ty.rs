//! Types and type constraints.

use std::rc::Rc;

use super::collection::{Extent, Names, position, sort_by_name};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// `any` in a constraint; in a value, a type that is not known yet.
    Dynamic,
    Bool,
    Number,
    String,
    List(Rc<Type>),
    Set(Rc<Type>),
    Map(Rc<Type>),
    Tuple(Rc<[Type]>),
    Object(Rc<ObjectType>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObjectType {
    names: Names,
    types: Box<[Type]>,
    /// Sorted. Only a constraint has any.
    optional: Box<[Rc<str>]>,
    extent: Extent,
}

impl ObjectType {
    pub(super) fn new(names: Names, types: Box<[Type]>, optional: Box<[Rc<str>]>) -> Self {
        let extent = Extent::around(types.iter().map(Type::extent));
        Self { names, types, optional, extent }
    }

    /// Sorted, and fit for [`Value::object_with_names`](super::Value::object_with_names).
    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn types(&self) -> &[Type] {
        &self.types
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        position(&self.names, name)
    }

    pub fn get(&self, name: &str) -> Option<&Type> {
        self.types.get(self.position(name)?)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Rc<str>, &Type)> {
        self.names.iter().zip(&self.types)
    }

    pub fn optional(&self) -> &[Rc<str>] {
        &self.optional
    }

    pub fn is_optional(&self, name: &str) -> bool {
        position(&self.optional, name).is_some()
    }
}

impl Type {
    pub fn list(element: Type) -> Self {
        Self::List(Rc::new(element))
    }

    pub fn set(element: Type) -> Self {
        Self::Set(Rc::new(element))
    }

    pub fn map(element: Type) -> Self {
        Self::Map(Rc::new(element))
    }

    pub fn tuple(elements: impl IntoIterator<Item = Type>) -> Self {
        Self::Tuple(elements.into_iter().collect())
    }

    pub fn object<K: Into<Rc<str>>>(attributes: impl IntoIterator<Item = (K, Type)>) -> Self {
        Self::object_with_optional(attributes, [])
    }

    /// A constraint whose `optional` attributes become null when a value lacks them.
    pub fn object_with_optional<K: Into<Rc<str>>>(
        attributes: impl IntoIterator<Item = (K, Type)>,
        optional: impl IntoIterator<Item = Rc<str>>,
    ) -> Self {
        let (names, types) = sort_by_name(attributes);
        let (optional, _) = sort_by_name(optional.into_iter().map(|name| (name, ())));
        Self::Object(Rc::new(ObjectType::new(names, types.into(), (*optional).into())))
    }

    /// The type of the elements of a list, set or map.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => Some(element),
            _ => None,
        }
    }

    /// The types directly inside this one.
    pub fn parts(&self) -> &[Type] {
        match self {
            Self::Tuple(elements) => elements,
            Self::Object(object) => &object.types,
            _ => self.element().map_or(&[], std::slice::from_ref),
        }
    }

    pub fn is_dynamic(&self) -> bool {
        matches!(self, Self::Dynamic)
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Self::Bool | Self::Number | Self::String)
    }

    /// A list, set or map.
    pub fn is_collection(&self) -> bool {
        self.element().is_some()
    }

    /// A list, set or tuple.
    pub fn is_sequence(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Tuple(_))
    }

    /// A map or object.
    pub fn is_mapping(&self) -> bool {
        matches!(self, Self::Map(_) | Self::Object(_))
    }

    pub fn has_dynamic(&self) -> bool {
        self.is_dynamic() || self.parts().iter().any(Self::has_dynamic)
    }

    fn has_optional(&self) -> bool {
        matches!(self, Self::Object(object) if !object.optional.is_empty())
            || self.parts().iter().any(Self::has_optional)
    }

    /// The type of the values that this constraint yields.
    #[must_use]
    pub fn without_optional(&self) -> Self {
        if self.has_optional() {
            self.with_parts(self.parts().iter().map(Self::without_optional))
        } else {
            self.clone()
        }
    }

    /// The same kind of type around other [`parts`](Self::parts), none of them optional.
    #[must_use]
    pub fn with_parts(&self, parts: impl IntoIterator<Item = Type>) -> Self {
        let mut parts = parts.into_iter();
        match self {
            Self::List(_) => Self::list(parts.next().unwrap_or(Self::Dynamic)),
            Self::Set(_) => Self::set(parts.next().unwrap_or(Self::Dynamic)),
            Self::Map(_) => Self::map(parts.next().unwrap_or(Self::Dynamic)),
            Self::Tuple(_) => Self::tuple(parts),
            Self::Object(object) => {
                let names = object.names.clone();
                Self::Object(Rc::new(ObjectType::new(names, parts.collect(), Box::default())))
            }
            _ => self.clone(),
        }
    }

    pub(super) fn extent(&self) -> Extent {
        match self {
            Self::Object(object) => object.extent,
            Self::Dynamic | Self::Bool | Self::Number | Self::String => Extent::leaf(0),
            _ => Extent::around(self.parts().iter().map(Self::extent)),
        }
    }
}
