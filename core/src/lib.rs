//! Plans Terraform and OpenTofu configurations.
//!
//! New work should use `planground-api`, the facade over this crate, which answers with plain data.
//! What this crate exports keeps compiling, but its modules are the engine's own layers.
//!
//! The crate is a pure function of its input: it does no I/O and never panics.
//! `docs/architecture.md` lists the layers in the order in which they may import each other.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

pub mod addr;
pub mod analysis;
mod apply;
pub mod config;
mod deprecated;
pub mod diag;
pub mod diff;
pub mod engine;
pub mod eval;
pub mod functions;
pub mod graph;
pub mod limits;
pub mod plan;
pub mod provider;
pub mod render;
pub mod schema;
#[doc(hidden)]
pub mod sort;
pub mod source;
pub mod state;
pub mod syntax;
pub mod testing;
mod validate;
pub mod value;
pub mod walk;

pub use planground_answers::dialect;
pub use planground_messages::{Argument, Message, message};
