//! Objects that may have more attributes than Planground knows of.
//!
//! They stand for resources without a schema and for missing modules. Equality, types and JSON
//! see only the attributes that are there.

use std::rc::Rc;

use super::{Cause, Data, Fields, Origin, Type, Value};
use crate::addr::PathStep;

impl Value {
    /// Makes reading an absent attribute of this object give an unknown instead of an error.
    #[must_use]
    pub fn opened(self, origin: Origin) -> Self {
        let Data::Object(fields) = &self.data else { return self };
        Self::open_object(fields, fields.values().to_vec(), Some(origin)).marked(self.marks)
    }

    pub(super) fn open_object(like: &Fields, values: Vec<Value>, open: Option<Origin>) -> Self {
        let mut fields = Fields::new(like.names().clone(), values, None);
        fields.open = open;
        Self::new(Data::Object(Rc::new(fields)))
    }

    /// What an attribute that this object lacks reads as, if the object is open.
    pub fn absent_attribute(&self, name: &str) -> Option<Self> {
        let origin = self.as_fields()?.open.as_ref()?;
        Some(Self::unknown(Type::Dynamic, origin.within(PathStep::Attribute(name.into()))))
    }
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
