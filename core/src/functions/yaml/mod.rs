//! `yamldecode` and `yamlencode`.

mod decode;
mod encode;
mod scalar;

use super::Function;
use super::signature::Shape::{Any, Text};
use super::signature::any;
use super::text::TEXT;

pub const FUNCTIONS: &[Function] = &[
    Function::new("yamldecode", TEXT, Any, decode::yamldecode).nullable(),
    Function::new("yamlencode", &[any("value").or_null()], Text, encode::yamlencode).nullable(),
];
