//! What has been applied.

mod model;

pub use model::{Attributes, Instance, Object, Output, State};
