//! Tells the known keys of an unknown collection from the unknown ones.

use std::collections::HashSet;

use super::UnknownKey;
use crate::addr::quote;
use crate::analysis::Analyzer;
use crate::analysis::label::{shorten, text_of};
use crate::analysis::site::{Site, bare};
use crate::limits;
use crate::syntax::{Call, ExpressionKind, For};
use crate::value::Value;

/// Which half of a map gives the instance keys: `keys(m)` or `values(m)`. A list or set always gives
/// its elements.
#[derive(Clone, Copy, PartialEq, Eq)]
enum KeysFrom {
    Names,
    Values,
}

#[derive(Default)]
struct Partition {
    known: Vec<String>,
    unknown: Vec<UnknownKey>,
    /// A stack of the collections whose keys are still to be classed as known or unknown.
    waiting: Vec<(Site, KeysFrom)>,
}

impl Partition {
    fn add(&mut self, key: &Value) {
        match key.origin() {
            Some(_) => self.add_unknown(key, None),
            None => self.known.extend(quoted_key(key)),
        }
    }

    fn add_unknown(&mut self, obstacle: &Value, candidate: Option<String>) {
        let cause = obstacle.origin().and_then(|origin| origin.cause());
        self.unknown.extend(cause.map(|cause| UnknownKey { waits_for: cause.clone(), candidate }));
    }

    fn add_all(&mut self, collection: &Value, keys_from: KeysFrom) {
        match collection.as_fields().filter(|_| keys_from == KeysFrom::Names) {
            Some(fields) => self.known.extend(fields.names().iter().map(|name| quote(name))),
            None => collection.children().iter().for_each(|key| self.add(key)),
        }
    }
}

fn quoted_key(key: &Value) -> Option<String> {
    text_of(key).filter(|_| !key.marks().secret()).map(|text| quote(&shorten(text)))
}

impl Analyzer<'_> {
    pub(super) fn partition_keys(&self, site: &Site) -> (Vec<String>, Vec<UnknownKey>) {
        let mut found =
            Partition { waiting: vec![(site.clone(), KeysFrom::Names)], ..Partition::default() };
        for _ in 0..limits::TRACE_STEPS {
            let Some((site, keys_from)) = found.waiting.pop() else { break };
            let value = self.value(&site);
            if value.is_known() && !value.marks().secret() {
                found.add_all(&value, keys_from);
            } else if value.marks().secret()
                || self.look_inside(&site, keys_from, &mut found).is_none()
            {
                found.add_unknown(&value, None);
            }
        }
        let mut seen = HashSet::new();
        found.known.retain(|key| seen.insert(key.clone()));
        (found.known, found.unknown)
    }

    /// `None` when nothing more can be said than that the whole is unknown.
    fn look_inside(&self, site: &Site, keys_from: KeysFrom, found: &mut Partition) -> Option<()> {
        match &bare(&site.expression).kind {
            ExpressionKind::Reference(_) => found.waiting.push((self.follow(site)?, keys_from)),
            ExpressionKind::Object(items) => {
                for item in items {
                    let part = if keys_from == KeysFrom::Names { &item.key } else { &item.value };
                    found.add(&self.value(&site.part(part)));
                }
            }
            ExpressionKind::Conditional { condition, if_true, if_false } => {
                let is_true = self.value(&site.part(condition)).as_bool()?;
                found
                    .waiting
                    .push((site.part(if is_true { if_true } else { if_false }), keys_from));
            }
            ExpressionKind::For(each) => self.partition_rounds(site, each, keys_from, found)?,
            ExpressionKind::Call(call) => {
                found.waiting.extend(self.sources_of_keys(site, call, keys_from)?)
            }
            _ => return None,
        }
        Some(())
    }

    fn partition_rounds(
        &self,
        site: &Site,
        each: &For,
        keys_from: KeysFrom,
        found: &mut Partition,
    ) -> Option<()> {
        let key = each.key.as_ref().filter(|_| keys_from == KeysFrom::Names).unwrap_or(&each.value);
        let mut iterations = self.iterations(&site.frame, each).peekable();
        iterations.peek()?;
        for iteration in iterations {
            let verdict = self.verdict(&iteration, each);
            if verdict.marks().secret() || verdict.as_bool() == Some(false) {
                continue;
            }
            let key = self.value(&iteration.at(key));
            match verdict.is_known() {
                true => found.add(&key),
                false => found.add_unknown(&verdict, quoted_key(&key)),
            }
        }
        Some(())
    }

    /// The arguments whose keys all end up in a function's result, last first.
    fn sources_of_keys(
        &self,
        site: &Site,
        call: &Call,
        keys_from: KeysFrom,
    ) -> Option<Vec<(Site, KeysFrom)>> {
        let arguments = call.arguments.iter().map(|argument| site.part(argument));
        let (count, keys_from) = match call.name.text.trim_start_matches("core::") {
            _ if call.expands_last => return None,
            "concat" | "merge" | "setunion" => (usize::MAX, keys_from),
            "compact" | "distinct" | "reverse" | "sort" | "tolist" | "tomap" | "toset" => {
                (1, keys_from)
            }
            "keys" => (1, KeysFrom::Names),
            "values" => (1, KeysFrom::Values),
            "zipmap" if keys_from == KeysFrom::Names => (1, keys_from),
            "try" => {
                let mut attempts = arguments;
                return Some(vec![(attempts.find(|it| !self.value(it).has_failed())?, keys_from)]);
            }
            _ => return None,
        };
        Some(arguments.take(count).rev().map(|argument| (argument, keys_from)).collect())
    }
}
