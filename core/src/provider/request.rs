//! What the walk asks of a resource type, and what it is told.

use super::Basis;
use crate::addr::{Path, ResourceInstance};
use crate::value::{Cause, Origin, Value};

/// The instance that a call is about, and its circumstances.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub address: &'a ResourceInstance,
    /// The provider block's values, decoded without a schema. Null if there is no such block.
    pub settings: &'a Value,
    pub seed: u64,
    /// Differs from one apply to the next, so that a replacement gets new values.
    pub generation: u64,
    /// Seconds since 1970.
    pub now: i64,
}

#[derive(Clone, Debug)]
pub struct Planned {
    /// With the configuration's marks and the schema's.
    pub value: Value,
    /// The changes that force replacement.
    pub replace: Vec<Path>,
    /// Whether the data differs from the prior object's. Marks do not count.
    pub changed: bool,
    pub basis: Basis,
}

#[derive(Clone, Debug)]
pub struct Read {
    pub value: Value,
    pub basis: Basis,
}

impl Request<'_> {
    pub(super) fn type_name(&self) -> &str {
        &self.address.resource.type_name
    }

    pub(super) fn after_apply(&self, path: Path) -> Origin {
        Origin::after_apply(Cause::Attribute { instance: self.address.clone(), path })
    }

    pub(super) fn not_simulated(&self, path: Path) -> Origin {
        not_simulated(self.address, path)
    }
}

pub(super) fn not_simulated(address: &ResourceInstance, path: Path) -> Origin {
    Origin::not_simulated(Cause::Attribute { instance: address.clone(), path })
}
