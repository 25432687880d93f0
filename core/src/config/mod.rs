//! Turns a project's files into declarations: the module tree, and the root's variable values.

pub(crate) mod decode;
mod folder;
pub(crate) mod inputs;
mod kept;
mod load;
mod lock_file;
mod model;
mod module;
mod module_source;
mod overrides;
mod provider_source;
mod remote_module;
mod statics;
pub(crate) mod test_file;
mod tree;
mod variable;
mod version;
mod wiring;

pub use inputs::Assignment;
pub use load::load;
pub(crate) use load::load_root;
pub use lock_file::{LockedProvider, locked_providers};
pub use model::*;
pub(crate) use module_source::{Installed, ModuleSource};
pub use provider_source::ProviderSource;
pub use remote_module::remote_module;
pub use tree::{Config, Missing, ModuleId, Node, Origin};
pub use version::Constraint;
