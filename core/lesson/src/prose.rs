//! Prose as a tree of a few harmless elements. No part of it is markup.

use serde::{Deserialize, Serialize};

pub type Prose = Vec<Node>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Node {
    Text(String),
    Element(Tag, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tag {
    Paragraph,
    Heading,
    Quote,
    CodeBlock,
    Code,
    Emphasis,
    Strong,
    /// To an address that is safe to follow.
    Link(String),
    Bullets,
    /// With the first number.
    Numbered(u64),
    Item,
    Table,
    Row,
    HeadCell,
    Cell,
    Break,
    Rule,
}
