//! The same place in the old and the new value.

use std::rc::Rc;

use super::Edit;
use super::datum::{Datum, DatumKind};
use crate::addr::{Path, PathStep};
use crate::sort;
use crate::value::{Marks, Origin};

#[derive(Clone, Copy, Default)]
pub struct Side<'a> {
    /// Never null.
    pub datum: Option<&'a Datum>,
    /// Whether the parent has this place. A null element is there; an unset attribute is not.
    pub listed: bool,
    pub marks: Marks,
}

impl<'a> Side<'a> {
    fn new(datum: Option<&'a Datum>) -> Self {
        Self {
            datum: datum.filter(|datum| !matches!(datum.kind, DatumKind::Null)),
            listed: datum.is_some(),
            marks: datum.map_or(Marks::NONE, |datum| datum.marks),
        }
    }

    pub fn exists(self) -> bool {
        self.listed || self.datum.is_some()
    }

    pub fn origin(self) -> Option<&'a Origin> {
        if let DatumKind::Unknown(origin, _) = &self.datum?.kind { Some(origin) } else { None }
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.datum?.as_str()
    }

    pub fn items(self) -> &'a [Datum] {
        self.datum.map_or(&[], Datum::items)
    }
}

#[derive(Clone, Default)]
pub struct Pair<'a> {
    pub before: Side<'a>,
    pub after: Side<'a>,
    /// What is left of the paths that force replacement and lead through here.
    paths: Vec<&'a [PathStep]>,
    /// Inside a schema that could not be the old SDK's, where an empty string is a real value.
    /// Terraform forgets it again inside lists and in values that turn unknown.
    pub modern: bool,
    /// Inside a sensitive value, of which only the edit is wanted.
    pub hidden: bool,
    pub depth: usize,
}

impl<'a> Pair<'a> {
    pub fn new(before: Option<&'a Datum>, after: Option<&'a Datum>, paths: &'a [Path]) -> Self {
        let paths = paths.iter().map(|path| &path.0[..]).collect();
        Self { before: Side::new(before), after: Side::new(after), paths, ..Self::default() }
    }

    pub fn forces_replacement(&self) -> bool {
        self.paths.iter().any(|path| path.is_empty())
    }

    pub fn is_null(&self) -> bool {
        self.before.datum.is_none() && self.after.datum.is_none()
    }

    /// Whether each side is sensitive.
    pub fn sensitivity(&self) -> (bool, bool) {
        let secret = |side: Side| !self.hidden && side.marks.secret();
        (secret(self.before), secret(self.after))
    }

    /// The edit of a collection, before its parts are counted.
    pub fn own_edit(&self) -> Edit {
        let known = |side: Side| side.datum.is_some_and(|datum| !datum.is_unknown());
        match (known(self.before), known(self.after)) {
            (false, true) => Edit::Added,
            (true, false) => Edit::Removed,
            _ => Edit::Same,
        }
    }

    /// Makes null mean absent.
    #[must_use]
    pub fn unlisted(mut self) -> Self {
        (self.before.listed, self.after.listed) = (false, false);
        self
    }

    /// Makes an empty string mean null.
    #[must_use]
    pub fn blanks_as_null(mut self) -> Self {
        for side in [&mut self.before, &mut self.after] {
            side.datum = side.datum.filter(|datum| datum.as_str() != Some(""));
        }
        self
    }

    #[must_use]
    pub fn removal(&self) -> Self {
        Self { after: Side::default(), modern: false, ..self.clone() }
    }

    #[must_use]
    pub fn addition(&self) -> Self {
        Self { before: Side::default(), modern: false, ..self.clone() }
    }

    /// The names of both sides' fields, sorted.
    pub fn names(&self) -> Vec<&'a Rc<str>> {
        let data = [self.before.datum, self.after.datum].into_iter().flatten();
        let mut names: Vec<_> = data.flat_map(Datum::fields).map(|(name, _)| name).collect();
        sort::ascending(&mut names);
        names.dedup();
        names
    }

    pub fn field(&self, name: &str) -> Self {
        let field = |side: Side<'a>| side.datum?.field(name);
        let leads_here = |step: &PathStep| match step {
            PathStep::Attribute(other) | PathStep::Key(other) => **other == *name,
            PathStep::Index(_) => false,
        };
        Self {
            modern: self.modern,
            ..self.child(field(self.before), field(self.after), leads_here)
        }
    }

    /// An attribute that a schema declares. Those of an unknown object are all unknown.
    pub fn attribute(&self, name: &str) -> Self {
        let mut attribute = self.field(name);
        if self.after.origin().is_some() {
            (attribute.after, attribute.modern) =
                (Side { marks: Marks::NONE, ..self.after }, false);
        }
        attribute
    }

    /// Two elements by their positions. One past the end is absent.
    pub fn item(&self, before: Option<usize>, after: Option<usize>) -> Self {
        let old = before.and_then(|position| self.before.items().get(position));
        let new = after.and_then(|position| self.after.items().get(position));
        let position = old.and(before).or(after);
        self.child(old, new, |step| position.map(PathStep::Index).as_ref() == Some(step))
    }

    /// Both sides' elements, position by position.
    pub fn items_by_position(&self) -> impl Iterator<Item = Self> {
        let length = self.before.items().len().max(self.after.items().len());
        (0..length).map(|position| self.item(Some(position), Some(position)))
    }

    fn child(
        &self,
        before: Option<&'a Datum>,
        after: Option<&'a Datum>,
        leads_here: impl Fn(&PathStep) -> bool,
    ) -> Self {
        let steps = self.paths.iter().filter_map(|path| path.split_first());
        Self {
            paths: steps.filter(|(step, _)| leads_here(step)).map(|(_, rest)| rest).collect(),
            hidden: self.hidden,
            depth: self.depth + 1,
            ..Self::new(before, after, &[])
        }
    }
}
