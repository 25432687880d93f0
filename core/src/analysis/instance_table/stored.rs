//! Tells from stored values alone which elements the existing instances stood for.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Group, InstanceRow};
use crate::addr::{Key, Path, ResourceInstance, Target};
use crate::analysis::label::{part_at, text_of};
use crate::plan::ResourceChange;
use crate::value::Value;

/// How many places are tried. Each try reads every instance.
const MOST_COLUMNS: usize = 32;

type SideOf = fn(&ResourceChange) -> Option<&Value>;
const BEFORE: SideOf = |change| change.before.as_ref();
const AFTER: SideOf = |change| change.after.as_ref();

/// The same place in every instance of a block.
struct Column<'a> {
    /// In a module, an example of the resource that has it, and how many steps lead to the module.
    within: Option<(&'a ResourceInstance, usize)>,
    path: Path,
}

impl Column<'_> {
    fn read(&self, member: &InstanceRow, side: SideOf) -> Option<Value> {
        let mut changes = member.changes().iter();
        let change = changes.find(|ResourceChange { address, .. }| {
            self.within.is_none_or(|(like, depth)| {
                (&address.resource, &address.key) == (&like.resource, &like.key)
                    && address.module.steps().get(depth..) == like.module.steps().get(depth..)
            })
        })?;
        part_at(side(change)?, &self.path).filter(|value| text_of(value).is_some())
    }

    /// The column's value for each member that has this side, if each has one.
    fn read_all(
        &self,
        group: &Group,
        side: SideOf,
        has: impl Fn(&InstanceRow) -> bool,
    ) -> Option<Vec<Value>> {
        group
            .members
            .iter()
            .filter(|member| has(member))
            .map(|member| self.read(member, side))
            .collect()
    }
}

/// The places in one member's planned values for which `is_wanted` holds.
fn columns<'a>(
    block: &Target,
    member: &InstanceRow<'a>,
    is_wanted: impl Fn(&ResourceChange, &Path, &str) -> bool,
) -> Vec<Column<'a>> {
    let mut found = Vec::new();
    for &change in member.changes() {
        let within = matches!(block, Target::Module(_))
            .then(|| (&change.address, block.module().steps().len()));
        let Some(after) = &change.after else { continue };
        after.walk(&mut |path, value| {
            if text_of(value).is_some_and(|text| is_wanted(change, path, &text)) {
                found.push(Column { within, path: path.clone() });
            }
            found.len() < MOST_COLUMNS
        });
    }
    found.truncate(MOST_COLUMNS);
    found
}

pub(super) fn recover(group: &mut Group) {
    if let Some(names) = carried_names(group) {
        let befores = group.members.iter_mut().filter_map(|member| member.before.as_mut());
        befores.zip(&names).for_each(|(before, name)| before.name(name));
    } else if group.is_positional {
        name_by_shifted_column(group);
    } else {
        // In a set, the key is the element.
        let is_own_key = |member: &InstanceRow| {
            let after = member.after.as_ref().map(|after| after.identity.clone().map(Key::Name));
            after.is_none_or(|after| after.as_ref() == Some(&member.key))
        };
        if group.members.iter().all(is_own_key) {
            for member in &mut group.members {
                if let (Some(before), Key::Name(key)) = (&mut member.before, &member.key) {
                    before.name(&key.clone().into());
                }
            }
        }
    }
}

/// Finds an argument that holds each element's name, as `"logs-${name}"` does,
/// and reads the earlier names out of its stored values.
fn carried_names(group: &Group) -> Option<Vec<Value>> {
    let afters =
        || group.members.iter().filter_map(|member| Some((member, member.after.as_ref()?)));
    let names: Vec<_> = afters().map(|(_, after)| after.identity.clone()).collect::<Option<_>>()?;
    let (example, name) = (afters().next()?.0, names.first().filter(|name| !name.is_empty())?);
    let mut best: Option<(usize, Vec<Value>)> = None;
    for column in columns(&group.block, example, |_, _, text| text.contains(&**name)) {
        let planned = column.read_all(group, AFTER, |member| member.after.is_some());
        let stored = column.read_all(group, BEFORE, |member| member.before.is_some());
        let Some((planned, stored)) = planned.zip(stored) else { continue };
        let text = text_of(&planned[0])?;
        for (at, _) in text.match_indices(&**name).take(MOST_COLUMNS) {
            let frame = (&text[..at], &text[at + name.len()..]);
            let unframed = |value: &Value| Some(Rc::<str>::from(unframe(&text_of(value)?, frame)?));
            if !planned
                .iter()
                .zip(&names)
                .all(|(value, name)| unframed(value).as_ref() == Some(name))
            {
                continue;
            }
            let Some(earlier) = stored.iter().map(unframed).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let distinct = earlier.iter().collect::<HashSet<_>>().len();
            if best.as_ref().is_none_or(|(most, _)| distinct > *most) {
                let marked = |(name, value): (Rc<str>, &Value)| match name.len()
                    == text_of(value).map_or(0, |it| it.len())
                {
                    true => value.clone(),
                    false => Value::string(name).marked(value.marks()),
                };
                best = Some((distinct, earlier.into_iter().zip(&stored).map(marked).collect()));
            }
        }
    }
    best.map(|(_, names)| names)
}

/// What lies between a prefix and a suffix, either of which may hold another index.
fn unframe<'t>(text: &'t str, (prefix, suffix): (&str, &str)) -> Option<&'t str> {
    let start = matched_length(text.bytes(), prefix.bytes())?;
    let rest = text.get(start..)?;
    rest.get(..rest.len() - matched_length(rest.bytes().rev(), suffix.bytes().rev())?)
}

/// How much of a text a pattern covers, if any run of digits stands for any other.
fn matched_length(
    text: impl Iterator<Item = u8>,
    pattern: impl Iterator<Item = u8>,
) -> Option<usize> {
    let (mut text, mut pattern) = (text.enumerate().peekable(), pattern.peekable());
    let mut length = 0;
    while let Some(wanted) = pattern.next() {
        let (at, _) = text
            .next_if(|(_, it)| *it == wanted || (it.is_ascii_digit() && wanted.is_ascii_digit()))?;
        length = at + 1;
        if wanted.is_ascii_digit() {
            while pattern.next_if(u8::is_ascii_digit).is_some() {}
            while text.next_if(|(_, it)| it.is_ascii_digit()).is_some() {
                length += 1;
            }
        }
    }
    Some(length)
}

/// Where no name shows, as in `md5(name)`: takes the argument whose values turn up at other indexes.
fn name_by_shifted_column(group: &mut Group) {
    let differs = |change: &ResourceChange, path: &Path, text: &str| {
        let stored = change.before.as_ref().and_then(|before| text_of(before.at(path)?));
        stored.is_some_and(|stored| *stored != *text)
    };
    let mut changed = group.members.iter().map(|member| columns(&group.block, member, differs));
    let candidates = changed.find(|columns| !columns.is_empty()).unwrap_or_default();
    let shifted = candidates.iter().filter_map(|column| {
        let planned = column.read_all(group, AFTER, |member| member.after.is_some())?;
        let stored = column.read_all(group, BEFORE, |member| member.before.is_some())?;
        let earlier: HashMap<_, _> = stored.iter().map(text_of).zip(0usize..).collect();
        let moves = planned
            .iter()
            .zip(0..)
            .any(|(it, at)| earlier.get(&text_of(it)).is_some_and(|was| *was != at));
        // Repeated values, such as sizes, turn up elsewhere by chance.
        (moves && earlier.len() == stored.len()).then_some((stored, planned))
    });
    let Some((stored, planned)) = shifted.into_iter().next() else { return };
    let mut labels = HashMap::new();
    for (after, name) in group.members.iter_mut().filter_map(|it| it.after.as_mut()).zip(&planned) {
        let element = after.label.take();
        after.name(name);
        after.label = element.or(after.label.take());
        labels.insert(after.identity.clone(), after.label.clone());
    }
    for (before, name) in group.members.iter_mut().filter_map(|it| it.before.as_mut()).zip(&stored)
    {
        before.name(name);
        before.label = labels.get(&before.identity).cloned().unwrap_or(before.label.take());
    }
}
