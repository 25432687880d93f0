//! Addresses. A declaration is kept apart from its instances, and a local name from an absolute one.

mod instance;
mod path;
mod target;

pub(crate) use instance::is_plain;
pub use instance::{Key, Mode, ModuleInstance, ModuleStep, Resource, ResourceInstance, quote};
pub use path::{Path, PathStep};
pub use target::{Part, Target};
