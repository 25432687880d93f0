//! Turns expressions into values.

mod access;
pub mod body;
mod call;
mod conditional;
mod constraint;
mod evaluator;
mod iteration;
mod literal;
mod operator;
mod scope;
mod splat;
mod template;

pub use constraint::TypeConstraint;
pub use evaluator::{Evaluator, constant};
pub use scope::{Constants, Iteration, Observer, Scope};
