//! Short names for the elements of a collection.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::rc::Rc;

use crate::addr::{Path, quote};
use crate::sort;
use crate::value::{Data, Origin, Value};

const LONGEST_LABEL: usize = 60;

/// The attributes that most often tell one object from the next, best first.
pub(super) const USUAL_NAMES: &[&str] =
    &["name", "key", "label", "bucket", "identifier", "input", "filename", "cidr_block", "cidr"];

/// A value shortened for display, or the reason why it cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Text { text: Rc<str>, is_string: bool, assumed: bool },
    KnownAfterApply,
    NotSimulated,
    Secret,
}

impl Label {
    /// `None` for a collection, for null, and for a value that failed to evaluate.
    pub fn of(value: &Value) -> Option<Self> {
        match value.data() {
            _ if value.marks().secret() => Some(Self::Secret),
            Data::Unknown(unknown) => match unknown.origin {
                Origin::AfterApply(_) => Some(Self::KnownAfterApply),
                Origin::NotSimulated(_) => Some(Self::NotSimulated),
                Origin::Failed | Origin::Unset => None,
            },
            _ => Some(Self::Text {
                text: shorten(text_of(value)?),
                is_string: value.as_str().is_some(),
                assumed: value.marks().assumed(),
            }),
        }
    }
}

/// As HCL, or a printed plan, writes it.
impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { text, is_string: true, .. } => f.write_str(&quote(text)),
            Self::Text { text, .. } => f.write_str(text),
            Self::KnownAfterApply => f.write_str("(known after apply)"),
            Self::NotSimulated => f.write_str("(not simulated)"),
            Self::Secret => f.write_str("(sensitive value)"),
        }
    }
}

pub(super) fn shorten(text: Rc<str>) -> Rc<str> {
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text,
    }
}

/// A known string, number or bool as text, whatever its marks.
pub(super) fn text_of(value: &Value) -> Option<Rc<str>> {
    match value.data() {
        Data::String(text) => Some(text.clone()),
        Data::Number(number) => Some(number.to_string().into()),
        Data::Bool(truth) => Some(truth.to_string().into()),
        _ => None,
    }
}

/// The part of a value at `path`. It inherits the marks of the collections that hold it.
pub(super) fn part_at(value: &Value, path: &Path) -> Option<Value> {
    path.0.iter().try_fold(value.clone(), |outer, step| {
        Some(outer.child(step)?.clone().marked(outer.marks()))
    })
}

/// The attributes that could name the objects of a list, best first: known, not secret and unique.
///
/// In `[{ name = "a", size = 1 }, { name = "b", size = 1 }]` that is `name`. Given several lists,
/// such as one before and after an edit, an attribute must be unique within each.
pub fn naming_attributes<'a>(lists: &'a [Vec<&'a Value>]) -> impl Iterator<Item = &'a Rc<str>> {
    let fields = lists.iter().flatten().next().and_then(|first| first.as_fields());
    let mut names: Vec<_> = fields.into_iter().flat_map(|fields| fields.iter()).collect();
    sort::by_key(&mut names, |(name, value)| {
        let rank = USUAL_NAMES.iter().position(|usual| *usual == &***name);
        (rank.unwrap_or(USUAL_NAMES.len()), value.as_str().is_none())
    });
    names.into_iter().map(|(name, _)| name).filter(|name| {
        lists.iter().all(|objects| {
            let mut seen = HashSet::new();
            objects.iter().all(|object| {
                let value = object.get(name).filter(|value| !value.marks().secret());
                value.and_then(text_of).is_some_and(|text| seen.insert(text))
            })
        })
    })
}

/// An element's name: a string or number itself, an object's `attribute`, or else all its known
/// parts joined by commas.
pub(super) fn name_of(element: &Value, attribute: Option<&str>) -> Value {
    if let Some(name) = attribute.and_then(|attribute| element.get(attribute)) {
        return name.clone().marked(element.marks());
    }
    if element.children().is_empty() {
        return element.clone();
    }
    let mut parts = Vec::new();
    element.walk(&mut |_, part| {
        parts.extend(text_of(part));
        true
    });
    match element.origin() {
        Some(origin) if parts.is_empty() => Value::unknown(element.ty().clone(), origin.clone()),
        _ => Value::string(parts.join(", ")),
    }
    .marked(element.deep_marks())
}

/// The names of one collection's elements, in order.
pub fn labels(elements: Vec<&Value>) -> Vec<Option<Label>> {
    let lists = [elements];
    let attribute = naming_attributes(&lists).next().map(|name| &**name);
    lists[0].iter().map(|element| Label::of(&name_of(element, attribute))).collect()
}
