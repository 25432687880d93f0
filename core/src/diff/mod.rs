//! What changes inside one resource instance or output, as a tree that text and page both show.
//!
//! With a dialect, the tree follows that tool's printed plan, oddities included. Without one it
//! is the plainest account: an empty string is not null, and every forced replacement is marked.
//! A sensitive value never enters the tree.

mod align;
mod block;
mod datum;
mod outline;
mod pair;
mod text;
mod tree;
mod value;

pub use outline::{Row, Shown};
pub use tree::{BlockGroup, Diff, Edit, ItemsKind, MembersKind, NamedDiff, Scalar, Secrecy, Shape};

pub use crate::deprecated::diff::*;

use crate::addr::Path;
use crate::dialect::{Dialect, Difference};
use crate::limits;
use crate::plan::{Action, OutputChange, ResourceChange};
use crate::schema::Block;
use crate::value::{Marks, Type, Value};
use datum::Datum;
use pair::Pair;

#[derive(Clone, Copy)]
struct Differ {
    dialect: Option<Dialect>,
}

impl Differ {
    fn has(self, difference: Difference) -> bool {
        self.dialect.is_some_and(|dialect| dialect.has(difference))
    }
}

impl Diff {
    pub fn of_resource(change: &ResourceChange, dialect: Option<Dialect>) -> Self {
        let differ = Differ { dialect };
        let stays = change.action == Action::Forget && !differ.has(Difference::ForgottenInFull);
        let before = change.before.as_ref();
        let after = if stays { before } else { change.after.as_ref() };
        compare(before, after, &change.replace_paths, |pair| differ.block(pair, &change.schema))
    }

    pub fn of_output(change: &OutputChange, dialect: Option<Dialect>) -> Self {
        let differ = Differ { dialect };
        compare(Some(&change.before), Some(&change.after), &[], |mut pair| {
            // Sensitive on one side, an output is shown as sensitive on both.
            let secrecy = (pair.before.marks | pair.after.marks).only(Marks::SENSITIVE);
            pair.before.marks |= secrecy;
            pair.after.marks |= secrecy;
            let veiled = differ.veiled(&pair, &|pair| differ.typed(pair, &Type::Dynamic));
            veiled.unwrap_or_else(|| differ.untyped(pair))
        })
    }

    /// An object that stays as it is, such as a data source that has been read.
    pub fn of_object(value: &Value, schema: &Block) -> Self {
        compare(Some(value), Some(value), &[], |pair| Differ { dialect: None }.block(pair, schema))
    }
}

fn compare(
    before: Option<&Value>,
    after: Option<&Value>,
    replace_paths: &[Path],
    diff: impl FnOnce(Pair) -> Diff,
) -> Diff {
    if before.into_iter().chain(after).any(|value| value.size() > limits::COMPARED_SIZE) {
        let edit = match (before.filter(|value| !value.is_null()), after) {
            _ if before == after => Edit::Same,
            (None, _) => Edit::Added,
            (_, after) if after.is_none_or(Value::is_null) => Edit::Removed,
            _ => Edit::Changed,
        };
        return Diff::new(edit, Shape::TooLarge);
    }
    let (before, after) = (before.map(Datum::of), after.map(Datum::of));
    diff(Pair::new(before.as_ref(), after.as_ref(), replace_paths).unlisted())
}
