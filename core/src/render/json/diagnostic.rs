//! Diagnostics in the format of `terraform validate -json`.

use planground_messages::Catalog;

use super::{explained, number, object, text};
use crate::diag::Diagnostic;
use crate::render::diagnostic::Excerpt;
use crate::source::{Source, Sources, Span};
use crate::value::Json;

pub fn diagnostics(diagnostics: &[Diagnostic], sources: &Sources, catalog: &Catalog) -> Json {
    Json::Array(diagnostics.iter().map(|found| diagnostic(found, sources, catalog)).collect())
}

fn diagnostic(diagnostic: &Diagnostic, sources: &Sources, catalog: &Catalog) -> Json {
    let place = diagnostic.span.map(|span| (sources.get(span.file), span));
    let [code, detail] =
        explained(&diagnostic.detail, catalog).map(|(name, json)| (name, Some(json)));
    let instances = &diagnostic.instances;
    object([
        ("severity", Some(text(if diagnostic.is_error() { "error" } else { "warning" }))),
        ("summary", Some(text(&diagnostic.title))),
        detail,
        code,
        ("address", instances.first().map(text)),
        (
            "addresses",
            (instances.len() > 1).then(|| Json::Array(instances.iter().map(text).collect())),
        ),
        ("range", place.as_ref().map(|(source, span)| range(source, *span))),
        (
            "snippet",
            place.as_ref().and_then(|(source, span)| Excerpt::of(source, *span)).map(snippet),
        ),
        ("suggestion", diagnostic.suggestion.as_ref().map(|suggestion| text(&suggestion.name))),
    ])
}

pub fn range(source: &Source, span: Span) -> Json {
    let position = |offset: u32| {
        let (line, line_start) = source.line_of(offset);
        let before = source.text.get(line_start..offset as usize).unwrap_or_default();
        let column = before.trim_start_matches('\u{feff}').chars().count() + 1;
        Json::object([
            ("line", number(line)),
            ("column", number(column)),
            ("byte", number(offset as usize)),
        ])
    };
    Json::object([
        ("filename", text(&source.path)),
        ("start", position(span.start)),
        ("end", position(span.end)),
    ])
}

fn snippet(Excerpt { line, before, marked, after }: Excerpt) -> Json {
    Json::object([
        ("context", Json::Null),
        ("code", Json::String([before, marked, after].concat())),
        ("start_line", number(line)),
        ("highlight_start_offset", number(before.len())),
        ("highlight_end_offset", number(before.len() + marked.len())),
        ("values", Json::Array(Vec::new())),
    ])
}
