//! Prints the parts of collections and blocks, and folds away those that stay the same.

use std::borrow::Cow;

use super::body::Context;
use super::{Document, Style};
use crate::diff::{BlockGroup, Diff, Edit, ItemsKind, MembersKind, NamedDiff, Shape};
use crate::syntax::is_identifier;
use crate::value::go_quote;

/// Attributes that tell which object this is, and so are never folded away.
const IDENTIFYING: [&str; 3] = ["id", "name", "tags"];

impl Document {
    pub(super) fn items(&mut self, diff: &Diff, kind: ItemsKind, items: &[Diff], context: Context) {
        if items.is_empty() {
            return self.empty("[]", diff, context);
        }
        self.open("[", diff);
        let inner = context.deeper().omitting_null(true);
        let is_edited = |item: Option<&Diff>| item.is_some_and(|item| item.edit != Edit::Same);
        let mut folded = 0;
        for (position, item) in items.iter().enumerate() {
            let neighbours = [position.wrapping_sub(1), position + 1].map(|other| items.get(other));
            let is_context = kind == ItemsKind::List && neighbours.into_iter().any(is_edited);
            if item.edit == Edit::Same && !is_context && !context.shows_unchanged {
                folded += 1;
                continue;
            }
            if kind == ItemsKind::List {
                self.folded(std::mem::take(&mut folded), "element", inner);
            }
            self.start_part(item, inner);
            self.diff(item, inner.unfolded(kind == ItemsKind::List && item.edit == Edit::Same));
            self.plain(",\n");
        }
        self.folded(folded, "element", inner);
        self.close("]", context);
        self.null_suffix(diff, context);
    }

    pub(super) fn members(
        &mut self,
        diff: &Diff,
        kind: MembersKind,
        members: &[NamedDiff],
        context: Context,
    ) {
        if members.is_empty() {
            return self.empty("{}", diff, context);
        }
        self.open("{", diff);
        let inner = context.deeper();
        match kind {
            MembersKind::Object => self.attributes(members, inner.omitting_null(true)),
            MembersKind::NestedObject => self.attributes(members, inner.omitting_null(false)),
            MembersKind::Map => {
                self.entries(members, true, inner.omitting_null(diff.edit == Edit::Removed))
            }
            MembersKind::NestedMap => self.entries(members, false, inner.omitting_null(true)),
        }
        self.close("}", context);
        self.null_suffix(diff, context);
    }

    pub(super) fn block(
        &mut self,
        diff: &Diff,
        attributes: &[NamedDiff],
        groups: &[BlockGroup],
        context: Context,
    ) {
        if attributes.is_empty() && groups.is_empty() {
            return self.empty("{}", diff, context.omitting_null(true));
        }
        self.open("{", diff);
        let inner = context.deeper();
        self.attributes(attributes, inner);
        let mut folded = 0;
        for group in groups {
            let mut needs_gap = !attributes.is_empty();
            for (label, block) in &group.blocks {
                if block.edit == Edit::Same && !context.shows_unchanged {
                    folded += 1;
                    continue;
                }
                if std::mem::take(&mut needs_gap) {
                    self.plain("\n");
                }
                self.start_part(block, inner);
                self.format(Style::Plain, format_args!("{} ", attribute_name(&group.name)));
                if let Some(label) = label {
                    self.format(Style::Plain, format_args!("{} ", go_quote(label)));
                }
                self.diff(block, inner);
                self.plain("\n");
            }
        }
        if folded > 0 {
            self.plain("\n");
        }
        self.folded(folded, "block", inner);
        self.close("}", context);
    }

    fn attributes(&mut self, attributes: &[NamedDiff], context: Context) {
        let width = name_width(attributes.iter().map(|attribute| &*attribute.name));
        let mut folded = 0;
        for NamedDiff { name, diff } in attributes {
            let context = context.unfolded(IDENTIFYING.contains(&&**name));
            if diff.edit == Edit::Same && !context.shows_unchanged {
                folded += 1;
            } else {
                self.assignment(&attribute_name(name), width, diff, context);
                self.plain("\n");
            }
        }
        self.folded(folded, "attribute", context);
    }

    fn entries(&mut self, entries: &[NamedDiff], aligned: bool, context: Context) {
        let keys: Vec<String> = entries.iter().map(|entry| go_quote(&entry.name)).collect();
        let width = keys.iter().map(String::len).max().filter(|_| aligned).unwrap_or(0);
        let mut folded = 0;
        for (key, NamedDiff { diff, .. }) in keys.iter().zip(entries) {
            if diff.edit == Edit::Same && !context.shows_unchanged {
                folded += 1;
                continue;
            }
            self.assignment(key, width, diff, context);
            let is_object = matches!(
                diff.shape,
                Shape::Members { kind: MembersKind::Object | MembersKind::NestedObject, .. }
            );
            self.plain(if is_object { ",\n" } else { "\n" });
        }
        self.folded(folded, "element", context);
    }

    fn assignment(&mut self, name: &str, width: usize, diff: &Diff, context: Context) {
        self.start_part(diff, context);
        self.name(name, width);
        self.diff(diff, context);
    }

    pub(super) fn name(&mut self, name: &str, width: usize) {
        self.plain(name);
        self.spaces(width.saturating_sub(name.chars().count()));
        self.plain(" = ");
    }

    fn empty(&mut self, brackets: &str, diff: &Diff, context: Context) {
        self.plain(brackets);
        self.null_suffix(diff, context);
        self.replacement(diff);
    }

    fn folded(&mut self, count: usize, noun: &str, context: Context) {
        if count > 0 {
            let plural = if count == 1 { "" } else { "s" };
            self.start_line(Edit::Same, context);
            self.format(Style::Muted, format_args!("# ({count} unchanged {noun}{plural} hidden)"));
            self.plain("\n");
        }
    }
}

pub fn attribute_name(name: &str) -> Cow<'_, str> {
    if is_identifier(name) { name.into() } else { go_quote(name).into() }
}

/// The real tools measure a column in bytes, though they pad it by characters.
pub fn name_width<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    names.map(|name| attribute_name(name).len()).max().unwrap_or(0)
}
