//! The parts of a diff.

use std::rc::Rc;

use crate::value::Origin;

#[derive(Clone, Debug)]
pub struct Diff {
    pub edit: Edit,
    pub shape: Shape,
    pub forces_replacement: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Same,
    Added,
    Changed,
    Removed,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Scalar {
        before: Scalar,
        after: Scalar,
    },
    /// A string of several lines.
    Lines {
        lines: Vec<(Edit, Rc<str>)>,
        assumed: bool,
    },
    /// A string that holds JSON. If the string changes and this does not, only spacing differs.
    Json(Box<Diff>),
    /// One value gives way to another that it cannot be compared with.
    Retyped {
        before: Box<Diff>,
        after: Box<Diff>,
    },
    Unknown {
        before: Option<Box<Diff>>,
        origin: Origin,
    },
    Sensitive(Secrecy),
    SensitiveBlock(Secrecy),
    /// An argument that no plan or state keeps.
    WriteOnly,
    Items {
        kind: ItemsKind,
        items: Vec<Diff>,
    },
    Members {
        kind: MembersKind,
        members: Vec<NamedDiff>,
    },
    Block {
        attributes: Vec<NamedDiff>,
        groups: Vec<BlockGroup>,
    },
    /// Past [`crate::limits::COMPARED_SIZE`].
    TooLarge,
}

#[derive(Clone, Debug)]
pub enum Scalar {
    Null,
    /// A number or a bool, as written.
    Literal {
        text: Rc<str>,
        assumed: bool,
    },
    String {
        text: Rc<str>,
        assumed: bool,
    },
}

/// On which sides a value is sensitive, and what happens to the value itself.
#[derive(Clone, Copy, Debug)]
pub struct Secrecy {
    pub before: bool,
    pub after: bool,
    pub value: Edit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemsKind {
    List,
    /// Objects with a schema of their own, compared by position.
    NestedList,
    Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MembersKind {
    Object,
    NestedObject,
    Map,
    NestedMap,
}

#[derive(Clone, Debug)]
pub struct NamedDiff {
    pub name: Rc<str>,
    pub diff: Diff,
}

/// The nested blocks of one type.
#[derive(Clone, Debug)]
pub struct BlockGroup {
    pub name: Rc<str>,
    pub blocks: Vec<LabelledBlock>,
}

/// Only the blocks of a map have a label.
pub type LabelledBlock = (Option<Rc<str>>, Diff);

impl Diff {
    pub fn new(edit: Edit, shape: Shape) -> Self {
        Self { edit, shape, forces_replacement: false }
    }

    #[must_use]
    pub(super) fn forcing(self, forces_replacement: bool) -> Self {
        Self { forces_replacement, ..self }
    }

    pub(super) fn retyped(before: Self, after: Self) -> Self {
        Self::new(Edit::Changed, Shape::Retyped { before: before.into(), after: after.into() })
    }
}

impl Edit {
    /// What happens to a whole, once the edit of one more of its parts is counted.
    #[must_use]
    pub(super) fn with(self, part: Self) -> Self {
        if part == Self::Same || part == self { self } else { Self::Changed }
    }

    /// Whether the value exists on both sides.
    pub fn persists(self) -> bool {
        matches!(self, Self::Same | Self::Changed)
    }
}
