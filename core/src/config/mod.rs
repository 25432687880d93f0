//! Turns a project's files into declarations: the module tree, and the root's variable values.

mod model;
mod provider_source;
mod tree;
mod version;

pub use model::*;
pub use provider_source::ProviderSource;
pub use tree::{Config, Missing, ModuleId, Node};
pub use version::Constraint;
