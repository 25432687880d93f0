//! An explanation for a program to read. `docs/explanations.md` describes the format.

use planground_core::analysis::Label;
use planground_core::analysis::hints::{Hint, Remedy};
use planground_core::analysis::instance_table::{RowId, Side};
use planground_core::analysis::unknown::{Obstacle, Rekeying, Trace, UnknownKeys};
use planground_core::plan::Action;
use planground_core::source::Span;
use planground_core::value::Json;
use planground_core::{Message, render};
use planground_messages::Catalog;

use super::{Explanation, action_name};

const FORMAT_VERSION: &str = "1.0";

pub fn document(explanation: &Explanation, catalog: &Catalog) -> Json {
    let Explanation { outcome, story, intent, changes, unknown_keys, unknown_values, .. } =
        explanation;
    let writer = Writer { explanation, catalog };
    let value = |(address, trace): &(String, Trace)| {
        Json::object([("address", text(address))].into_iter().chain(writer.trace(trace)))
    };
    Json::object([
        ("format_version", text(FORMAT_VERSION)),
        (
            "summary",
            story.as_ref().map_or(Json::Null, |story| Json::object(writer.explained(story))),
        ),
        ("removed", array(&intent.removed, label)),
        ("inserted", array(&intent.inserted, label)),
        ("changes", array(changes, |(row_id, action)| writer.change(*row_id, *action))),
        (
            "unknown_keys",
            array(unknown_keys, |(keys, fix)| writer.unknown_keys(keys, fix.as_ref())),
        ),
        ("unknown_values", array(unknown_values, value)),
        ("hints", array(&explanation.hints, |hint| writer.hint(hint))),
        ("errored", Json::Bool(outcome.has_errors())),
        (
            "diagnostics",
            render::json::diagnostics(&outcome.diagnostics, outcome.sources(), catalog),
        ),
    ])
}

fn text(text: impl ToString) -> Json {
    Json::String(text.to_string())
}

fn array<T>(items: &[T], write: impl Fn(&T) -> Json) -> Json {
    Json::Array(items.iter().map(write).collect())
}

fn label(label: &Label) -> Json {
    match label {
        Label::Text { text: name, .. } => text(name),
        _ => text(label),
    }
}

struct Writer<'a> {
    explanation: &'a Explanation<'a>,
    catalog: &'a Catalog,
}

impl Writer<'_> {
    fn explained(&self, message: &Message) -> [(&'static str, Json); 2] {
        [("code", text(&message.code)), ("detail", text(self.catalog.format(message)))]
    }

    fn range(&self, span: Span) -> Json {
        render::json::range(&self.explanation.outcome.sources().get(span.file), span)
    }

    fn hint(&self, hint: &Hint) -> Json {
        let more = [
            ("address", hint.block.as_ref().map_or(Json::Null, text)),
            ("range", self.range(hint.span)),
            ("has_fix", Json::Bool(hint.remedy != Remedy::None)),
        ];
        Json::object(self.explained(&hint.text).into_iter().chain(more))
    }

    fn change(&self, row_id: RowId, action: Action) -> Json {
        let table = &self.explanation.table;
        let member = &table[row_id];
        let element = |side: &Option<Side>| {
            side.as_ref().and_then(|it| it.label.as_ref()).map_or(Json::Null, label)
        };
        let reason =
            table.why_collateral(row_id).map(|reason| Json::object(self.explained(&reason)));
        Json::object([
            ("address", text(table.address(row_id))),
            ("action", text(action_name(action))),
            ("impact", text(if member.is_collateral { "collateral" } else { "intended" })),
            ("reason", reason.unwrap_or(Json::Null)),
            ("element_before", element(&member.before)),
            ("element_after", element(&member.after)),
            ("element_went_to", member.went_to.map_or(Json::Null, |it| text(table.address(it)))),
        ])
    }

    fn unknown_keys(&self, keys: &UnknownKeys, fix: Option<&Rekeying>) -> Json {
        let obstacle = match keys.obstacle {
            Obstacle::KnownAfterApply => "known_after_apply",
            Obstacle::NotSimulated => "not_simulated",
            Obstacle::Secret => "sensitive",
        };
        let unknown = array(&keys.unknown, |key| {
            let candidate = key.candidate.as_ref().map_or(Json::Null, text);
            Json::object([("waits_for", text(key.waits_for.address())), ("candidate", candidate)])
        });
        let edits = |fix: &Rekeying| {
            array(&fix.edits, |edit| {
                Json::object([("range", self.range(edit.span)), ("text", text(&edit.text))])
            })
        };
        let members = [
            ("address", text(&keys.block)),
            ("obstacle", text(obstacle)),
            ("known", array(&keys.known, |key| text(key))),
            ("unknown", unknown),
            ("ranges", array(&keys.spans, |span| self.range(*span))),
            ("fix", fix.map_or(Json::Null, edits)),
        ];
        Json::object(members.into_iter().chain(self.trace(&keys.trace)))
    }

    fn trace(&self, trace: &Trace) -> [(&'static str, Json); 3] {
        let chain = array(&trace.links, |link| {
            let range = link.span.map_or(Json::Null, |span| self.range(span));
            let more = [("loses_keys", Json::Bool(link.loses_keys)), ("range", range)];
            Json::object(self.explained(&link.text).into_iter().chain(more))
        });
        [
            (
                "waits_for",
                trace.waits_for.as_ref().map_or(Json::Null, |cause| text(cause.address())),
            ),
            ("chain", chain),
            ("notes", array(&trace.notes, |note| Json::object(self.explained(note)))),
        ]
    }
}
