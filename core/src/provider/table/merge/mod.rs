//! Merges a configuration into the prior object, and notes what that changes.

mod left_to_cloud;
mod nested;
mod respelled;

use std::rc::Rc;

use self::left_to_cloud::{Granted, is_chosen_block};
use super::Table;
use crate::addr::{Path, PathStep};
use crate::provider::Request;
use crate::provider::compare::Comparison;
use crate::provider::object::{Object, awaits_apply, is_blank};
use crate::schema::{Block, Edit, Member};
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
    /// In a block that was not written, and that an apply made up.
    is_in_choice: bool,
    pub granted: Granted,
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
            is_in_choice: false,
            granted: Granted::default(),
            changes: Vec::new(),
        }
    }

    /// A merge that also plans what follows from a change: these attributes turn unknown.
    pub fn forgetting(self, names: Vec<Rc<str>>) -> Self {
        Self { forgotten: Some(names), ..self }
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
            self.note_supplied(member, &chosen);
            return chosen;
        }
        if let Some(prior) = prior.filter(|prior| is_unset && self.is_idle(member, prior)) {
            return prior.clone();
        }
        // The older SDK notes that blocks of unknown number change, and then plans the old ones.
        if let (Some(prior), Some(_)) = (prior, member.as_block())
            && self.table.is_legacy
            && awaits_apply(config)
        {
            self.note(member, Edit::Change, prior, config);
            return prior.clone();
        }
        let supplied = prior.and_then(|prior| self.supplied_block(member, prior));
        let prior = supplied.as_ref().or(prior);
        let default = is_unset.then(|| self.default(member)).flatten();
        let wanted = default.as_ref().unwrap_or(config);
        match member.nested() {
            Some(nested) if wanted.is_known() && !prior.is_some_and(Value::is_symbol) => {
                let marks = prior.map_or(Marks::NONE, Value::marks) | wanted.marks();
                let comparison = self.comparison;
                let was_in_choice = self.is_in_choice;
                self.is_in_choice |= prior.is_some_and(|prior| is_chosen_block(member, prior))
                    && !is_chosen_block(member, wanted);
                let merged =
                    comparison.inside(marks, || self.nested(member, nested, prior, wanted));
                self.is_in_choice = was_in_choice;
                merged
            }
            _ => self.attribute(member, prior, wanted, is_unset),
        }
    }

    /// The block that a real state would have, where a simulated one has none.
    fn supplied_block(&self, member: &Member, prior: &Value) -> Option<Value> {
        let nested = member.as_block().filter(|_| is_blank(prior))?;
        self.table.quirks().supplies(self.request.type_name(), &member.name, prior).then(|| {
            let object =
                nested.block.object(|inner| self.default(inner).unwrap_or_else(|| inner.absent()));
            nested.collect(vec![(member.name.clone(), object)])
        })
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
        if !is_unset && self.was_chosen(member, prior, wanted) {
            return wanted.clone();
        }
        if self.is_same(member, prior, wanted) {
            return self.comparison.better(prior, wanted).clone();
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
