//! Typed values, which may be unknown or marked.

mod collection;
mod compare;
mod convert;
mod data;
mod demand;
mod difference;
mod fingerprint;
mod json;
mod marks;
mod members;
mod number;
mod open;
mod path;
mod sameness;
mod set;
mod symbol;
mod text;
mod ty;
mod type_text;
mod unify;
mod unknown;

pub use collection::{Fields, Items, Names};
pub use convert::ConvertError;
pub use data::{Data, Value};
pub(crate) use demand::Demands;
pub(crate) use fingerprint::Fingerprint;
pub use json::Json;
pub use marks::Marks;
pub(crate) use members::{Kind, Members};
pub use number::{Number, NumberError};
pub(crate) use symbol::{Symbol, Text, Written};
pub use text::{go_quote, normalize};
pub use ty::{ObjectType, Type};
pub use unify::unify;
pub use unknown::{Bound, Cause, Origin, Refinement, Unknown};
