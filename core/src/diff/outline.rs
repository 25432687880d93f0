//! A diff as indented rows, for a table.

pub use planground_answers::Shown;

use super::{Diff, Edit, ItemsKind, MembersKind, Scalar, Shape};
use crate::value::{Origin, go_quote};

/// A collection or block has neither `before` nor `after`, and its parts follow one level deeper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub depth: usize,
    /// `tags`, `"Name"` or `[0]`; empty for a set's member and for a line of text.
    pub name: String,
    pub edit: Edit,
    /// Only of what is changed or removed.
    pub before: Option<Shown>,
    pub after: Option<Shown>,
    pub forces_replacement: bool,
}

impl Diff {
    /// A block's attributes and nested blocks; anything else as a nameless row and its parts.
    pub fn outline(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        match self.shape {
            Shape::Block { .. } => self.add_parts(0, &mut rows),
            _ => self.add_rows(String::new(), 0, &mut rows),
        }
        rows
    }

    fn add_rows(&self, name: String, depth: usize, rows: &mut Vec<Row>) {
        let Self { edit, forces_replacement, .. } = *self;
        let (before, after) = self.sides();
        let before = before.filter(|_| matches!(edit, Edit::Changed | Edit::Removed));
        let after = after.filter(|_| edit != Edit::Removed);
        rows.push(Row { depth, name, edit, before, after, forces_replacement });
        self.add_parts(depth + 1, rows);
    }

    fn sides(&self) -> (Option<Shown>, Option<Shown>) {
        let both = |shown: Shown| (Some(shown.clone()), Some(shown));
        match &self.shape {
            Shape::Scalar { before, after } => (Some(before.shown()), Some(after.shown())),
            Shape::Retyped { before, after } => (before.sides().0, after.sides().1),
            Shape::Unknown { before: None, origin } => both(unknown(origin)),
            Shape::Unknown { before: Some(before), origin } => {
                (before.sides().0, Some(unknown(origin)))
            }
            Shape::Sensitive(_) | Shape::SensitiveBlock(_) => both(Shown::Sensitive),
            Shape::WriteOnly => both(Shown::Ephemeral),
            Shape::Json(document) => document.sides(),
            Shape::Items { items, .. } if items.is_empty() => both(text("[]", false)),
            Shape::Members { members, .. } if members.is_empty() => both(text("{}", false)),
            Shape::TooLarge => both(text("…", false)),
            _ => (None, None),
        }
    }

    fn add_parts(&self, depth: usize, rows: &mut Vec<Row>) {
        match &self.shape {
            Shape::Json(inner) | Shape::Unknown { before: Some(inner), .. } => {
                inner.add_parts(depth, rows)
            }
            Shape::Retyped { before, after } => {
                before.add_parts(depth, rows);
                after.add_parts(depth, rows);
            }
            Shape::Lines { lines, assumed } => rows.extend(lines.iter().map(|(edit, line)| {
                let edit = if self.edit == Edit::Changed { *edit } else { self.edit };
                let shown = Some(text(line, *assumed));
                let (before, after) =
                    if edit == Edit::Removed { (shown, None) } else { (None, shown) };
                Row { depth, name: String::new(), edit, before, after, forces_replacement: false }
            })),
            Shape::Items { kind, items } => {
                let (mut old, mut new) = (0, 0);
                for item in items {
                    let position = if item.edit == Edit::Removed { old } else { new };
                    let name = (*kind != ItemsKind::Set).then(|| format!("[{position}]"));
                    item.add_rows(name.unwrap_or_default(), depth, rows);
                    old += usize::from(item.edit != Edit::Added);
                    new += usize::from(item.edit != Edit::Removed);
                }
            }
            Shape::Members { kind, members } => {
                let quoted = matches!(kind, MembersKind::Map | MembersKind::NestedMap);
                for member in members {
                    let name =
                        if quoted { go_quote(&member.name) } else { member.name.to_string() };
                    member.diff.add_rows(name, depth, rows);
                }
            }
            Shape::Block { attributes, groups } => {
                for attribute in attributes {
                    attribute.diff.add_rows(attribute.name.to_string(), depth, rows);
                }
                for group in groups {
                    for (label, block) in &group.blocks {
                        let label = label.iter().map(|label| format!(" {}", go_quote(label)));
                        block.add_rows(
                            label.fold(group.name.to_string(), |name, label| name + &label),
                            depth,
                            rows,
                        );
                    }
                }
            }
            _ => {}
        }
    }
}

impl Scalar {
    fn shown(&self) -> Shown {
        match self {
            Self::Null => text("null", false),
            Self::Literal { text: literal, assumed } => text(literal, *assumed),
            Self::String { text: string, assumed } => text(&go_quote(string), *assumed),
        }
    }
}

fn text(text: &str, assumed: bool) -> Shown {
    if assumed { Shown::Assumed(text.to_owned()) } else { Shown::Text(text.to_owned()) }
}

fn unknown(origin: &Origin) -> Shown {
    match origin {
        Origin::AfterApply(_) | Origin::Unset => Shown::KnownAfterApply,
        Origin::NotSimulated(_) => Shown::NotSimulated,
        Origin::Failed => Shown::Failed,
    }
}
