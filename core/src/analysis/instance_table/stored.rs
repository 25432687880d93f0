//! Infers from the state's values which elements the existing instances were applied with.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::{Group, InstanceRow};
use crate::addr::{Key, Path, ResourceInstance, Target};
use crate::analysis::Label;
use crate::analysis::label::{part_at, text_of};
use crate::plan::ResourceChange;
use crate::value::Value;

/// How many attributes are tried. Each try reads every instance.
const MOST_COLUMNS: usize = 32;

type SideOf = fn(&ResourceChange) -> Option<&Value>;
const BEFORE: SideOf = |change| change.before.as_ref();
const AFTER: SideOf = |change| change.after.as_ref();

/// One attribute, such as `tags.Name`, across all instances of a block.
struct Column<'a> {
    /// For a module call: the resource that has the attribute, in any one of the call's instances,
    /// and the length of the call's module path.
    within: Option<(&'a ResourceInstance, usize)>,
    path: Path,
}

impl Column<'_> {
    fn read(&self, row: &InstanceRow, side: SideOf) -> Option<Value> {
        let mut changes = row.changes().iter();
        let change = changes.find(|ResourceChange { address, .. }| {
            self.within.is_none_or(|(like, depth)| {
                (&address.resource, &address.key) == (&like.resource, &like.key)
                    && address.module.steps().get(depth..) == like.module.steps().get(depth..)
            })
        })?;
        part_at(side(change)?, &self.path).filter(|value| text_of(value).is_some())
    }

    /// The attribute's value in each row that `has` accepts. `None` if one of them lacks it.
    fn read_all(
        &self,
        group: &Group,
        side: SideOf,
        has: impl Fn(&InstanceRow) -> bool,
    ) -> Option<Vec<Value>> {
        group.members.iter().filter(|row| has(row)).map(|row| self.read(row, side)).collect()
    }
}

/// The attributes of one row's planned values for which `is_wanted` holds.
fn columns<'a>(
    block: &Target,
    row: &InstanceRow<'a>,
    is_wanted: impl Fn(&ResourceChange, &Path, &str) -> bool,
) -> Vec<Column<'a>> {
    let mut found = Vec::new();
    for &change in row.changes() {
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

/// Names the `before` side of each row, if the stored values allow it.
pub(super) fn infer_elements(group: &mut Group) {
    if let Some(names) = names_in_arguments(group) {
        let befores = group.members.iter_mut().filter_map(|row| row.before.as_mut());
        befores.zip(&names).for_each(|(before, name)| before.name(name));
    } else if group.is_positional {
        name_by_shifted_column(group);
    } else {
        // In a set, the key is the element.
        let is_own_key = |row: &InstanceRow| {
            let after = row.after.as_ref().map(|after| after.identity.clone().map(Key::Name));
            after.is_none_or(|after| after.as_ref() == Some(&row.key))
        };
        if group.members.iter().all(is_own_key) {
            for row in &mut group.members {
                if let (Some(before), Key::Name(key)) = (&mut row.before, &row.key) {
                    before.name(&key.clone().into());
                }
            }
        }
    }
}

/// Finds an argument that holds each element's name, as `"logs-${name}"` does,
/// and reads the earlier names out of its stored values.
fn names_in_arguments(group: &Group) -> Option<Vec<Value>> {
    let afters = || group.members.iter().filter_map(|row| Some((row, row.after.as_ref()?)));
    let names: Vec<_> = afters().map(|(_, after)| after.identity.clone()).collect::<Option<_>>()?;
    let (example, name) = (afters().next()?.0, names.first().filter(|name| !name.is_empty())?);
    let mut best: Option<(usize, Vec<Value>)> = None;
    for column in columns(&group.block, example, |_, _, text| text.contains(&**name)) {
        let planned = column.read_all(group, AFTER, |row| row.after.is_some());
        let stored = column.read_all(group, BEFORE, |row| row.before.is_some());
        let Some((planned, stored)) = planned.zip(stored) else { continue };
        let text = text_of(&planned[0])?;
        for (at, _) in text.match_indices(&**name).take(MOST_COLUMNS) {
            let affixes = (&text[..at], &text[at + name.len()..]);
            let name_in =
                |value: &Value| Some(Rc::<str>::from(between(&text_of(value)?, affixes)?));
            if !planned
                .iter()
                .zip(&names)
                .all(|(value, name)| name_in(value).as_ref() == Some(name))
            {
                continue;
            }
            let Some(earlier) = stored.iter().map(name_in).collect::<Option<Vec<_>>>() else {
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

/// The text between a prefix and a suffix, whose numbers may differ since they may be indexes:
/// `"logs-beta-1"` between `"logs-"` and `"-0"` gives `"beta"`.
fn between<'t>(text: &'t str, (prefix, suffix): (&str, &str)) -> Option<&'t str> {
    let start = matched_length(text.bytes(), prefix.bytes())?;
    let rest = text.get(start..)?;
    rest.get(..rest.len() - matched_length(rest.bytes().rev(), suffix.bytes().rev())?)
}

/// The length of the text's start that matches the pattern. Any run of digits matches any other.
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

/// For when no argument holds the name, as with `md5(name)`: identifies elements by an argument
/// whose stored values are planned again at other indexes.
fn name_by_shifted_column(group: &mut Group) {
    let differs = |change: &ResourceChange, path: &Path, text: &str| {
        let stored = change.before.as_ref().and_then(|before| text_of(before.at(path)?));
        // A key such as `"01-build"` is new once its number changes.
        let has_new_key = change.before.is_none() && matches!(change.address.key, Key::Name(_));
        has_new_key || stored.is_some_and(|stored| *stored != *text)
    };
    let mut changed = group.members.iter().map(|row| columns(&group.block, row, differs));
    let candidates = changed.find(|columns| !columns.is_empty()).unwrap_or_default();
    let shifted = candidates.iter().filter_map(|column| {
        let planned = column.read_all(group, AFTER, |row| row.after.is_some())?;
        let stored = column.read_all(group, BEFORE, |row| row.before.is_some())?;
        let earlier: HashMap<_, _> = stored.iter().map(text_of).zip(0usize..).collect();
        let moves = planned
            .iter()
            .zip(0..)
            .any(|(it, at)| earlier.get(&text_of(it)).is_some_and(|was| *was != at));
        // Repeated values, such as sizes, turn up elsewhere by chance.
        (moves && earlier.len() == stored.len()).then_some((column, stored, planned))
    });
    let Some((column, stored, planned)) = shifted.into_iter().next() else { return };
    let attribute: Rc<str> = column.path.to_string().trim_start_matches('.').into();
    // Beside the names that the user wrote, a stored value would pass for one.
    let has_names =
        group.members.iter().any(|it| it.after.as_ref().is_some_and(|it| it.element.is_some()));
    let mut labels = HashMap::default();
    for (after, name) in group.members.iter_mut().filter_map(|it| it.after.as_mut()).zip(&planned) {
        let element = after.label.take();
        after.name(name);
        if !has_names {
            after.stand_in = Label::of(name).map(|label| (attribute.clone(), label));
        }
        after.label = element.or(after.label.take());
        labels.insert(after.identity.clone(), (after.label.clone(), after.stand_in.clone()));
    }
    for (before, name) in group.members.iter_mut().filter_map(|it| it.before.as_mut()).zip(&stored)
    {
        let argument = before.label.take().or(Label::of(name)).filter(|_| !has_names);
        before.name(name);
        let removed = (argument, Label::of(name).map(|label| (attribute.clone(), label)));
        (before.label, before.stand_in) = labels.get(&before.identity).cloned().unwrap_or(removed);
    }
}
