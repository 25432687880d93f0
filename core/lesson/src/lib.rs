//! Lessons: Markdown in, steps out. `docs/lessons.md` describes the format.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

#[cfg(feature = "grading")]
pub mod grading;
pub mod limits;
mod model;
mod prose;
mod read;

pub use model::*;
pub use planground_answers::Dialect;
pub use prose::{Node, Prose, Tag};
pub use read::{is_lesson, read};

#[deprecated = "renamed to `Dialect`"]
pub type Tool = Dialect;
