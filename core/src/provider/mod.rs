//! Stands in for providers: what they accept, what they plan and what they would create.

mod basis;

pub use basis::Basis;
