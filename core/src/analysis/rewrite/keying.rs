//! Chooses the key for a list's elements, and writes the HCL expressions that use it.

use std::collections::HashSet;
use std::rc::Rc;

use super::Declined;
use super::counted::{CountedList, ModuleBlocks};
use crate::addr::quote;
use crate::analysis::label::{naming_attributes, text_of};
use crate::message;
use crate::syntax::{ExpressionKind, is_identifier};
use crate::value::{Data, Value};

/// What gives an element its key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyScheme {
    /// Strings are their own keys.
    Itself,
    /// Numbers and bools, as text.
    AsText,
    Attribute {
        name: Rc<str>,
        is_string: bool,
    },
    /// The rows of a `setproduct`, joined: `["eu", "web"]` gets the key `"eu/web"`.
    Joined,
    /// The collection in `length(…)` is a map, and has keys already.
    MapKeys,
}

const SEPARATOR: &str = "/";

impl KeyScheme {
    /// One scheme for the list's values in every instance of its module.
    pub fn choose(lists: &[Value], wanted: Option<&str>) -> Result<Self, Declined> {
        if lists.iter().any(|list| list.marks().secret()) {
            return Err(message!("rewrite-keys-secret").into());
        }
        if lists.iter().any(|list| list.as_fields().is_some()) {
            return Ok(Self::MapKeys);
        }
        let elements: Vec<Vec<&Value>> =
            lists.iter().map(|it| it.children().iter().collect()).collect();
        let Some(first) = elements.iter().flatten().next() else {
            return Err(message!("rewrite-list-empty").into());
        };
        Ok(match first.data() {
            Data::Object(_) | Data::Map(_) => Self::by_attribute(&elements, first, wanted)?,
            Data::Tuple(_) | Data::List(_) => Self::Joined,
            _ if elements.iter().flatten().all(|element| element.as_str().is_some()) => {
                Self::Itself
            }
            _ => Self::AsText,
        })
    }

    /// Prefers string attributes: a number, such as a size or a port, is more likely to be edited.
    fn by_attribute(
        elements: &[Vec<&Value>],
        first: &Value,
        wanted: Option<&str>,
    ) -> Result<Self, Declined> {
        let is_string = |name: &Rc<str>| first.get(name).and_then(Value::as_str).is_some();
        let mut names: Vec<_> = naming_attributes(elements).cloned().collect();
        match wanted {
            Some(wanted) => names.retain(|name| &**name == wanted),
            None if names.iter().any(is_string) => names.retain(is_string),
            None => {}
        }
        match (&names[..], wanted) {
            ([name], _) => Ok(Self::Attribute { name: name.clone(), is_string: is_string(name) }),
            ([], Some(wanted)) => Err(message!("rewrite-attribute-unfit", name = wanted).into()),
            ([], None) => Err(message!("rewrite-no-attribute").into()),
            _ => Err(Declined::ChooseKey(names)),
        }
    }

    /// The key of each element, by its index.
    pub fn keys(&self, list: &Value) -> Result<Vec<Rc<str>>, Declined> {
        let names: Vec<Value> = match self {
            Self::MapKeys => list.entries().map(|(key, _)| key).collect(),
            Self::Attribute { name, .. } => (list.children().iter())
                .map(|it| it.get(name).cloned().unwrap_or(Value::NULL).marked(it.marks()))
                .collect(),
            _ => list.children().to_vec(),
        };
        let mut seen = HashSet::new();
        let key = |name: &Value| {
            let marks = name.deep_marks() | list.marks();
            let text = match self {
                Self::Joined => (name.children().iter().map(text_of))
                    .collect::<Option<Vec<_>>>()
                    .map(|parts| parts.join(SEPARATOR).into()),
                _ => text_of(name),
            };
            match text {
                _ if marks.secret() => Err(message!("rewrite-keys-secret")),
                _ if marks.assumed() => Err(message!("rewrite-keys-assumed")),
                None => Err(message!("rewrite-keys-unknown")),
                Some(text) if seen.insert(text.clone()) => Ok(text),
                Some(text) => Err(message!("rewrite-keys-collide", key = quote(&text))),
            }
        };
        Ok(names.iter().map(key).collect::<Result<_, _>>()?)
    }

    fn key_of(&self, element: &str) -> String {
        match self {
            Self::Attribute { name, is_string: true } => attribute(element, name),
            Self::Attribute { name, .. } => format!("tostring({})", attribute(element, name)),
            Self::Joined => format!("join({}, {element})", quote(SEPARATOR)),
            Self::AsText => format!("tostring({element})"),
            Self::Itself | Self::MapKeys => element.to_owned(),
        }
    }
}

fn attribute(object: &str, name: &str) -> String {
    if is_identifier(name) {
        format!("{object}.{name}")
    } else {
        format!("{object}[{}]", quote(name))
    }
}

/// The pieces of HCL that a rewrite is made of.
pub struct Snippets {
    /// The value of `for_each`.
    pub for_each: String,
    /// A list of the keys, in the order of the old indexes. It ignores a `cond ? … : 0` switch.
    pub keys: String,
    /// The same list, but empty while such a switch is off.
    pub switched_keys: String,
    /// Lists, each with what replaces `list[count.index]`: `("var.names", "each.value")`.
    pub element_reads: Vec<(String, &'static str)>,
}

impl Snippets {
    pub fn new(
        module: &ModuleBlocks,
        counted_list: &CountedList,
        scheme: &KeyScheme,
        is_set: bool,
    ) -> Self {
        let list = module.text(&counted_list.list);
        let is_term = !matches!(
            counted_list.list.kind,
            ExpressionKind::Conditional { .. }
                | ExpressionKind::Binary { .. }
                | ExpressionKind::Splat { .. }
        );
        let ordered = match (is_set, is_term) {
            (true, _) => format!("tolist({list})"),
            (false, true) => list.clone(),
            (false, false) => format!("({list})"),
        };
        let switch =
            counted_list.switch.as_ref().map(|(condition, on)| (module.text(condition), *on));
        let switched = |on: &str, off: &str| match &switch {
            Some((condition, true)) => format!("{condition} ? {on} : {off}"),
            Some((condition, false)) => format!("{condition} ? {off} : {on}"),
            None => on.to_owned(),
        };
        let key = scheme.key_of("item");
        let for_each = match (scheme, &switch) {
            (KeyScheme::Itself | KeyScheme::MapKeys, None)
                if is_set || *scheme == KeyScheme::MapKeys =>
            {
                list.clone()
            }
            (KeyScheme::Itself, _) => format!("toset({})", switched(&list, "[]")),
            (KeyScheme::MapKeys, _) => switched(&list, "{}"),
            // `cond ? list : []` fails on objects of different shapes, so a filter is better. It cannot
            // stand in for a condition that guards the list itself against being null.
            (_, Some((condition, true))) if !condition.contains(&list) => {
                format!("{{ for item in {list} : {key} => item if {condition} }}")
            }
            (_, Some(_)) => format!("{{ for item in({}) : {key} => item }}", switched(&list, "[]")),
            (_, None) => format!("{{ for item in {list} : {key} => item }}"),
        };
        let keys = match scheme {
            KeyScheme::Itself => ordered.clone(),
            KeyScheme::MapKeys => format!("keys({list})"),
            _ => format!("[for item in {list} : {key}]"),
        };
        let element_reads = match scheme {
            KeyScheme::MapKeys => {
                vec![(keys.clone(), "each.key"), (format!("values({list})"), "each.value")]
            }
            _ => vec![(ordered, "each.value"), (list, "each.value")],
        };
        let switched_keys =
            if switch.is_some() { format!("({})", switched(&keys, "[]")) } else { keys.clone() };
        Self { for_each, keys, switched_keys, element_reads }
    }
}
