//! Strings that are compared in parts: those with several lines, and those that hold JSON.

use serde_json::value::RawValue;

use super::datum::Datum;
use super::pair::{Pair, Side};
use super::{Diff, Differ, Edit, Shape};
use crate::dialect::Difference;
use crate::limits;
use crate::value::Marks;

impl Differ {
    /// The diff of a pair of scalars, if either is such a string.
    pub(super) fn long_string(self, pair: &Pair, edit: Edit) -> Option<Diff> {
        if pair.hidden {
            return None;
        }
        let json = |side| self.json(side, pair.depth);
        match (json(pair.before), json(pair.after)) {
            (None, None) => self.lines(pair, edit),
            (Some(_), None) | (None, Some(_)) if edit == Edit::Changed => {
                Some(Diff::retyped(self.untyped(pair.removal()), self.untyped(pair.addition())))
            }
            (before, after) => {
                let mut documents = Pair::new(before.as_ref(), after.as_ref(), &[]);
                documents.depth = pair.depth + 1;
                Some(Diff::new(edit, Shape::Json(self.untyped(documents).into())))
            }
        }
    }

    fn json(self, side: Side, depth: usize) -> Option<Datum> {
        let text = side.as_str().filter(|text| text.starts_with(['{', '[']))?;
        let mut documents = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let first = documents.next()?.ok()?;
        if !self.has(Difference::JsonBeforeOtherText) && documents.next().is_some() {
            return None;
        }
        Datum::parse(first, side.marks.only(Marks::ASSUMED), limits::NESTING.checked_sub(depth)?)
    }

    fn lines(self, pair: &Pair, edit: Edit) -> Option<Diff> {
        let sides = [pair.before, pair.after];
        if !sides.iter().any(|side| side.as_str().is_some_and(|text| text.contains('\n'))) {
            return None;
        }
        let [before, after] = sides.map(lines_of);
        let mut lines = Vec::new();
        if edit == Edit::Changed {
            for (old, new) in self.align(&before, &after, |_, _| false) {
                match (old.map(|old| before[old]), new.map(|new| after[new])) {
                    (Some(old), Some(new)) if old == new => lines.push((Edit::Same, old.into())),
                    (old, new) => {
                        lines.extend(old.map(|line| (Edit::Removed, line.into())));
                        lines.extend(new.map(|line| (Edit::Added, line.into())));
                    }
                }
            }
        } else {
            let only = if edit == Edit::Removed { before } else { after };
            lines.extend(only.into_iter().map(|line| (Edit::Same, line.into())));
        }
        let assumed = sides.iter().any(|side| side.marks.assumed());
        Some(Diff::new(edit, Shape::Lines { lines, assumed }))
    }
}

fn lines_of(side: Side<'_>) -> Vec<&str> {
    match side.as_str() {
        Some(text) if text.contains('\n') => text.trim().split('\n').collect(),
        text => vec![text.unwrap_or("null")],
    }
}
