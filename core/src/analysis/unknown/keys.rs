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

/// What becomes a key when a collection is a map. Of a list or set it is always the elements.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Taken {
    Names,
    Values,
}

#[derive(Default)]
struct Partition {
    known: Vec<String>,
    unknown: Vec<UnknownKey>,
    /// Collections whose keys are yet to be sorted, the next one last.
    waiting: Vec<(Site, Taken)>,
}

impl Partition {
    fn add(&mut self, key: &Value) {
        match key.origin() {
            Some(_) => self.add_unknown(key, None),
            None => self.known.extend(spell(key)),
        }
    }

    fn add_unknown(&mut self, obstacle: &Value, candidate: Option<String>) {
        let cause = obstacle.origin().and_then(|origin| origin.cause());
        self.unknown.extend(cause.map(|cause| UnknownKey { waits_for: cause.clone(), candidate }));
    }

    fn add_all(&mut self, collection: &Value, taken: Taken) {
        match collection.as_fields().filter(|_| taken == Taken::Names) {
            Some(fields) => self.known.extend(fields.names().iter().map(|name| quote(name))),
            None => collection.children().iter().for_each(|key| self.add(key)),
        }
    }
}

fn spell(key: &Value) -> Option<String> {
    text_of(key).filter(|_| !key.marks().secret()).map(|text| quote(&shorten(text)))
}

impl Analyzer<'_> {
    pub(super) fn partition_keys(&self, site: &Site) -> (Vec<String>, Vec<UnknownKey>) {
        let mut found =
            Partition { waiting: vec![(site.clone(), Taken::Names)], ..Partition::default() };
        for _ in 0..limits::TRACE_STEPS {
            let Some((site, taken)) = found.waiting.pop() else { break };
            let value = self.value(&site);
            if value.is_known() && !value.marks().secret() {
                found.add_all(&value, taken);
            } else if value.marks().secret() || self.look_inside(&site, taken, &mut found).is_none()
            {
                found.add_unknown(&value, None);
            }
        }
        let mut seen = HashSet::new();
        found.known.retain(|key| seen.insert(key.clone()));
        (found.known, found.unknown)
    }

    /// `None` when nothing more can be said than that the whole is unknown.
    fn look_inside(&self, site: &Site, taken: Taken, found: &mut Partition) -> Option<()> {
        match &bare(&site.expression).kind {
            ExpressionKind::Reference(_) => found.waiting.push((self.follow(site)?, taken)),
            ExpressionKind::Object(items) => {
                for item in items {
                    let part = if taken == Taken::Names { &item.key } else { &item.value };
                    found.add(&self.value(&site.part(part)));
                }
            }
            ExpressionKind::Conditional { condition, if_true, if_false } => {
                let is_true = self.value(&site.part(condition)).as_bool()?;
                found.waiting.push((site.part(if is_true { if_true } else { if_false }), taken));
            }
            ExpressionKind::For(each) => self.sort_iterations(site, each, taken, found)?,
            ExpressionKind::Call(call) => {
                found.waiting.extend(self.sources_of_keys(site, call, taken)?)
            }
            _ => return None,
        }
        Some(())
    }

    fn sort_iterations(
        &self,
        site: &Site,
        each: &For,
        taken: Taken,
        found: &mut Partition,
    ) -> Option<()> {
        let key = each.key.as_ref().filter(|_| taken == Taken::Names).unwrap_or(&each.value);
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
                false => found.add_unknown(&verdict, spell(&key)),
            }
        }
        Some(())
    }

    /// The arguments whose keys all end up in a function's result, last first.
    fn sources_of_keys(
        &self,
        site: &Site,
        call: &Call,
        taken: Taken,
    ) -> Option<Vec<(Site, Taken)>> {
        let arguments = call.arguments.iter().map(|argument| site.part(argument));
        let (count, taken) = match call.name.text.trim_start_matches("core::") {
            _ if call.expands_last => return None,
            "concat" | "merge" | "setunion" => (usize::MAX, taken),
            "compact" | "distinct" | "reverse" | "sort" | "tolist" | "tomap" | "toset" => {
                (1, taken)
            }
            "keys" => (1, Taken::Names),
            "values" => (1, Taken::Values),
            "zipmap" if taken == Taken::Names => (1, taken),
            "try" => {
                let mut attempts = arguments;
                return Some(vec![(attempts.find(|it| !self.value(it).has_failed())?, taken)]);
            }
            _ => return None,
        };
        Some(arguments.take(count).rev().map(|argument| (argument, taken)).collect())
    }
}
