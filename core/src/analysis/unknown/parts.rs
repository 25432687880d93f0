//! The smallest parts of an expression that make it unknown or secret.

use std::collections::BTreeSet;

use super::Traced;
use crate::analysis::Analyzer;
use crate::analysis::site::Site;
use crate::limits;
use crate::source::Span;
use crate::syntax::ExpressionKind;
use crate::value::Value;

/// The rounds of a `for` mostly point to the same subexpressions, so a few are enough.
const SAMPLED_ROUNDS: usize = 3;

impl Analyzer<'_> {
    pub(super) fn blamed_parts(&self, whole: Site, traced: &Traced) -> Vec<Span> {
        let mut spans = BTreeSet::new();
        let mut waiting = vec![(self.value(&whole), whole)];
        for _ in 0..limits::TRACE_STEPS {
            let Some((value, site)) = waiting.pop() else { break };
            let parts = self.blamed_children(&site, &value, traced);
            if parts.is_empty() {
                spans.insert(site.expression.span);
            }
            waiting.extend(parts);
        }
        spans.into_iter().collect()
    }

    fn blamed_children(&self, site: &Site, value: &Value, traced: &Traced) -> Vec<(Value, Site)> {
        let valued = |site: Site| (self.value(&site), site);
        let holds_traced = |(value, _): &(Value, Site)| traced.is_in(value);
        let mut parts = Vec::new();
        match &site.expression.kind {
            // `aws_subnet.private[*].id` is underlined as a whole.
            ExpressionKind::Attribute { .. } | ExpressionKind::Splat { .. } => {}
            ExpressionKind::Index { key, .. } => parts.push(site.part(key)),
            ExpressionKind::Object(items) if traced.is(value) => {
                parts.extend(items.iter().map(|item| site.part(&item.key)));
            }
            ExpressionKind::Conditional { condition, if_true, if_false } => {
                let verdict = self.value(&site.part(condition));
                parts.push(site.part(match verdict.as_bool() {
                    _ if traced.is(&verdict) => condition,
                    Some(false) => if_false,
                    _ => if_true,
                }));
            }
            ExpressionKind::For(each) => {
                let collection = valued(site.part(&each.collection));
                if traced.is(&collection.0) {
                    return vec![collection];
                }
                let decides_shape = each.condition.iter().chain(&each.key);
                let candidates: Vec<_> =
                    if traced.is(value) { decides_shape.collect() } else { vec![&each.value] };
                let rounds = self.iterations(&site.frame, each).filter_map(|round| {
                    candidates
                        .iter()
                        .map(|candidate| valued(round.at(candidate)))
                        .find(holds_traced)
                });
                return rounds.take(SAMPLED_ROUNDS).collect();
            }
            _ => site.expression.for_each_child(|child| parts.push(site.part(child))),
        }
        let mut parts: Vec<_> = parts.into_iter().map(valued).filter(holds_traced).collect();
        // In `merge({ a = id }, unknown)` the id does no harm.
        if traced.is(value) && parts.iter().any(|(value, _)| traced.is(value)) {
            parts.retain(|(value, _)| traced.is(value));
        }
        parts
    }
}
