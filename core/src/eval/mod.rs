//! Turns expressions into values.

mod access;
pub mod body;
mod call;
mod conditional;
mod constraint;
mod evaluator;
mod filter;
mod iteration;
mod literal;
mod memo;
mod operator;
mod placeholders;
mod scope;
mod special;
mod splat;
mod template;
mod template_call;
#[cfg(test)]
mod tests;

pub use constraint::TypeConstraint;
pub use evaluator::{Evaluator, constant};
pub use scope::{Constants, Iteration, Observer, Scope};
