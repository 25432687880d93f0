//! Diagnostics in the format of `terraform validate -json`.

use planground_answers::{Position, Range, Severity, json};
use planground_messages::Catalog;

use crate::diag::Diagnostic;
use crate::render::diagnostic::Excerpt;
use crate::source::{Source, Sources, Span};

pub fn diagnostics_document(
    diagnostics: &[Diagnostic],
    sources: &Sources,
    catalog: &Catalog,
) -> Vec<json::Diagnostic> {
    diagnostics.iter().map(|found| diagnostic(found, sources, catalog)).collect()
}

fn diagnostic(diagnostic: &Diagnostic, sources: &Sources, catalog: &Catalog) -> json::Diagnostic {
    let place = diagnostic.span.map(|span| (sources.get(span.file), span));
    let json::Said { code, detail } = json::Said::new(&diagnostic.detail, catalog);
    let instances = &diagnostic.instances;
    json::Diagnostic {
        severity: if diagnostic.is_error() { Severity::Error } else { Severity::Warning },
        summary: diagnostic.title.to_string(),
        detail,
        code,
        address: instances.first().map(ToString::to_string),
        addresses: (instances.len() > 1)
            .then(|| instances.iter().map(ToString::to_string).collect()),
        range: place.as_ref().map(|(source, span)| range_of(source, *span)),
        snippet: place.as_ref().and_then(|(source, span)| Excerpt::of(source, *span)).map(snippet),
        suggestion: diagnostic.suggestion.as_ref().map(|suggestion| suggestion.name.clone()),
    }
}

pub fn range_of(source: &Source, span: Span) -> Range {
    let position = |offset: u32| {
        let (line, line_start) = source.line_of(offset);
        let before = source.text.get(line_start..offset as usize).unwrap_or_default();
        let column = before.trim_start_matches('\u{feff}').chars().count() + 1;
        Position { line: line as u32, column: column as u32, byte: offset }
    };
    Range { filename: source.path.clone(), start: position(span.start), end: position(span.end) }
}

fn snippet(Excerpt { line, before, marked, after }: Excerpt) -> json::Snippet {
    json::Snippet {
        context: None,
        code: [before, marked, after].concat(),
        start_line: line,
        highlight_start_offset: before.len(),
        highlight_end_offset: before.len() + marked.len(),
        values: Vec::new(),
    }
}
