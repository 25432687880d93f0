//! Gets back from what an instance is made of to the name that the user wrote.

use foldhash::HashSet;

use super::Group;
use crate::analysis::label::text_of;
use crate::analysis::site::Site;
use crate::analysis::{Analyzer, Label};
use crate::syntax::ExpressionKind;
use crate::value::Value;

impl Analyzer<'_> {
    /// The names behind `[for name in var.names : "logs-${md5(name)}"]`.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub(super) fn behind_list(&self, made: &Site) -> Option<Value> {
        let ExpressionKind::For(each) = &made.expression.kind else { return None };
        let names = self.value(&made.part(&each.collection));
        (each.key.is_none() && each.condition.is_none() && holds_names(&names)).then_some(names)
    }

    /// For a `for` whose keys go through a function: a map from each key to the name behind it.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub(super) fn behind_keys(&self, made: &Site) -> Option<Value> {
        let ExpressionKind::For(each) = &made.expression.kind else { return None };
        let (key, mut is_computed) = (each.key.as_ref().unwrap_or(&each.value), false);
        key.walk(&mut |part| is_computed |= matches!(part.kind, ExpressionKind::Call(_)));
        if !is_computed || !holds_names(&self.value(&made.part(&each.collection))) {
            return None;
        }
        let named = self.iterations(&made.frame, each).filter_map(|round| {
            let name = round.binding(&each.value_variable.text)?.value.clone();
            Some((text_of(&self.value(&round.at(key)))?, name))
        });
        Some(Value::object(named))
    }
}

fn holds_names(list: &Value) -> bool {
    list.as_items().is_some_and(|all| all.iter().all(|it| it.as_str().is_some()))
}

impl Group<'_> {
    /// Names a removed element after the only entry of a map whose values its object stores:
    /// a rule with port 22 and the description "SSH" was `"ssh-tcp"`.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub(super) fn name_by_map(&mut self, analyzer: &Analyzer, map: &Site) {
        let map = analyzer.mark_secrets(&analyzer.value(map));
        let Some(entries) = map.as_fields().filter(|_| !map.deep_marks().secret()) else { return };
        for row in &mut self.members {
            if row.before.as_ref().is_none_or(|it| it.stand_in.is_none()) {
                continue;
            }
            let stored = row.changes().iter().filter_map(|change| change.before.as_ref());
            let stored: HashSet<_> = stored.flat_map(texts).collect();
            let mut fitting = entries.iter().filter(|(_, entry)| {
                let own = texts(entry);
                !own.is_empty() && own.iter().all(|text| stored.contains(text))
            });
            if let (Some((key, _)), None, Some(before)) =
                (fitting.next(), fitting.next(), &mut row.before)
            {
                let name = analyzer.mark_secrets(&key.clone().into());
                (before.label, before.stand_in) = (Label::of(&name), None);
            }
        }
    }
}

fn texts(value: &Value) -> Vec<std::rc::Rc<str>> {
    let mut texts = Vec::new();
    value.walk(&mut |_, part| {
        texts.extend(text_of(part));
        true
    });
    texts
}
