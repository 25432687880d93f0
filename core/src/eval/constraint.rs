//! Type expressions, such as `list(object({ size = optional(number, 10) }))`.

use crate::value::Type;

#[derive(Clone, Debug)]
pub struct TypeConstraint {
    pub ty: Type,
}
