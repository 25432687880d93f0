//! Merges a configuration into the prior object, and notes what that changes.

use std::rc::Rc;

use super::Table;
use crate::addr::{Path, PathStep};
use crate::provider::Request;
use crate::provider::compare::{Comparison, pair_off};
use crate::provider::object::{Object, is_blank, is_not_simulated};
use crate::schema::{Block, Edit, Member, Nested, Nesting};
use crate::value::{Marks, Value};

pub struct Change<'a> {
    pub member: &'a Member,
    pub path: Path,
    /// How much of the path the provider reports: it cannot point inside a set.
    pub reported_steps: usize,
    pub edit: Edit,
    pub before: Value,
    pub after: Value,
}

pub struct Merge<'a> {
    table: &'a Table,
    request: &'a Request<'a>,
    comparison: &'a Comparison<'a>,
    path: Path,
    reported_steps: Option<usize>,
    /// In a block that comes or goes as a whole, whose measured effect covers what it must hold.
    is_covered: bool,
    /// Once it is known that the object changes: the top-level attributes that turn unknown.
    forgotten: Option<Vec<Rc<str>>>,
    pub changes: Vec<Change<'a>>,
}

impl<'a> Merge<'a> {
    pub fn new(table: &'a Table, request: &'a Request, comparison: &'a Comparison) -> Self {
        Self {
            table,
            request,
            comparison,
            path: Path::default(),
            reported_steps: None,
            is_covered: false,
            forgotten: None,
            changes: Vec::new(),
        }
    }

    /// A merge that also plans what follows from these changes.
    pub fn after(self, changes: &[Change]) -> Self {
        let forgotten = changes.iter().flat_map(|change| &change.member.facts.unknown_when_changed);
        Self { forgotten: Some(forgotten.cloned().collect()), ..self }
    }

    pub fn block(&mut self, block: &'a Block, prior: Option<&Value>, config: &Value) -> Value {
        if config.as_fields().is_none() {
            return config.clone();
        }
        let merged = block.object(|member| {
            self.path.0.push(PathStep::Attribute(member.name.clone()));
            let prior = prior.map(|prior| prior.field(&member.name));
            let merged = self.member(member, prior, config.field(&member.name));
            self.path.0.pop();
            merged
        });
        merged.marked(config.marks())
    }

    fn member(&mut self, member: &'a Member, prior: Option<&Value>, config: &Value) -> Value {
        if member.write_only {
            return member.absent();
        }
        if member.facts.ignored {
            return prior.filter(|_| self.forgotten.is_none()).unwrap_or(config).clone();
        }
        let is_unset = self.is_unset(member, config);
        if is_unset && let Some(chosen) = self.provider_choice(member, prior) {
            return chosen;
        }
        let default = is_unset.then(|| self.default(member)).flatten();
        let wanted = default.as_ref().unwrap_or(config);
        match member.nested() {
            Some(nested) if wanted.is_known() && !prior.is_some_and(is_not_simulated) => {
                self.nested(member, nested, prior, wanted)
            }
            _ => self.attribute(member, prior, wanted, is_unset),
        }
    }

    fn is_unset(&self, member: &Member, config: &Value) -> bool {
        let is_empty = match member.as_block() {
            Some(_) => config.as_items().is_some_and(<[Value]>::is_empty),
            None => self.table.is_legacy && member.computed && config.as_str() == Some(""),
        };
        config.is_null() || is_empty
    }

    fn default(&self, member: &Member) -> Option<Value> {
        if !member.facts.default_from_provider {
            return member.facts.default.clone();
        }
        let setting = self.request.settings.field(&member.name).without_marks(Marks::SENSITIVE);
        let setting = setting.convert(&member.ty).ok().filter(|setting| !setting.is_null());
        setting.or_else(|| self.table.quirks().setting(&member.name))
    }

    /// The value of an unset member that is the provider's to choose.
    fn provider_choice(&self, member: &Member, prior: Option<&Value>) -> Option<Value> {
        let facts = &member.facts;
        if facts.default_from_provider {
            let is_set = !self.request.settings.field(&member.name).is_null();
            return prior.filter(|prior| !is_set || prior.is_null()).cloned();
        }
        let is_supplied =
            |prior| self.table.quirks().supplies(self.request.type_name(), &member.name, prior);
        if prior.is_some_and(is_supplied) {
            return prior.cloned();
        }
        // The older SDK has no defaults for computed attributes: what was measured is a first value.
        let keeps_prior = prior.is_some() && self.table.is_legacy;
        if !(member.computed || facts.unknown_when_absent)
            || (facts.default.is_some() && !keeps_prior)
        {
            return None;
        }
        let is_forgotten = self.forgotten.as_ref().is_some_and(|names| {
            facts.unknown_on_update || (self.path.0.len() == 1 && names.contains(&member.name))
        });
        Some(match prior {
            Some(prior) if !is_forgotten => prior.clone(),
            None if facts.null_on_create => member.absent(),
            _ => Value::unknown(member.ty.clone(), self.request.after_apply(self.path.clone())),
        })
    }

    fn attribute(
        &mut self,
        member: &'a Member,
        prior: Option<&Value>,
        wanted: &Value,
        is_unset: bool,
    ) -> Value {
        let Some(prior) = prior else {
            let is_news = !(is_unset || is_blank(wanted) || (self.is_covered && member.required));
            if is_news && self.path.0.len() > 1 {
                self.note(member, Edit::Add, &member.absent(), wanted);
            }
            return wanted.clone();
        };
        if self.comparison.same(&member.name, prior, wanted) {
            let is_better_known =
                !prior.is_wholly_known() || (prior.is_null() && !wanted.is_known());
            return if is_better_known { wanted } else { prior }.clone();
        }
        let was_unset = prior.is_null() || (self.table.is_legacy && is_blank(prior));
        let edit = match () {
            () if is_unset => Edit::Remove,
            () if was_unset && !member.required => Edit::Add,
            () => Edit::Change,
        };
        if !(self.is_covered && member.required) {
            self.note(member, edit, prior, wanted);
        }
        wanted.clone()
    }

    fn nested(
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

    fn element(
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

    fn note(&mut self, member: &'a Member, edit: Edit, before: &Value, after: &Value) {
        self.changes.push(Change {
            member,
            path: self.path.clone(),
            reported_steps: self.reported_steps.unwrap_or(self.path.0.len()),
            edit,
            before: before.clone(),
            after: after.clone(),
        });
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
