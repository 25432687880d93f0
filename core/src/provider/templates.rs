//! Tables of how a cloud names things. A line is a type, then `ATTRIBUTE=TEMPLATE` for each
//! attribute in the order of working out.

use super::object::{Attributes, Object, awaits_apply};
use crate::value::{Marks, Type, Value};

/// What follows the type on its line.
pub fn line(table: &'static str, kind: &str) -> Option<&'static str> {
    table.lines().find_map(|line| line.strip_prefix(kind)?.strip_prefix(' '))
}

pub fn entries(line: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    line.split(' ').filter_map(|entry| entry.split_once('='))
}

/// Asks `fill` for each `{hole}`, given the text so far. `None` if it has no answer for one.
pub fn expand(
    template: &str,
    fill: &mut dyn FnMut(&str, &str) -> Option<String>,
) -> Option<String> {
    let mut pieces = template.split('{');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let (hole, literal) = piece.split_once('}')?;
        text += &fill(hole, &text)?;
        text += literal;
    }
    Some(text)
}

/// The strings that a line gives for the attributes of `object` that are yet to be found.
/// `fill` gets a hole, and the object with all that has been worked out.
pub fn identifiers(
    line: &'static str,
    object: &Value,
    fill: &mut dyn FnMut(&str, &Value) -> Option<String>,
) -> Attributes {
    let (mut object, mut found) = (object.clone(), Attributes::new());
    for (name, template) in entries(line) {
        let is_wanted = |it: &Value| (it.is_null() || awaits_apply(it)) && *it.ty() == Type::String;
        if object.get(name).is_some_and(is_wanted)
            && let Some(text) = expand(template, &mut |hole, _| fill(hole, &object))
        {
            let value = Value::string(text).marked(Marks::INVENTED);
            object = object.with([(name, value.clone())]);
            found.push((name, value));
        }
    }
    found
}

/// What REST paths call things of this kind: `backend_service` is `backendServices`.
pub fn collection(kind: &str) -> String {
    let mut words = kind.split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    match name.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e'])) {
        Some(stem) => format!("{stem}ies"),
        None if name.ends_with("ss") => name + "es",
        None if name.ends_with('s') => name,
        None => name + "s",
    }
}
