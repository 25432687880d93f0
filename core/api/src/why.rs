//! Why keys and values are unknown.

use planground_answers::{Fix, Link, Obstacle, Trace, UnknownKey, UnknownKeys};
use planground_core::addr::PathStep;
use planground_core::analysis::Analyzer;
use planground_core::analysis::unknown;
use planground_core::message;

use crate::Snapshot;

impl Snapshot {
    /// Why a line of a row's attributes, or with an empty address of the outputs, is unknown.
    /// `names` are those of the lines that enclose it, and its own.
    pub fn why(&self, address: &str, names: &[String]) -> Option<Trace> {
        let path: Vec<_> = names.iter().map_while(|name| step(name)).collect();
        let trace = match address {
            "" => self.analyzer().why_output_unknown(&path),
            _ => self.analyzer().why_attribute_unknown(&self.address(address)?, &path),
        };
        Some(self.trace(trace?))
    }

    pub(crate) fn trace(&self, trace: unknown::Trace) -> Trace {
        let link = |unknown::Link { text, span, loses_keys }| Link {
            text,
            span: span.and_then(|span| self.span(span)),
            range: span.map(|span| self.range(span)),
            loses_keys,
        };
        Trace {
            links: trace.links.into_iter().map(link).collect(),
            notes: trace.notes,
            waits_for: trace.waits_for.map(|cause| cause.address()),
        }
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    pub(crate) fn unknown_keys(
        &self,
        analyzer: &Analyzer,
        keys: unknown::UnknownKeys,
        tries_fix: bool,
    ) -> UnknownKeys {
        let key = |key: &unknown::UnknownKey| UnknownKey {
            waits_for: key.waits_for.address(),
            source: analyzer.source_span(&key.waits_for).and_then(|span| self.span(span)),
            candidate: key.candidate.clone(),
        };
        UnknownKeys {
            fix: tries_fix.then(|| self.known_keys_fix(analyzer, &keys)).flatten(),
            unknown: keys.unknown.iter().map(key).collect(),
            known: keys.known,
            spans: keys.spans.iter().filter_map(|span| self.span(*span)).collect(),
            ranges: keys.spans.iter().map(|span| self.range(*span)).collect(),
            block: keys.block.to_string(),
            obstacle: match keys.obstacle {
                unknown::Obstacle::KnownAfterApply => Obstacle::KnownAfterApply,
                unknown::Obstacle::NotSimulated => Obstacle::NotSimulated,
                unknown::Obstacle::Secret => Obstacle::Sensitive,
            },
            trace: self.trace(keys.trace),
        }
    }

    fn known_keys_fix(&self, analyzer: &Analyzer, keys: &unknown::UnknownKeys) -> Option<Fix> {
        let rekeying = analyzer.rekey(keys, &self.outcome)?;
        let hunks = rekeying.edits.iter().map(|edit| self.hunk(edit)).collect::<Option<_>>()?;
        Some(Fix { label: message!("fix-known-keys"), hunks })
    }
}

/// Reads the name of a diff's line: `tags`, `"Name"` or `[0]`. A set's member has none.
fn step(name: &str) -> Option<PathStep> {
    match name.strip_prefix('[') {
        Some(index) => index.strip_suffix(']')?.parse().ok().map(PathStep::Index),
        None => (!name.is_empty()).then(|| PathStep::Attribute(name.trim_matches('"').into())),
    }
}
