//! Errors and warnings for a terminal, each with the line that it is about.

use super::{Document, Style};
use crate::diag::Diagnostic;
use crate::message;
use crate::source::{Source, Sources, Span};

/// How many of a diagnostic's instances are named.
const LISTED: usize = 3;
/// How many characters of a line are shown on either side of the place.
const MARGIN: usize = 120;

pub fn diagnostics(diagnostics: &[Diagnostic], sources: &Sources) -> Document {
    let mut document = Document::default();
    for diagnostic in diagnostics {
        let (style, label) = match diagnostic.is_error() {
            true => (Style::Danger, "\nError: "),
            false => (Style::Warning, "\nWarning: "),
        };
        document.push(style, label);
        document.push(Style::Strong, &diagnostic.title);
        document.plain("\n");
        if diagnostic.span.is_some() || !diagnostic.instances.is_empty() {
            document.plain("\n");
        }
        document.instances(diagnostic);
        if let Some(span) = diagnostic.span {
            document.place(&sources.get(span.file), span, style);
        }
        document.paragraph(Style::Plain, diagnostic.detail.clone());
        if let Some(suggestion) = &diagnostic.suggestion {
            document.prose(Style::Plain, message!("printed-suggestion", name = &suggestion.name));
            document.plain("\n");
        }
    }
    document
}

/// The line on which a span starts, cut in three.
pub struct Excerpt<'a> {
    pub line: usize,
    pub before: &'a str,
    pub marked: &'a str,
    pub after: &'a str,
}

impl<'a> Excerpt<'a> {
    /// Values may be secrets, so neither tfvars files nor values that are read as code are quoted.
    pub fn of(source: &'a Source, span: Span) -> Option<Self> {
        let is_value = source.path.starts_with('<') && source.path != "<console-input>";
        if is_value || source.path.contains(".tfvars") {
            return None;
        }
        let (line, line_start) = source.line_of(span.start);
        let before =
            source.text.get(line_start..span.start as usize)?.trim_start_matches('\u{feff}');
        let before = &before[before.char_indices().nth_back(MARGIN).map_or(0, |(at, _)| at)..];
        let rest = source.text.get(span.start as usize..)?;
        let rest = &rest[..rest.char_indices().nth(2 * MARGIN).map_or(rest.len(), |(at, _)| at)];
        let rest = rest.lines().next().unwrap_or_default();
        let (marked, after) = rest.split_at_checked(span.range().len()).unwrap_or((rest, ""));
        Some(Self { line, before, marked, after })
    }
}

impl Document {
    fn instances(&mut self, diagnostic: &Diagnostic) {
        let instances = &diagnostic.instances;
        if instances.is_empty() {
            return;
        }
        let named: Vec<String> = instances.iter().take(LISTED).map(ToString::to_string).collect();
        let more = instances.len() - named.len();
        self.plain("  ");
        self.prose(
            Style::Plain,
            message!("printed-instances", addresses = named.join(", "), more = more),
        );
        self.plain("\n");
    }

    fn place(&mut self, source: &Source, span: Span, style: Style) {
        let line = source.line_of(span.start).0;
        self.plain("  ");
        self.prose(Style::Plain, message!("printed-place", file = &source.path, line = line));
        self.plain("\n");
        let Some(Excerpt { before, marked, after, .. }) = Excerpt::of(source, span) else { return };
        let number = format!("{line:>4}: ");
        self.push(Style::Muted, &number);
        self.plain(before);
        self.push(Style::Strong, marked);
        self.format(Style::Plain, format_args!("{after}\n"));
        let gap: String =
            before.chars().map(|seen| if seen == '\t' { seen } else { ' ' }).collect();
        self.spaces(number.len());
        self.plain(&gap);
        self.push(style, &"^".repeat(marked.chars().count().max(1)));
        self.plain("\n");
    }
}
