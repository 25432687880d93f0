//! Pairs nested objects with those that are stored, and merges each pair.

use super::Merge;
use crate::addr::PathStep;
use crate::provider::compare::pair_off;
use crate::schema::{Edit, Member, Nested, Nesting};
use crate::value::Value;

impl<'a> Merge<'a> {
    pub(super) fn nested(
        &mut self,
        member: &'a Member,
        nested: &'a Nested,
        prior: Option<&Value>,
        config: &Value,
    ) -> Value {
        let stored = prior.map_or(&[][..], |prior| nested.objects(prior));
        let written = nested.objects(config);
        let partners = self.partners(nested, prior, config);
        let kept = partners.iter().flatten().count();
        let edit = match () {
            () if stored.is_empty() => Edit::Add,
            () if kept < stored.len() => Edit::Remove,
            () => Edit::Change,
        };
        let is_news = prior.is_some() || self.path.0.len() > 1;
        if kept < stored.len().max(written.len()) && is_news && !(self.is_covered && nested.min > 0)
        {
            self.note(member, edit, prior.unwrap_or(&member.absent()), config);
        }
        let outer = (self.reported_steps, self.is_covered);
        if nested.nesting == Nesting::Set || member.facts.replaced_whole {
            self.reported_steps.get_or_insert(self.path.0.len());
        }
        let is_covered = self.is_covered || member.facts.effect(edit).is_some();
        let mut is_left = vec![true; stored.len()];
        let mut merged = Vec::new();
        for (position, (object, partner)) in written.iter().zip(&partners).enumerate() {
            partner.inspect(|partner| is_left[*partner] = false);
            self.is_covered = if partner.is_some() { outer.1 } else { is_covered };
            let step = step(nested, config, position);
            merged.push(self.element(nested, step, partner.map(|at| &stored[at]), object));
        }
        // Only the older SDK looks at what was inside a block that is gone.
        for position in (0..stored.len()).filter(|at| is_left[*at] && self.table.is_legacy) {
            self.is_covered = is_covered;
            let step = prior.and_then(|prior| step(nested, prior, position));
            self.element(nested, step, Some(&stored[position]), &nested.block.empty_value());
        }
        (self.reported_steps, self.is_covered) = outer;
        match nested.nesting.is_single() {
            true => merged.pop().unwrap_or_else(|| config.clone()),
            false => config.with_children(merged),
        }
    }

    pub(super) fn element(
        &mut self,
        nested: &'a Nested,
        step: Option<PathStep>,
        prior: Option<&Value>,
        config: &Value,
    ) -> Value {
        let depth = self.path.0.len();
        self.path.0.extend(step);
        let merged = self.block(&nested.block, prior, config);
        self.path.0.truncate(depth);
        merged
    }

    /// For each written object, the position of the stored one that it continues.
    fn partners(
        &mut self,
        nested: &'a Nested,
        prior: Option<&Value>,
        config: &Value,
    ) -> Vec<Option<usize>> {
        let written = nested.objects(config);
        let stored = prior.map_or(&[][..], |prior| nested.objects(prior));
        if let (Nesting::Map, Some(keys)) = (nested.nesting, config.as_fields()) {
            return keys.names().iter().map(|key| prior?.as_fields()?.position(key)).collect();
        }
        if nested.nesting != Nesting::Set {
            return (0..written.len()).map(|at| (at < stored.len()).then_some(at)).collect();
        }
        let mut partners = pair_off(stored, written, |stored, written| {
            let noted = self.changes.len();
            self.block(&nested.block, Some(stored), written);
            self.changes.drain(noted..).count() == 0
        });
        // A set has no order, so what is left over is paired as it comes: one was edited into the other.
        let mut is_free = vec![true; stored.len()];
        partners.iter().flatten().for_each(|taken| is_free[*taken] = false);
        let mut free = (0..stored.len()).filter(|at| is_free[*at]);
        partners
            .iter_mut()
            .filter(|partner| partner.is_none())
            .for_each(|open| *open = free.next());
        partners
    }
}

/// The step from a value of nested objects to one of them.
fn step(nested: &Nested, value: &Value, position: usize) -> Option<PathStep> {
    match nested.nesting {
        Nesting::Single | Nesting::Group => None,
        Nesting::Map => Some(PathStep::Key(value.as_fields()?.names().get(position)?.clone())),
        Nesting::List | Nesting::Set => Some(PathStep::Index(position)),
    }
}
