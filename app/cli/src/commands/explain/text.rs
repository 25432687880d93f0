//! An explanation for a person to read.

use planground_core::analysis::instance_table::{RowId, Side};
use planground_core::analysis::unknown::{Obstacle, Rekeying, Trace, UnknownKeys};
use planground_core::plan::Action;
use planground_core::render::{Document, Style};
use planground_core::source::{Sources, Span};
use planground_core::{Message, message};

use super::{Explanation, action_name};

pub fn document(explanation: &Explanation) -> Document {
    let Explanation { outcome, table, story, changes, unknown_keys, unknown_values, .. } =
        explanation;
    let mut page = Page { document: Document::default(), sources: outcome.sources() };
    story.iter().for_each(|story| page.heading(story.clone()));
    let (collateral, intended): (Vec<_>, Vec<_>) =
        changes.iter().partition(|(row_id, _)| table[*row_id].is_collateral);
    for (heading, changes) in [
        (message!("cli-explain-intended"), intended),
        (message!("cli-explain-collateral"), collateral),
    ] {
        if !changes.is_empty() {
            page.heading(heading);
            changes
                .into_iter()
                .for_each(|(row_id, action)| page.change(explanation, row_id, action));
        }
    }
    unknown_keys.iter().for_each(|(keys, fix)| page.unknown_keys(keys, fix.as_ref()));
    for (address, trace) in unknown_values {
        page.heading(message!("cli-explain-unknown-value", address = address));
        page.trace(trace);
    }
    if changes.is_empty()
        && unknown_keys.is_empty()
        && unknown_values.is_empty()
        && explanation.hints.is_empty()
    {
        page.heading(message!("cli-explain-nothing"));
    }
    for hint in &explanation.hints {
        page.heading(message!("cli-explain-hint", place = page.place(hint.span)));
        page.line(2, Style::Plain, hint.text.clone());
    }
    page.document
}

struct Page<'a> {
    document: Document,
    sources: &'a Sources,
}

impl Page<'_> {
    fn heading(&mut self, text: Message) {
        self.document.paragraph(Style::Strong, text);
    }

    fn line(&mut self, indent: usize, style: Style, text: Message) {
        self.document.spaces(indent);
        self.document.prose(style, text);
        self.document.plain("\n");
    }

    fn place(&self, span: Span) -> String {
        let source = self.sources.get(span.file);
        format!("{}:{}", source.path, source.line_of(span.start).0)
    }

    fn change(&mut self, Explanation { table, .. }: &Explanation, row_id: RowId, action: Action) {
        let style = match action {
            _ if action.destroys() => Style::Destroy,
            Action::Create => Style::Create,
            _ => Style::Update,
        };
        self.document.format(style, format_args!("  {:<8}", action_name(action)));
        self.document.format(Style::Plain, format_args!("{}", table.address(row_id)));
        let label = |side: &Option<Side>| Some(side.as_ref()?.label.as_ref()?.to_string());
        let mut labels: Vec<_> =
            [&table[row_id].before, &table[row_id].after].into_iter().filter_map(label).collect();
        labels.dedup();
        let gap = if labels.is_empty() { "" } else { "  " };
        self.document.format(Style::Muted, format_args!("{gap}{}\n", labels.join(" -> ")));
    }

    fn unknown_keys(&mut self, keys: &UnknownKeys, fix: Option<&Rekeying>) {
        let address = keys.block.to_string();
        self.heading(match keys.obstacle {
            Obstacle::KnownAfterApply => message!("cli-explain-keys-unknown", address = address),
            Obstacle::NotSimulated => message!("cli-explain-keys-not-simulated", address = address),
            Obstacle::Secret => message!("cli-explain-keys-secret", address = address),
        });
        if !keys.known.is_empty() {
            self.line(2, Style::Plain, message!("cli-explain-known", keys = keys.known.join(", ")));
        }
        for key in &keys.unknown {
            let source = key.waits_for.address();
            self.line(
                2,
                Style::Plain,
                match &key.candidate {
                    Some(name) => message!("cli-explain-candidate", key = name, source = source),
                    None => message!("cli-explain-waits", source = source),
                },
            );
        }
        self.document.plain("\n");
        self.trace(&keys.trace);
        let Some(fix) = fix else { return };
        self.document.plain("\n");
        self.line(2, Style::Strong, message!("cli-explain-fix"));
        for edit in &fix.edits {
            let place = self.place(edit.span);
            self.document.format(Style::Muted, format_args!("    {place}\n"));
            let sides = [
                (Style::Destroy, '-', &self.sources.snippet(edit.span)),
                (Style::Create, '+', &edit.text),
            ];
            for (style, sign, text) in sides {
                text.trim().lines().for_each(|line| {
                    self.document.format(style, format_args!("    {sign} {line}\n"))
                });
            }
        }
    }

    fn trace(&mut self, trace: &Trace) {
        for (number, link) in (1..).zip(&trace.links) {
            let (style, sign) =
                if link.loses_keys { (Style::Warning, '!') } else { (Style::Plain, ' ') };
            self.document.format(style, format_args!("{sign} {number}. "));
            self.document.prose(style, link.text.clone());
            let place =
                link.span.map(|span| format!(" ({})", self.place(span))).unwrap_or_default();
            self.document.format(Style::Muted, format_args!("{place}\n"));
        }
        for note in &trace.notes {
            self.document.plain("\n");
            self.line(2, Style::Plain, note.clone());
        }
    }
}
