//! What Planground is asked and what it answers, as plain data.
//!
//! `planground-api` makes these answers. They have a crate of their own so that the page can show
//! them without linking the engine.

mod advice;
mod assist;
mod causes;
mod caveats;
mod details;
pub mod dialect;
mod explanation;
mod fixes;
pub mod json;
mod mermaid;
mod modules;
mod offers;
mod project;
mod real_plan;
mod report;
mod review;
mod testing;
mod text;
mod why;

pub use advice::*;
pub use assist::*;
pub use causes::*;
pub use caveats::*;
pub use details::*;
pub use dialect::Dialect;
pub use explanation::*;
pub use fixes::*;
pub use modules::*;
pub use offers::*;
pub use planground_messages::Message;
pub use project::*;
pub use real_plan::*;
pub use report::*;
pub use review::*;
pub use testing::*;
pub use text::*;
pub use why::*;
