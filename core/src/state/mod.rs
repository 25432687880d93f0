//! What has been applied, and the files that the real tools keep it in.

mod annotations;
mod attributes;
mod format4;
mod model;
mod provider;
mod read;
mod shown;
mod write;

pub use model::{Attributes, Instance, Object, Output, State};
pub use provider::ProviderConfiguration;
pub use read::{decode, is_ours};
