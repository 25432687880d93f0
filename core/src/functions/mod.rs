//! The built-in functions.

mod context;

pub use context::{Context, Phase};
