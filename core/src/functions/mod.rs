//! The built-in functions: one call wrapper, then a file for each family.

mod call;
mod chance;
mod collection;
mod context;
mod conversion;
mod csv;
mod date;
mod encoding;
mod fault;
mod files;
mod float;
mod format;
mod glob;
mod gzip;
mod hash;
mod json;
mod legacy_text;
mod mapping;
mod network;
mod numeric;
mod regex;
mod rsa;
mod search;
mod set;
mod signature;
mod table;
mod text;
mod tfvars;
mod timestamp;
mod yaml;

pub use call::Call;
pub(crate) use context::Remembered;
pub use context::{Context, Phase};
pub use fault::Fault;
pub use signature::{Function, Parameter, Special};
pub use table::{all, find};
