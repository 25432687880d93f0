//! Reads HCL, in its native and JSON syntaxes, into one tree.

mod body;
mod references;
mod statics;
mod tree;

pub use body::{Attribute, Block, Body, Role};
pub use references::{references, visit_references};
pub use tree::{
    BinaryOperator, Call, Expression, For, Item, Kind, Name, Node, Step, Traversal, UnaryOperator,
};
