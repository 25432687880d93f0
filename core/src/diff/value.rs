//! Compares values, by their declared type or else by their own shape.

use std::collections::HashSet;
use std::mem::discriminant;

use super::align::align_sets;
use super::datum::{Datum, DatumKind};
use super::pair::{Pair, Side};
use super::{Diff, Differ, Edit, ItemsKind, MembersKind, NamedDiff, Scalar, Secrecy, Shape};
use crate::dialect::Difference;
use crate::value::{Origin, Symbol, Type, Written};

/// How to compare the two sides of a pair once both are known and may be seen.
pub type Compare<'a> = &'a dyn Fn(Pair) -> Diff;

impl Differ {
    pub(super) fn typed(self, mut pair: Pair, ty: &Type) -> Diff {
        if !pair.modern && self.has(Difference::BlankStringsPrintAsNull) {
            pair = pair.blanks_as_null();
        }
        if let Some(diff) = self.veiled(&pair, &|pair| self.typed(pair, ty)) {
            return diff;
        }
        let diff = match ty {
            Type::Dynamic => return self.untyped(pair),
            Type::Bool | Type::Number | Type::String => self.scalar(&pair),
            Type::List(element) => {
                let objects = matches!(**element, Type::Object(_));
                self.list(&pair, Some(objects), &|item| self.typed(item, element))
            }
            Type::Set(element) => set(&pair, &|member| self.typed(member, element)),
            Type::Tuple(types) => {
                let elements = pair.items_by_position().zip(types.iter());
                items(&pair, ItemsKind::List, elements.map(|(item, ty)| self.typed(item, ty)))
            }
            Type::Map(element) => {
                fields(&pair, MembersKind::Map, &|entry| self.typed(entry, element))
            }
            Type::Object(object) => {
                let attributes = object.iter().filter_map(|(name, ty)| {
                    let diff = if_set(pair.field(name), &|field| self.typed(field, ty))?;
                    Some(NamedDiff { name: name.clone(), diff })
                });
                members(&pair, MembersKind::Object, attributes.collect())
            }
        };
        diff.forcing(pair.forces_replacement())
    }

    /// Compares by shape alone. The real tools do not mark what forces replacement in here.
    pub(super) fn untyped(self, pair: Pair) -> Diff {
        let forces = self.dialect.is_none() && pair.forces_replacement();
        let inner = |pair: Pair| self.untyped(pair);
        let veiled = match pair.after.origin() {
            Some(_) => self.veiled(&pair.clone().unlisted(), &inner),
            None => self.veiled(&pair, &inner),
        };
        if let Some(diff) = veiled {
            return diff.forcing(forces);
        }
        let (before, after) = (pair.before.datum, pair.after.datum);
        let kind = |datum: Option<&Datum>| datum.map(|datum| discriminant(&datum.kind));
        let diff = match before.or(after).map(|datum| &datum.kind) {
            _ if pair.before.exists() && pair.after.exists() && kind(before) != kind(after) => {
                Diff::retyped(inner(pair.removal()), inner(pair.addition()))
            }
            Some(DatumKind::Items(_)) => self.list(&pair, None, &inner),
            Some(DatumKind::Fields(_)) => fields(&pair, MembersKind::Object, &inner),
            _ => self.scalar(&pair),
        };
        diff.forcing(forces)
    }

    /// The diff of a pair that is sensitive or unknown on either side.
    pub(super) fn veiled(self, pair: &Pair, compare: Compare) -> Option<Diff> {
        let diff = sensitive(pair, compare).or_else(|| self.unknown(pair, compare))?;
        Some(diff.forcing(pair.forces_replacement()))
    }

    pub(super) fn unknown(self, pair: &Pair, compare: Compare) -> Option<Diff> {
        let alone = |edit, origin: &Origin| {
            Diff::new(edit, Shape::Unknown { before: None, origin: origin.clone() })
        };
        Some(match (pair.before.origin(), pair.after.origin()) {
            (None, None) => return None,
            // Only a simulated apply leaves an unknown behind: one that was not simulated.
            (Some(_), Some(origin @ Origin::NotSimulated(_))) => {
                match [pair.before, pair.after].map(|side| side.datum.and_then(Datum::symbol)) {
                    [Some(old), Some(new)] if old.fingerprint != new.fingerprint => {
                        let opaque = || self.turns_unknown(alone(Edit::Removed, origin), origin);
                        rewritten(old, new).unwrap_or_else(opaque)
                    }
                    _ => alone(Edit::Same, origin),
                }
            }
            (Some(origin), None) if !pair.after.exists() => alone(Edit::Removed, origin),
            (Some(origin), _) => {
                Diff::retyped(alone(Edit::Removed, origin), compare(pair.addition()))
            }
            (None, Some(origin)) if pair.before.datum.is_none() => {
                let printed_as_same = pair.before.listed && self.dialect.is_some();
                alone(if printed_as_same { Edit::Same } else { Edit::Added }, origin)
            }
            (None, Some(origin)) => self.turns_unknown(compare(pair.removal()), origin),
        })
    }

    pub(super) fn turns_unknown(self, mut before: Diff, origin: &Origin) -> Diff {
        before.forces_replacement &= self.has(Difference::ReplacementMarkedTwice);
        let shape = Shape::Unknown { before: Some(before.into()), origin: origin.clone() };
        Diff::new(Edit::Changed, shape)
    }

    fn scalar(self, pair: &Pair) -> Diff {
        let print = |side: Side| side.datum.map(Datum::fingerprint);
        let edit = match (pair.before.exists(), pair.after.exists()) {
            (false, true) => Edit::Added,
            (true, false) => Edit::Removed,
            _ if print(pair.before) == print(pair.after) => Edit::Same,
            _ => Edit::Changed,
        };
        self.long_string(pair, edit).unwrap_or_else(|| {
            Diff::new(
                edit,
                Shape::Scalar { before: scalar(pair.before), after: scalar(pair.after) },
            )
        })
    }

    /// `objects` says whether the elements are objects, if their type tells.
    fn list(self, pair: &Pair, objects: Option<bool>, compare: Compare) -> Diff {
        let (before, after) = (pair.before.items(), pair.after.items());
        if before.is_empty() || after.is_empty() {
            return items(pair, ItemsKind::List, pair.items_by_position().map(compare));
        }
        let is_object = |item: &Datum| objects.unwrap_or(matches!(item.kind, DatumKind::Fields(_)));
        let comparable = |old: usize, new: usize| {
            (is_object(&before[old]) && is_object(&after[new]))
                || (self.has(Difference::EagerElementPairing)
                    && share_a_line(&before[old], &after[new]))
        };
        let prints = |items: &[Datum]| items.iter().map(Datum::fingerprint).collect::<Vec<_>>();
        let matches = self.align(&prints(before), &prints(after), comparable);
        items(
            pair,
            ItemsKind::List,
            matches.into_iter().map(|(old, new)| compare(pair.item(old, new))),
        )
    }
}

/// Two strings that are partly looked up, if their written parts differ: `"orders.${…}"`.
fn rewritten(old: &Symbol, new: &Symbol) -> Option<Diff> {
    let sketch = |symbol: &Symbol| match symbol.written.as_deref()? {
        Written::Text(text) => Some(text.pieces.join("${…}")),
        Written::Members(_) => None,
    };
    let texts = sketch(old).zip(sketch(new)).filter(|(old, new)| old != new)?;
    let [before, after] =
        <[String; 2]>::from(texts).map(|text| Scalar::String { text: text.into(), assumed: true });
    Some(Diff::new(Edit::Changed, Shape::Scalar { before, after }))
}

pub fn sensitive(pair: &Pair, compare: Compare) -> Option<Diff> {
    let (before, after) = pair.sensitivity();
    if !before && !after {
        return None;
    }
    let mut bare = pair.clone();
    (bare.hidden, bare.modern) = (true, false);
    let value = compare(bare).edit;
    let relabelled = before != after && (pair.before.exists() || pair.after.exists());
    let edit = if value == Edit::Same && relabelled { Edit::Changed } else { value };
    Some(Diff::new(edit, Shape::Sensitive(Secrecy { before, after, value })))
}

/// The diff of an attribute, unless it is null and stays so.
pub fn if_set(attribute: Pair, compare: Compare) -> Option<Diff> {
    (!attribute.is_null()).then(|| compare(attribute.unlisted()))
}

pub fn set(pair: &Pair, compare: Compare) -> Diff {
    let matches = align_sets(pair.before.items(), pair.after.items());
    items(pair, ItemsKind::Set, matches.into_iter().map(|(old, new)| compare(pair.item(old, new))))
}

pub fn items(pair: &Pair, kind: ItemsKind, items: impl Iterator<Item = Diff>) -> Diff {
    let items: Vec<Diff> = items.collect();
    let edit = items.iter().map(|item| item.edit).fold(pair.own_edit(), Edit::with);
    Diff::new(edit, Shape::Items { kind, items })
}

/// Compares every field that either side has.
pub fn fields(pair: &Pair, kind: MembersKind, compare: Compare) -> Diff {
    let names = pair.names().into_iter();
    let entries =
        names.map(|name| NamedDiff { name: name.clone(), diff: compare(pair.field(name)) });
    members(pair, kind, entries.collect())
}

pub fn members(pair: &Pair, kind: MembersKind, members: Vec<NamedDiff>) -> Diff {
    let edit = members.iter().map(|member| member.diff.edit).fold(pair.own_edit(), Edit::with);
    Diff::new(edit, Shape::Members { kind, members })
}

fn scalar(side: Side) -> Scalar {
    let assumed = side.marks.assumed();
    match side.datum.map(|datum| &datum.kind) {
        Some(DatumKind::String(text)) => Scalar::String { text: text.clone(), assumed },
        Some(DatumKind::Number(text)) => Scalar::Literal { text: text.clone(), assumed },
        Some(DatumKind::Bool(truth)) => Scalar::Literal { text: truth.to_string().into(), assumed },
        _ => Scalar::Null,
    }
}

fn share_a_line(before: &Datum, after: &Datum) -> bool {
    let (Some(before), Some(after)) = (before.as_str(), after.as_str()) else { return false };
    (before.contains('\n') || after.contains('\n')) && {
        let lines: HashSet<&str> = before.split('\n').collect();
        after.split('\n').any(|line| lines.contains(line))
    }
}
