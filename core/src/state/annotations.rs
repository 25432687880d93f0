//! What a simulated apply knows about its values that format 4 has no place for.
//!
//! It is kept in an extra member, which the real tools ignore:
//! `"planground": {"assumed": [["tags", "Zone"]], "not_simulated": [["ids", 0]], "symbols": […]}`.
//! `"invented"` lists made-up identifiers in the same way.

use std::collections::{HashMap, HashSet};

use crate::addr::{Path, PathStep, ResourceInstance};
use crate::value::{Cause, Data, Fingerprint, Json, Kind, Marks, Members, Origin, Symbol, Text};
use crate::value::{Type, Value, Written};

pub const MEMBER: &str = "planground";
const ASSUMED: &str = "assumed";
const INVENTED: &str = "invented";
const NOT_SIMULATED: &str = "not_simulated";
const SYMBOLS: &str = "symbols";
const KINDS: [(Kind, &str); 3] =
    [(Kind::Sequence, "list"), (Kind::Set, "set"), (Kind::Mapping, "map")];

/// Each level of a value that is written out in a note takes several levels of JSON.
const DEEPEST: usize = 24;

type CauseAt<'a> = &'a dyn Fn(&Path) -> Cause;

/// `None` for a value that the real tools could have written.
pub fn describe(value: &Value) -> Option<Json> {
    if value.is_wholly_known() && !value.deep_marks().made_up() {
        return None;
    }
    let (mut assumed, mut unknown, mut symbols) = (Vec::new(), Vec::new(), Vec::new());
    let mut invented = Vec::new();
    value.walk(&mut |path, part| {
        invented.extend(part.marks().invented().then(|| write_path(path)));
        assumed.extend(part.marks().assumed().then(|| write_path(path)));
        unknown.extend((!part.is_known()).then(|| write_path(path)));
        true
    });
    value.walk(&mut |path, part| {
        let note = write_symbol(part).or_else(|| write_set(part));
        let goes_on = note.is_none() && !part.is_wholly_known();
        let placed =
            |note: Vec<_>| Json::object([("path", write_path(path))].into_iter().chain(note));
        symbols.extend(note.map(placed));
        goes_on
    });
    let symbols = (!symbols.is_empty()).then_some((SYMBOLS, Json::Array(symbols)));
    let paths = [(ASSUMED, Json::Array(assumed)), (NOT_SIMULATED, Json::Array(unknown))];
    let invented = (!invented.is_empty()).then_some((INVENTED, Json::Array(invented)));
    Some(Json::object(paths.into_iter().chain(invented).chain(symbols)))
}

fn write_symbol(value: &Value) -> Option<Vec<(&'static str, Json)>> {
    let symbol = value.symbol().filter(|symbol| !symbol.fingerprint.is_blank())?;
    let hex = |fingerprint: &Fingerprint| Json::String(fingerprint.to_string());
    let mut note = vec![("fingerprint", hex(&symbol.fingerprint)), ("type", value.ty().to_json())];
    match symbol.written.as_deref() {
        Some(Written::Text(Text { pieces, gaps })) => note.extend([
            ("pieces", Json::Array(pieces.iter().map(|piece| piece.as_str().into()).collect())),
            ("gaps", Json::Array(gaps.iter().map(hex).collect())),
        ]),
        Some(Written::Members(Members { kind, written, others, order })) => {
            let others = others.iter().flat_map(|(key, value)| [key.clone(), value.clone()]);
            let all = Value::tuple([written.clone()].into_iter().chain(others));
            let (_, kind) = KINDS.iter().find(|(it, _)| it == kind)?;
            // No path in the state says that these members are secret.
            if !all.deep_marks().secret() && all.depth() <= DEEPEST {
                let kind = Json::from(*kind);
                note.extend([
                    ("kind", kind),
                    ("order", hex(order)),
                    ("members", write_value(&all)),
                ]);
            }
        }
        None => {}
    }
    Some(note)
}

/// With null in the place of symbols, a set's members would be reordered or taken for one.
fn write_set(value: &Value) -> Option<Vec<(&'static str, Json)>> {
    let Data::Set(members) = value.data() else { return None };
    (!value.is_wholly_known() && value.depth() <= DEEPEST).then(|| {
        let members = write_value(&Value::tuple(members.iter().cloned()));
        vec![("type", value.ty().to_json()), ("set", members)]
    })
}

fn write_value(value: &Value) -> Json {
    let typed = [("value", value.to_json_as(value.ty())), ("type", value.ty().to_json())];
    Json::object(typed.into_iter().chain(describe(value).map(|notes| (MEMBER, notes))))
}

pub fn restore(value: Value, notes: Option<&Json>, instance: &ResourceInstance) -> Value {
    let cause = |path: &Path| Cause::Attribute { instance: instance.clone(), path: path.clone() };
    restore_with(value, notes, &cause)
}

pub fn restore_output(value: Value, notes: Option<&Json>, name: &str) -> Value {
    restore_with(value, notes, &|_| Cause::Variable(name.into()))
}

fn restore_with(value: Value, notes: Option<&Json>, cause: CauseAt) -> Value {
    let Some(notes) = notes else { return value };
    let listed = |name| notes.get(name).and_then(Json::as_array).unwrap_or_default();
    let unknown: HashSet<String> = listed(NOT_SIMULATED).iter().map(Json::to_string).collect();
    let symbols: HashMap<String, &Json> =
        listed(SYMBOLS).iter().filter_map(|it| Some((it.get("path")?.to_string(), it))).collect();
    let value = value.transform(&mut |path, part| {
        // Spelling out every place would slow down the reading of a large state.
        if !part.is_null() && part.as_items().is_none_or(<[Value]>::is_empty) {
            return part.children().is_empty().then(|| part.clone());
        }
        if unknown.is_empty() {
            return Some(part.clone());
        }
        let place = write_path(path).to_string();
        let noted = symbols.get(&place).and_then(|note| read_note(note, &cause(path)));
        let blank = || Value::unknown(part.ty().clone(), Origin::not_simulated(cause(path)));
        noted.or_else(|| (part.is_null() && unknown.contains(&place)).then(blank))
    });
    let marked = |name, marks| listed(name).iter().map(move |path| (read_path(path), marks));
    let made_up = marked(ASSUMED, Marks::ASSUMED).chain(marked(INVENTED, Marks::INVENTED));
    value.with_marked_paths(&made_up.collect::<Vec<_>>())
}

/// A note that cannot be read leaves a blank, whose object is not judged.
fn read_note(note: &Json, cause: &Cause) -> Option<Value> {
    let ty = Type::from_json(note.get("type")?)?;
    if let Some(members) = note.get("set") {
        return Some(Value::set(
            ty.element()?.clone(),
            read_value(members, cause)?.children().to_vec(),
        ));
    }
    let fingerprint = read_fingerprint(note.get("fingerprint")?)?;
    let written = read_text(note).or_else(|| read_members(note, cause)).map(Into::into);
    let blank = Value::unknown(ty, Origin::not_simulated(cause.clone()));
    Some(blank.with_symbol(Symbol { fingerprint, written }))
}

fn read_fingerprint(hex: &Json) -> Option<Fingerprint> {
    Fingerprint::parse(hex.as_str()?)
}

fn read_text(note: &Json) -> Option<Written> {
    let (pieces, gaps) = (note.get("pieces")?.as_array()?, note.get("gaps")?.as_array()?);
    (pieces.len() == gaps.len() + 1).then_some(())?;
    Some(Written::Text(Text {
        pieces: pieces.iter().map(|it| it.as_str().map(str::to_owned)).collect::<Option<_>>()?,
        gaps: gaps.iter().map(read_fingerprint).collect::<Option<_>>()?,
    }))
}

fn read_members(note: &Json, cause: &Cause) -> Option<Written> {
    let kind = note.get("kind")?.as_str()?;
    let all = read_value(note.get("members")?, cause)?;
    let (written, others) = all.children().split_first()?;
    let (others, _) = others.as_chunks();
    Some(Written::Members(Members {
        kind: KINDS.iter().find(|(_, name)| *name == kind)?.0,
        written: written.clone(),
        others: others.iter().map(|[key, value]| (key.clone(), value.clone())).collect(),
        order: read_fingerprint(note.get("order")?)?,
    }))
}

fn read_value(json: &Json, cause: &Cause) -> Option<Value> {
    let value = Value::from_json(json.get("value")?, &Type::from_json(json.get("type")?)?).ok()?;
    Some(restore_with(value, json.get(MEMBER), &|_| cause.clone()))
}

fn write_path(path: &Path) -> Json {
    let step = |step: &PathStep| match step {
        PathStep::Attribute(name) | PathStep::Key(name) => Json::from(&**name),
        PathStep::Index(index) => Json::Number((*index).into()),
    };
    Json::Array(path.0.iter().map(step).collect())
}

fn read_path(path: &Json) -> Path {
    let step = |step: &Json| match step {
        Json::Number(index) => index.to_usize().map(PathStep::Index),
        name => Some(PathStep::Attribute(name.as_str()?.into())),
    };
    Path(path.as_array().unwrap_or_default().iter().map_while(step).collect())
}
