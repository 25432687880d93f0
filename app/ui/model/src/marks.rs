//! What the editor draws over one file. `app/editor/types.ts` is the other side of these types.

use planground_messages::{Catalog, message};
use planground_protocol::{Block, Diagnostic, Report, Severity, Span};
use serde::Serialize;

use crate::{picture, to_json, words};

#[derive(Debug, Serialize)]
pub struct Marks {
    problems: Vec<Problem>,
    unknowns: Vec<Range>,
    /// Each with its element's name. The editor words only those that it draws.
    removals: Vec<Label>,
    lenses: Vec<Label>,
}

#[derive(Debug, Serialize)]
pub struct Range {
    from: u32,
    to: u32,
}

impl From<&Span> for Range {
    fn from(span: &Span) -> Self {
        Self { from: span.from, to: span.to }
    }
}

#[derive(Debug, Serialize)]
struct Problem {
    range: Range,
    severity: &'static str,
    title: String,
    detail: String,
    fix: Option<Fix>,
}

#[derive(Debug, Serialize)]
struct Fix {
    label: String,
    range: Range,
    text: String,
}

#[derive(Debug, Serialize)]
struct Label {
    at: u32,
    text: String,
    /// The position in the report of the element or block that it stands for.
    index: usize,
}

impl Marks {
    pub fn new(report: &Report, file: &str, catalog: &Catalog) -> Self {
        let here = |span: &&Span| span.file == file;
        let problems = report.diagnostics.iter().filter_map(|diagnostic| {
            Some(problem(diagnostic, diagnostic.span.as_ref().filter(here)?, catalog))
        });
        let unknown_keys = report.blocks.iter().filter_map(|block| block.unknown_keys.as_ref());
        let unknowns = unknown_keys.flat_map(|keys| &keys.spans).filter(here).map(Range::from);
        let elements = report.removables.iter().enumerate();
        let removals =
            elements.filter(|(_, element)| here(&&element.span)).map(|(index, element)| Label {
                at: element.span.to,
                text: element.name.clone(),
                index,
            });
        let lenses = report.blocks.iter().enumerate().filter_map(|(index, block)| {
            let at = block.span.as_ref().filter(here)?.from;
            Some(Label { at, text: lens(block, catalog)?, index })
        });
        Self {
            problems: problems.collect(),
            unknowns: unknowns.collect(),
            removals: removals.collect(),
            lenses: lenses.collect(),
        }
    }

    pub fn json(&self) -> String {
        to_json(self)
    }
}

fn problem(diagnostic: &Diagnostic, span: &Span, catalog: &Catalog) -> Problem {
    let fix = diagnostic.suggestion.as_ref().filter(|edit| edit.span.file == span.file);
    Problem {
        range: span.into(),
        severity: severity_name(diagnostic.severity),
        title: diagnostic.title.clone(),
        detail: catalog.format(&diagnostic.detail),
        fix: fix.map(|edit| Fix {
            label: catalog.format(&words::suggestion(edit)),
            range: (&edit.span).into(),
            text: edit.text.clone(),
        }),
    }
}

/// The name that the editor and the styles know a severity by.
pub fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Hint => "hint",
    }
}

/// The note at the end of a block's first line.
fn lens(block: &Block, catalog: &Catalog) -> Option<String> {
    if block.failed || picture::is_lone(block) {
        return None;
    }
    let count = block.rows.iter().filter(|row| row.after.is_some()).count();
    Some(catalog.format(&message!("ui-instances", count = count)))
}
