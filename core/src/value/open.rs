//! Objects that may have more attributes than Planground knows of.
//!
//! They stand for resources without a schema and for missing modules. Equality, types and JSON
//! see only the attributes that are there.

use std::rc::Rc;

use super::{Cause, Data, Fields, Origin, Type, Unknown, Value};
use crate::addr::PathStep;

impl Value {
    /// Makes reading an absent attribute of this object give an unknown instead of an error.
    #[must_use]
    pub fn opened(self, origin: Origin) -> Self {
        self.opened_to(&Self::unknown(Type::Dynamic, origin))
    }

    /// As [`Self::opened`], where the absent attributes are those of the unknown `rest`.
    #[must_use]
    pub(crate) fn opened_to(self, rest: &Self) -> Self {
        let (Data::Object(fields), Data::Unknown(rest)) = (&self.data, &rest.data) else {
            return self;
        };
        Self::open_object(fields, fields.values().to_vec(), Some(rest.clone())).marked(self.marks)
    }

    /// The unknown that stands for an open object's other attributes.
    pub(crate) fn other_attributes(&self) -> Option<Self> {
        Some(Self::new(Data::Unknown(self.as_fields()?.open.clone()?)))
    }

    /// One part of an unknown that stands for an instance, or for a block in one.
    #[must_use]
    pub(crate) fn unknown_part(&self, step: PathStep) -> Self {
        let fingerprint = match &step {
            PathStep::Attribute(name) | PathStep::Key(name) => self.fingerprint().member(name),
            PathStep::Index(position) => self.fingerprint().and_count(*position),
        };
        Self::symbolic(Type::Dynamic, &Self::origin_of([self]).within(step), fingerprint)
    }

    pub(super) fn open_object(
        like: &Fields,
        values: Vec<Value>,
        open: Option<Rc<Unknown>>,
    ) -> Self {
        let mut fields = Fields::new(like.names().clone(), values, None);
        fields.items.summary.holds_open_object |= open.is_some();
        fields.open = open;
        Self::new(Data::Object(Rc::new(fields)))
    }

    /// Whether this or anything in it is open, so that its type is not all of its real type.
    pub(crate) fn holds_open_object(&self) -> bool {
        self.summary().is_some_and(|summary| summary.holds_open_object)
    }

    /// The only block of its type, in a resource without a schema. Blocks are kept in a tuple, but
    /// this one may really be an object by itself, as `timeouts` is.
    pub(crate) fn lone_block(&self) -> Option<Self> {
        let Data::Tuple(items) = &self.data else { return None };
        let [block] = &items[..] else { return None };
        let Cause::Attribute { path, .. } = block.as_fields()?.open.as_ref()?.origin.cause()?
        else {
            return None;
        };
        matches!(path.0.last(), Some(PathStep::Index(0))).then(|| block.clone().marked(self.marks))
    }

    /// What an attribute that this object lacks reads as, if the object is open.
    pub fn absent_attribute(&self, name: &str) -> Option<Self> {
        Some(self.other_attributes()?.unknown_part(PathStep::Attribute(name.into())))
    }
}

/// Whether values whose types differ may really be of one type, as two resources without a schema
/// are when different arguments are written in them.
pub(crate) fn may_be_alike(values: &[&Value]) -> bool {
    values.iter().any(|value| value.holds_open_object())
        && !values.iter().any(|value| value.ty().is_primitive())
}

impl Origin {
    /// The origin of one part of a value that has this origin.
    #[must_use]
    pub fn within(&self, step: PathStep) -> Self {
        let Some(Cause::Attribute { instance, path }) = self.cause() else { return self.clone() };
        let cause = Cause::Attribute { instance: instance.clone(), path: path.child(step) };
        match self {
            Self::NotSimulated(_) => Self::not_simulated(cause),
            _ => Self::after_apply(cause),
        }
    }
}
