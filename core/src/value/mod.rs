//! Typed values, which may be unknown or marked.

mod collection;
mod data;
mod marks;
mod number;
mod open;
mod path;
mod set;
mod text;
mod ty;
mod unknown;

pub use collection::{Fields, Items, Names};
pub use data::{Data, Value};
pub use marks::Marks;
pub use number::{Number, NumberError};
pub use text::{go_quote, normalize};
pub use ty::{ObjectType, Type};
pub use unknown::{Bound, Cause, Origin, Refinement, Unknown};
