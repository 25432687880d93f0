//! An explanation for a person to read.

use planground_api::answers::{
    Basis, CaveatKind, Explanation, Hunk, Obstacle, Range, Trace, UnknownKeys, UnknownValue,
};
use planground_api::{Document, Message, Style, message};

pub fn document(explanation: &Explanation, has_errors: bool) -> Document {
    let Explanation { summary, changes, unknown_keys, unknown_values, .. } = explanation;
    let mut page = Page { document: Document::default() };
    // The summary is of the whole plan, and an address has to lead with its own cause.
    summary
        .iter()
        .filter(|_| explanation.address.is_none())
        .for_each(|summary| page.heading(summary.clone()));
    if has_errors {
        page.document.paragraph(Style::Warning, message!("cli-explain-errors"));
    }
    page.caveats(explanation);
    super::causes::write(&mut page.document, explanation);
    page.assumptions(explanation);
    unknown_keys.iter().for_each(|keys| page.unknown_keys(keys));
    page.unknown_values(explanation);
    if changes.is_empty()
        && !has_errors
        && explanation.caveats.is_empty()
        && unknown_keys.is_empty()
        && unknown_values.is_empty()
        && explanation.hints.is_empty()
    {
        page.heading(message!("cli-explain-nothing"));
    }
    for hint in &explanation.hints {
        super::hint::write(&mut page.document, hint);
    }
    if let Some(plan) = &explanation.real_plan {
        super::real_plan::add(&mut page.document, plan);
    }
    page.document
}

pub fn place(range: &Range) -> String {
    format!("{}:{}", range.filename, range.start.line)
}

struct Page {
    document: Document,
}

impl Page {
    fn heading(&mut self, text: Message) {
        self.document.paragraph(Style::Strong, text);
    }

    fn line(&mut self, indent: usize, style: Style, text: Message) {
        self.document.spaces(indent);
        self.document.prose(style, text);
        self.document.plain("\n");
    }

    fn caveats(&mut self, explanation: &Explanation) {
        if explanation.caveats.is_empty() {
            return;
        }
        match explanation.changes.is_empty() {
            true => self.document.paragraph(Style::Warning, message!("caveats-in-place-of-totals")),
            false => self.document.plain("\n"),
        }
        self.document.caveats(&explanation.caveats);
    }

    /// Each reason once, with the first few objects that it concerns.
    fn assumptions(&mut self, explanation: &Explanation) {
        let unjudged = explanation.unjudged.iter();
        let unjudged =
            unjudged.map(|it| (message!("printed-unjudged", why = it.why.clone()), &it.address));
        let assumed = explanation.changes.iter().filter_map(|it| match &it.basis {
            Basis::Assumed(assumption) => Some((assumption.clone(), &it.address)),
            _ => None,
        });
        let unchanged =
            explanation.caveats.iter().filter(|it| it.kind == CaveatKind::AssumedUnchanged);
        let unchanged =
            unchanged.flat_map(|it| it.addresses.iter().map(|address| (it.text(), address)));
        self.document.notes(unjudged.chain(assumed).chain(unchanged));
    }

    /// The attributes that an object computes by itself share one line.
    fn unknown_values(&mut self, explanation: &Explanation) {
        let prefix = explanation.address.as_ref().map(|it| format!("{it}."));
        let mut computed = Vec::new();
        for UnknownValue { address, trace } in &explanation.unknown_values {
            let is_own = trace.links.len() == 1
                && trace.waits_for.as_ref().is_some_and(|it| it.starts_with(address));
            match prefix.as_ref().and_then(|it| address.strip_prefix(it)).filter(|_| is_own) {
                Some(name) => computed.push(name),
                None => {
                    self.heading(message!("cli-explain-unknown-value", address = address));
                    self.trace(trace);
                }
            }
        }
        if !computed.is_empty() {
            let text = message!("cli-explain-computed", names = computed.join(", "));
            self.document.paragraph(Style::Muted, text);
        }
    }

    fn unknown_keys(&mut self, keys: &UnknownKeys) {
        let address = &keys.block;
        self.heading(match keys.obstacle {
            Obstacle::KnownAfterApply => message!("cli-explain-keys-unknown", address = address),
            Obstacle::NotSimulated => message!("cli-explain-keys-not-simulated", address = address),
            Obstacle::Sensitive => message!("cli-explain-keys-secret", address = address),
        });
        if !keys.known.is_empty() {
            self.line(2, Style::Plain, message!("cli-explain-known", keys = keys.known.join(", ")));
        }
        for key in &keys.unknown {
            let source = &key.waits_for;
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
        let Some(fix) = &keys.fix else { return };
        self.document.plain("\n");
        self.line(2, Style::Strong, message!("cli-explain-fix"));
        for Hunk { edit, range, replaced } in &fix.hunks {
            let place = place(range);
            self.document.format(Style::Muted, format_args!("    {place}\n"));
            let sides = [(Style::Destroy, '-', replaced), (Style::Create, '+', &edit.text)];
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
                link.range.as_ref().map(|range| format!(" ({})", place(range))).unwrap_or_default();
            self.document.format(Style::Muted, format_args!("{place}\n"));
        }
        for note in &trace.notes {
            self.document.plain("\n");
            self.line(2, Style::Plain, note.clone());
        }
    }
}
