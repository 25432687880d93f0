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

    /// Only the first `fixes` of them get a fix.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub(crate) fn unknown_keys(
        &self,
        analyzer: &Analyzer,
        all: Vec<unknown::UnknownKeys>,
        fixes: usize,
    ) -> Vec<UnknownKeys> {
        let mut rekeyings =
            analyzer.rekey_each(&all[..fixes.min(all.len())], &self.outcome).into_iter();
        let fix = |rekeying: unknown::Rekeying| {
            let hunks = rekeying.edits.iter().map(|edit| self.hunk(edit)).collect::<Option<_>>()?;
            Some(Fix { label: message!("fix-known-keys"), hunks })
        };
        let answer = |keys| self.of_block(analyzer, keys, rekeyings.next().flatten().and_then(fix));
        all.into_iter().map(answer).collect()
    }

    fn of_block(
        &self,
        analyzer: &Analyzer,
        keys: unknown::UnknownKeys,
        fix: Option<Fix>,
    ) -> UnknownKeys {
        let key = |key: &unknown::UnknownKey| UnknownKey {
            waits_for: key.waits_for.address(),
            source: analyzer.source_span(&key.waits_for).and_then(|span| self.span(span)),
            candidate: key.candidate.clone(),
        };
        UnknownKeys {
            fix,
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
}

/// Reads the name of a diff's line: `tags`, `"Name"` or `[0]`. A set's member has none.
fn step(name: &str) -> Option<PathStep> {
    match name.strip_prefix('[') {
        Some(index) => index.strip_suffix(']')?.parse().ok().map(PathStep::Index),
        None => (!name.is_empty()).then(|| PathStep::Attribute(name.trim_matches('"').into())),
    }
}
