//! Why keys and values are unknown.

use planground_core::addr::PathStep;
use planground_core::analysis::Analyzer;
use planground_core::analysis::unknown::{self, Obstacle};
use planground_core::message;
use planground_protocol::{Fix, Link, Trace, UnknownKey, UnknownKeys};

use crate::session::Session;

impl Session {
    pub fn why(&self, address: &str, names: &[String]) -> Option<Trace> {
        let path: Vec<_> = names.iter().map_while(|name| step(name)).collect();
        let trace = match address {
            "" => self.analyzer().why_output_unknown(&path),
            _ => self.analyzer().why_attribute_unknown(&self.address(address)?, &path),
        };
        Some(self.trace(trace?))
    }

    pub fn trace(&self, trace: unknown::Trace) -> Trace {
        let link = |unknown::Link { text, span, loses_keys }| Link {
            text,
            span: span.and_then(|span| self.span(span)),
            loses_keys,
        };
        Trace { links: trace.links.into_iter().map(link).collect(), notes: trace.notes }
    }

    pub fn unknown_keys(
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
            spans: keys.spans.into_iter().filter_map(|span| self.span(span)).collect(),
            not_simulated: keys.obstacle == Obstacle::NotSimulated,
            sensitive: keys.obstacle == Obstacle::Secret,
            trace: self.trace(keys.trace),
        }
    }

    fn known_keys_fix(&self, analyzer: &Analyzer, keys: &unknown::UnknownKeys) -> Option<Fix> {
        let rekeying = analyzer.rekey(keys, &self.outcome)?;
        Some(Fix { label: message!("fix-known-keys"), edits: self.edits(&rekeying.edits)? })
    }
}

/// Reads the name of a diff's line: `tags`, `"Name"` or `[0]`. A set's member has none.
fn step(name: &str) -> Option<PathStep> {
    match name.strip_prefix('[') {
        Some(index) => index.strip_suffix(']')?.parse().ok().map(PathStep::Index),
        None => (!name.is_empty()).then(|| PathStep::Attribute(name.trim_matches('"').into())),
    }
}
