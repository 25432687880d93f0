//! The engine's answers to the editor's questions, worded. See `app/editor/types.ts`.

use planground_messages::{Catalog, message};
use planground_protocol::{self as protocol, CompletionKind, Reply};
use serde::Serialize;

use crate::marks::Range;
use crate::{to_json, words};

#[derive(Serialize)]
struct Hover {
    range: Range,
    values: Vec<HoverValue>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct HoverValue {
    instance: String,
    class: &'static str,
    text: String,
    ty: String,
}

#[derive(Serialize)]
struct Completions {
    from: u32,
    items: Vec<Completion>,
}

#[derive(Serialize)]
struct Completion {
    label: String,
    kind: &'static str,
    detail: String,
    note: Option<String>,
}

pub fn json(reply: Option<Reply>, catalog: &Catalog) -> String {
    match reply {
        Some(Reply::Hover(Some(found))) => to_json(&hover(found, catalog)),
        Some(Reply::Complete(protocol::Completions { from, items })) => {
            let items = items.into_iter().map(|item| completion(item, catalog)).collect();
            to_json(&Completions { from, items })
        }
        Some(Reply::Signature(Some(signature))) => to_json(&signature),
        _ => "null".into(),
    }
}

fn hover(found: protocol::Hover, catalog: &Catalog) -> Hover {
    let values = found.values.into_iter().map(|(instance, evaluated)| {
        let (class, text) = words::shown(&evaluated.value, catalog);
        HoverValue { instance, class, text, ty: evaluated.ty }
    });
    let more = (found.more > 0).then(|| message!("ui-more-instances", count = found.more));
    let notes = more.iter().chain(&found.notes).map(|note| catalog.format(note));
    Hover { range: (&found.span).into(), values: values.collect(), notes: notes.collect() }
}

fn completion(item: protocol::Completion, catalog: &Catalog) -> Completion {
    let kind = if item.kind == CompletionKind::Function { "function" } else { "variable" };
    let note = item.note.map(|note| catalog.format(&note));
    Completion { label: item.label, kind, detail: item.detail, note }
}
