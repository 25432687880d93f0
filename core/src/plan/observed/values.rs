//! A plan in JSON has each value in three parts: what is known, what is not, and what is secret.

use std::collections::HashSet;
use std::rc::Rc;

use foldhash::HashMap;
use serde_json::value::RawValue;

use crate::Message;
use crate::addr::{Path, PathStep};
use crate::value::{Json, Marks, Names, Origin, Type, Value};

/// Makes objects that share the names of their attributes, as those of one resource type can.
#[derive(Default)]
pub(super) struct Assembler {
    /// By the first name and the number of names.
    names: HashMap<(String, usize), Names>,
}

impl Assembler {
    /// `origin` says what the unknown value at a path waits for.
    pub fn value(
        &mut self,
        [known, unknown, sensitive]: [Option<&RawValue>; 3],
        origin: &dyn Fn(&Path) -> Origin,
    ) -> Result<Value, Message> {
        let read = |part: Option<&RawValue>| part.map_or(Ok(Json::Null), Json::from_raw);
        let parts = [read(known)?, read(unknown)?, read(sensitive)?];
        Ok(self.join(parts.each_ref(), &mut Path::default(), origin))
    }

    fn join(
        &mut self,
        [known, unknown, sensitive]: [&Json; 3],
        path: &mut Path,
        origin: &dyn Fn(&Path) -> Origin,
    ) -> Value {
        let mut child = |own: &mut Self, step, parts| {
            path.0.push(step);
            let child = own.join(parts, path, origin);
            path.0.pop();
            child
        };
        let value = match (known, unknown) {
            (_, Json::Bool(true)) => Value::unknown(Type::Dynamic, origin(path)),
            (Json::Array(elements), _) => Value::tuple((0..elements.len()).map(|index| {
                let parts = [known, unknown, sensitive].map(|part| element(part, index));
                child(self, PathStep::Index(index), parts)
            })),
            (Json::Object(members), _) => {
                // An unknown attribute is missing from the known ones.
                let unknowns = unknown.as_object().unwrap_or_default().iter();
                let unknowns = unknowns.filter(|(_, flag)| *flag == Json::Bool(true));
                let members: Vec<_> = members.iter().chain(unknowns).collect();
                let shared = self.shared_names(&members);
                let flags = [unknown, sensitive].map(Flags::of);
                let fields = members.iter().enumerate().map(|(position, (name, json))| {
                    let own = shared.as_ref().and_then(|names| names.get(position).cloned());
                    let name: Rc<str> = own.unwrap_or_else(|| name.as_str().into());
                    let parts = [json, flags[0].get(&name), flags[1].get(&name)];
                    (name.clone(), child(self, PathStep::Attribute(name), parts))
                });
                let fields: Vec<_> = fields.collect();
                self.object(shared, fields)
            }
            _ => Value::from_json_implied(known),
        };
        value.marked(if *sensitive == Json::Bool(true) { Marks::SENSITIVE } else { Marks::NONE })
    }

    fn shared_names(&self, members: &[&(String, Json)]) -> Option<Names> {
        let names = self.names.get(&(members.first()?.0.clone(), members.len()))?;
        names.iter().zip(members).all(|(name, member)| **name == member.0).then(|| names.clone())
    }

    fn object(&mut self, shared: Option<Names>, fields: Vec<(Rc<str>, Value)>) -> Value {
        if let Some(names) = shared {
            return Value::object_with_names(names, fields.into_iter().map(|it| it.1).collect());
        }
        let object = Value::object(fields);
        if let Some(names) = object.as_fields().map(|fields| fields.names())
            && let Some(first) = names.first()
        {
            self.names.insert((first.to_string(), names.len()), names.clone());
        }
        object
    }
}

/// The members of a mask that may flag anything. Most masks are only empty collections.
struct Flags<'a>(HashMap<&'a str, &'a Json>);

impl<'a> Flags<'a> {
    fn of(mask: &'a Json) -> Self {
        let members = mask.as_object().unwrap_or_default().iter();
        let flagging = members.filter(|(_, flags)| match flags {
            Json::Array(elements) => !elements.is_empty(),
            Json::Object(members) => !members.is_empty(),
            flag => *flag == Json::Bool(true),
        });
        Self(flagging.map(|(name, flags)| (&**name, flags)).collect())
    }

    fn get(&self, name: &str) -> &'a Json {
        self.0.get(name).copied().unwrap_or(&Json::Null)
    }
}

fn element(json: &Json, index: usize) -> &Json {
    json.as_array().and_then(|elements| elements.get(index)).unwrap_or(&Json::Null)
}

/// Marks the copies of an object's secrets too. `terraform_data` has one in `output`, and every AWS
/// resource has its tags again in `tags_all`.
pub(super) fn hide_copies(sides: [Value; 2]) -> [Value; 2] {
    let mut secrets = HashSet::new();
    for side in sides.iter().filter(|side| side.deep_marks().secret()) {
        for (path, _) in side.marked_paths() {
            side.at(&path).unwrap_or(side).walk(&mut |_, part| {
                secrets.extend(part.as_string().filter(|text| !text.is_empty()).cloned());
                true
            });
        }
    }
    if secrets.is_empty() {
        return sides;
    }
    sides.map(|side| {
        side.transform(&mut |_, part| {
            let is_copy = part.as_string().is_some_and(|text| secrets.contains(text));
            (is_copy || part.marks().secret()).then(|| part.clone().marked(Marks::SENSITIVE))
        })
    })
}

/// A path ends at a set, whose members the plan names by their values.
pub(super) fn paths(listed: Option<&RawValue>) -> Result<Vec<Path>, Message> {
    let listed = listed.map_or(Ok(Json::Null), Json::from_raw)?;
    let step = |step: &Json| match step {
        Json::String(name) => Some(PathStep::Attribute(name.as_str().into())),
        Json::Number(index) => index.to_usize().map(PathStep::Index),
        _ => None,
    };
    let paths = listed.as_array().unwrap_or_default().iter().filter_map(Json::as_array);
    Ok(paths.map(|steps| Path(steps.iter().map_while(step).collect())).collect())
}

/// The attributes that differ between two objects. Providers turn null into `{}` and back unasked.
pub fn differing_attributes(before: &Value, after: &Value) -> Vec<Rc<str>> {
    let fields = [before, after].into_iter().filter_map(Value::as_fields);
    let mut names: Vec<_> = fields.flat_map(|it| it.names().iter().cloned()).collect();
    crate::sort::ascending(&mut names);
    names.dedup();
    names.retain(|name| {
        let [old, new] = [before, after].map(|side| side.get(name).cloned().unwrap_or(Value::NULL));
        !(old.same_data(&new) || (is_blank(&old) && is_blank(&new)))
    });
    names
}

/// Whether a stored value agrees with all that is set and known in a planned one.
pub fn fulfils(stored: &Value, planned: &Value) -> bool {
    match (planned.as_fields(), planned.as_items()) {
        _ if !planned.is_known() || is_blank(planned) => true,
        (Some(fields), _) => fields
            .iter()
            .all(|(name, part)| fulfils(stored.get(name).unwrap_or(&Value::NULL), part)),
        (_, Some(items)) => {
            stored.children().len() == items.len()
                && stored.children().iter().zip(items).all(|(old, new)| fulfils(old, new))
        }
        _ => stored.same_data(planned),
    }
}

fn is_blank(value: &Value) -> bool {
    let is_collection = value.as_items().is_some() || value.as_fields().is_some();
    value.is_null() || value.as_str() == Some("") || (is_collection && value.children().is_empty())
}
