//! What the result of a call remembers when an argument is not simulated.

use std::collections::BTreeMap;

use super::{Context, Function};
use crate::value::{Fingerprint, Kind, Marks, Members, Symbol, Type, Value};

/// Of the functions that take any type, those whose first argument is a list, or else a map.
const OF_LISTS: [&str; 13] = [
    "coalescelist",
    "concat",
    "contains",
    "element",
    "flatten",
    "index",
    "length",
    "one",
    "reverse",
    "setproduct",
    "slice",
    "tolist",
    "toset",
];
const OF_MAPS: [&str; 5] = ["keys", "lookup", "merge", "tomap", "values"];

impl Function {
    /// Gives the symbols that a call has made their fingerprints and written parts.
    pub(crate) fn trace(&self, context: &Context, arguments: &[Value], result: Value) -> Value {
        let result = match (self.name, arguments) {
            ("lookup", [map, key, ..]) => written_element(map, key).unwrap_or(result),
            _ => result,
        };
        let result = result.described(|| {
            let whole = Fingerprint::of(self.name).with(arguments);
            describe(self.name, arguments, whole).unwrap_or_else(|| Symbol::opaque(whole))
        });
        self.note_demands(context, arguments, &result);
        result
    }

    fn note_demands(&self, Context { demands, .. }: &Context, arguments: &[Value], result: &Value) {
        let alike = if self.is_variadic && self.name != "lookup" { arguments.len() } else { 1 };
        for argument in arguments.iter().take(alike) {
            match self.name {
                "tobool" | "tonumber" => demands.converted(argument, &self.returns.ty()),
                "coalesce" | "nonsensitive" | "sensitive" => demands.alias(argument, result),
                name if OF_MAPS.contains(&name) => {
                    demands.converted(argument, &Type::map(Type::Dynamic));
                }
                name if OF_LISTS.contains(&name) => {
                    demands.likely(argument, || Type::list(Type::Dynamic));
                }
                _ => {}
            }
        }
        if let ("lookup", [map, key, ..]) = (self.name, arguments)
            && let (Some(name), Some(origin)) = (key.as_string(), map.origin())
        {
            let element = Value::symbolic(Type::Dynamic, origin, map.fingerprint().member(name));
            demands.member(map, name);
            demands.alias(&element, result);
            if let Some(default) = arguments.get(2).filter(|it| !it.is_null()) {
                demands.likely(&element, || default.ty().clone());
            }
        }
    }
}

fn written_element(map: &Value, key: &Value) -> Option<Value> {
    let found = map.written_members()?.written.get(key.as_str()?)?;
    Some(found.clone().marked(map.marks() | key.marks()))
}

/// `whole` is the fingerprint of the call as it is written.
fn describe(name: &str, arguments: &[Value], whole: Fingerprint) -> Option<Symbol> {
    let first = || Members::of(arguments.first()?);
    let reordered = |members: Members, kind| Members { order: whole, ..members.into_kind(kind) };
    let members = match name {
        "format" => return format(arguments),
        "join" => return join(arguments),
        // An unknown result may lose its marks, and must not keep a secret's written parts then.
        "tostring" => {
            return arguments.first().filter(|it| !it.marks().secret())?.symbol().cloned();
        }
        "length" => {
            let members = arguments.first()?.written_members()?;
            return Some(Symbol::opaque(members.outline().and_text(name)));
        }
        "keys" => return Some(keys(first()?).into_symbol()),
        "values" => {
            let members = first()?;
            let order = members.outline();
            return Some(Members { order, ..members.into_kind(Kind::Sequence) }.into_symbol());
        }
        "concat" => {
            let lists = all_members(arguments)?;
            let order = lists.iter().fold(Fingerprint::of(name), |all, it| all.and(it.outline()));
            chain(lists, Kind::Sequence, order)
        }
        "setunion" => chain(all_members(arguments)?, Kind::Set, whole),
        "flatten" => {
            let mut lists = Vec::new();
            flatten(first()?, &mut lists);
            chain(lists, Kind::Sequence, whole)
        }
        "merge" => merge(arguments, whole)?,
        "toset" => reordered(first()?, Kind::Set),
        "tolist" | "reverse" | "sort" => reordered(first()?, Kind::Sequence),
        "tomap" => first().filter(|members| members.kind == Kind::Mapping)?,
        "compact" | "distinct" => sifted(reordered(first()?, Kind::Sequence), name == "compact"),
        _ => return None,
    };
    Some(Symbol::collection(whole, members))
}

fn all_members(collections: &[Value]) -> Option<Vec<Members>> {
    collections.iter().map(Members::of).collect()
}

fn chain(lists: Vec<Members>, kind: Kind, order: Fingerprint) -> Members {
    let written = Value::tuple(lists.iter().flat_map(|list| list.written.children()).cloned());
    Members { kind, written, others: lists.into_iter().flat_map(|it| it.others).collect(), order }
}

/// Drops repeats, or else what `compact` drops. A symbol may be dropped, so it is no longer sure.
fn sifted(mut members: Members, drops_blanks: bool) -> Members {
    let mut seen = super::members::Members::default();
    let mut kept = Vec::new();
    for value in members.written.children() {
        if value.rests_on_symbols() {
            members.others.push((value.clone(), value.clone()));
        } else if drops_blanks {
            kept.extend((!value.is_null() && value.as_str() != Some("")).then(|| value.clone()));
        } else if !value.is_wholly_known() || seen.insert(value) {
            kept.push(value.clone());
        }
    }
    Members { written: Value::tuple(kept), ..members }
}

fn keys(map: Members) -> Members {
    let names = map.written.as_fields().into_iter().flat_map(|fields| fields.names().iter());
    Members {
        kind: Kind::Sequence,
        written: Value::tuple(names.cloned().map(Value::from)),
        others: map.others.iter().map(|(key, _)| (key.clone(), key.clone())).collect(),
        order: map.outline(),
    }
}

/// A symbol without a type may be one element or a list of them, so it counts among the others.
fn flatten(list: Members, flat: &mut Vec<Members>) {
    let nested = |value: &Value| Members::of(value).filter(|inner| inner.kind != Kind::Mapping);
    let is_open = |value: &Value| value.ty().is_dynamic() && value.written_members().is_none();
    let piece = |written: Option<&Value>, others| Members {
        kind: Kind::Sequence,
        written: Value::tuple(written.cloned()),
        others,
        order: list.order,
    };
    for value in list.written.children() {
        match nested(value) {
            Some(inner) if is_open(value) => flat.push(inner),
            Some(inner) => flatten(inner, flat),
            None => flat.push(piece(Some(value), Vec::new())),
        }
    }
    for (key, value) in &list.others {
        let Some(inner) = nested(value).filter(|_| !is_open(value)) else {
            flat.push(piece(None, vec![(key.clone(), value.clone())]));
            continue;
        };
        let first = flat.len();
        flatten(inner, flat);
        for members in &mut flat[first..] {
            let written = std::mem::replace(&mut members.written, Value::tuple([]));
            members.others.extend(written.children().iter().map(|it| (key.clone(), it.clone())));
        }
    }
}

/// A later look-up may override a written element. That it does not is an assumption.
fn merge(maps: &[Value], order: Fingerprint) -> Option<Members> {
    let (mut written, mut others) = (BTreeMap::new(), Vec::new());
    for map in maps.iter().filter(|map| !map.is_null()) {
        let members = Members::of(map)?;
        if !members.others.is_empty() {
            written.values_mut().for_each(|it: &mut Value| *it = it.clone().marked(Marks::ASSUMED));
        }
        let fields = members.written.as_fields().into_iter().flat_map(|fields| fields.iter());
        written.extend(fields.map(|(name, value)| (name.clone(), value.clone())));
        others.extend(members.others);
    }
    Some(Members { kind: Kind::Mapping, written: Value::object(written), others, order })
}

/// Only where every verb is `%s`.
fn format(arguments: &[Value]) -> Option<Symbol> {
    let (pattern, values) = arguments.split_first()?;
    let pattern = pattern.as_str()?;
    let verbs = [pattern.matches('%').count(), pattern.matches("%s").count()];
    (verbs == [values.len(); 2]).then_some(())?;
    let mut parts = Vec::new();
    for (position, piece) in pattern.split("%s").enumerate() {
        parts.push(piece.into());
        if let Some(value) = values.get(position) {
            parts.push(as_text(value)?);
        }
    }
    Some(Symbol::text(&parts))
}

fn join(arguments: &[Value]) -> Option<Symbol> {
    let [separator, list] = arguments else { return None };
    let mut parts = Vec::new();
    for element in list.as_items()? {
        parts.extend([separator.clone(), as_text(element)?]);
    }
    Some(Symbol::text(parts.get(1..)?))
}

fn as_text(value: &Value) -> Option<Value> {
    value.convert(&Type::String).ok().filter(|text| !text.is_null())
}
