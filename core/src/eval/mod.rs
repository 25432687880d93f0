//! Turns expressions into values.

mod constraint;

pub use constraint::TypeConstraint;
