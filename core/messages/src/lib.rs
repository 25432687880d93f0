//! Explanations travel as data, a code and its arguments, and become words only at the edge.
//!
//! So the engine carries no prose, and a page can change language without planning again.

mod catalog;
mod message;

pub use catalog::Catalog;
pub use message::{Argument, Message};
