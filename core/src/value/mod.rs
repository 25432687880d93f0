//! Typed values, which may be unknown or marked.

mod collection;
mod compare;
mod convert;
mod data;
mod json;
mod marks;
mod number;
mod open;
mod path;
mod sameness;
mod set;
mod text;
mod ty;
mod type_text;
mod unify;
mod unknown;

pub use collection::{Fields, Items, Names};
pub use convert::ConvertError;
pub use data::{Data, Value};
pub use json::Json;
pub use marks::Marks;
pub use number::{Number, NumberError};
pub use text::{go_quote, normalize};
pub use ty::{ObjectType, Type};
pub use unify::unify;
pub use unknown::{Bound, Cause, Origin, Refinement, Unknown};
