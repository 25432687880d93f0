//! Troubles that this plan runs into, or that no plan can show, and their cures.
//!
//! Finding one plans nothing. Its cure is written and proved on request, by [`Pitfall::cure`].
//! Each kind is a file here, with a `find` and perhaps the `draft` of a cure.

mod deferred_read;
mod endless;
mod fixed_name;
mod forget_instance;
mod inner_default;
mod last_block;
mod list_position;
mod lost_guard;
mod new_type;
mod proof;
mod separate_rules;
mod shifted_objects;
mod trigger;

use std::cell::OnceCell;

use foldhash::HashSet;

pub(super) use new_type::foreign_import;
use proof::{Draft, unwritable};

use super::instance_table::{AppliedElements, InstanceTable};
use super::rewrite::{Remarks, Rewrite, convertible_blocks};
use super::{Analyzer, keyless};
use crate::addr::{Mode, ResourceInstance, Target};
use crate::config::{Repetition, Resource};
use crate::engine::Outcome;
use crate::plan::{Action, Reason, ResourceChange};
use crate::source::Span;
use crate::{Message, sort};

/// Like a hint, it is Planground's own opinion. The code of `text` is its stable code.
pub struct Pitfall {
    pub text: Message,
    /// Empty if what it concerns is no longer written anywhere.
    pub span: Span,
    /// Without keys.
    pub block: Option<Target>,
    /// The other blocks that suffer from it, without keys.
    victims: Vec<Target>,
    cure: Option<Cure>,
}

/// What each kind of cure needs to know.
enum Cure {
    DeferredRead(Vec<deferred_read::Hold>),
    ForgetInstance(Target),
    GroupIds,
    InnerDefault(inner_default::Fault),
    LastBlock(last_block::Leftover),
    ListPosition,
    NamePrefix(fixed_name::Collision),
    NewType(new_type::Renaming),
    /// The blocks of this module.
    Reindex(Target),
    TriggerOnId,
}

/// One for each pitfall. The first has the edits of all.
type Cured = Result<Vec<(Rewrite, Remarks)>, Message>;

/// The planned instances of one resource block in one module instance.
#[derive(Clone, Copy)]
struct Planned<'a> {
    resource: &'a Resource,
    first: &'a ResourceChange,
    changes: &'a [ResourceChange],
}

impl Pitfall {
    fn new(text: Message, span: Span, block: Option<&Target>, cure: Option<Cure>) -> Self {
        Self { text, span, block: block.map(keyless), victims: Vec::new(), cure }
    }

    fn of(instance: &ResourceInstance, text: Message, span: Span, cure: Option<Cure>) -> Self {
        Self::new(text, span, Some(&Target::Resource(instance.clone())), cure)
    }

    /// Whether it is in a block that `is_wanted`, or harms one.
    pub fn concerns(&self, is_wanted: &dyn Fn(Option<&Target>) -> bool) -> bool {
        is_wanted(self.block.as_ref()) || self.victims.iter().any(|it| is_wanted(Some(it)))
    }

    pub fn has_cure(&self) -> bool {
        self.cure.is_some()
    }

    /// Whether its cure is to move objects in the state, and not to edit the text.
    pub fn needs_commands(&self) -> bool {
        matches!(self.cure, Some(Cure::Reindex(_)))
    }

    /// The cure, once a plan has borne it out, or why it does not work. `outcome` is the one in
    /// which the pitfall was found.
    pub fn cure(
        &self,
        outcome: &Outcome,
        applied: &AppliedElements,
    ) -> Option<Result<(Rewrite, Remarks), Message>> {
        self.cure.as_ref()?;
        cure_together(std::slice::from_ref(self), outcome, applied)
            .map(|mut it| it.pop())
            .transpose()
    }

    fn draft<'a>(&'a self, outcome: &Outcome) -> Result<Draft<'a>, Message> {
        let span = self.span;
        match self.cure.as_ref().ok_or_else(unwritable)? {
            Cure::DeferredRead(holds) => deferred_read::draft(outcome, holds),
            Cure::ForgetInstance(instance) => {
                forget_instance::draft(outcome, span, instance).ok_or_else(unwritable)
            }
            Cure::GroupIds => Ok(endless::draft(span)),
            Cure::InnerDefault(fault) => Ok(inner_default::draft(span, fault)),
            Cure::LastBlock(leftover) => {
                last_block::draft(outcome, leftover).ok_or_else(unwritable)
            }
            Cure::NamePrefix(collision) => Ok(fixed_name::draft(collision)),
            Cure::NewType(renaming) => new_type::draft(outcome, renaming),
            Cure::TriggerOnId => Ok(trigger::draft(outcome, span)),
            // These choose among several trials.
            Cure::ListPosition | Cure::Reindex(_) => Err(unwritable()),
        }
    }
}

/// As [`Pitfall::cure`], for several of one kind, which then share their trials.
pub(super) fn cure_together(
    pitfalls: &[Pitfall],
    outcome: &Outcome,
    applied: &AppliedElements,
) -> Cured {
    match pitfalls {
        [Pitfall { cure: Some(Cure::Reindex(module)), .. }] => {
            Ok(vec![shifted_objects::cure(outcome, applied, module)?])
        }
        [Pitfall { cure: Some(Cure::ListPosition), .. }, ..] => {
            list_position::cure(outcome, pitfalls)
        }
        _ => {
            let drafts = pitfalls.iter().map(|pitfall| pitfall.draft(outcome));
            proof::prove(drafts.collect::<Result<_, _>>()?, outcome)
        }
    }
}

impl<'a> Analyzer<'a> {
    /// In source order. `outcome` is the one that this analyzer was made from.
    ///
    /// Each search is behind a cheap test, so that the page downloads it only when it may find something.
    pub fn pitfalls(&self, outcome: &Outcome, table: &InstanceTable) -> Vec<Pitfall> {
        let (mut found, rules) = (Vec::new(), OnceCell::new());
        let has_reason = |reason| self.plan.changes.iter().any(|it| it.reason == Some(reason));
        let same_block = |a: &ResourceChange, b: &ResourceChange| {
            (&a.address.resource, &a.address.module) == (&b.address.resource, &b.address.module)
        };
        for changes in self.plan.changes.chunk_by(same_block) {
            let Some(block) = self.planned(changes) else { continue };
            if changes.iter().any(|it| it.reason == Some(Reason::ReplaceByTriggers)) {
                found.extend(trigger::find(self, block));
            }
            if let Repetition::ForEach(_) = block.resource.repetition {
                found.extend(list_position::find(
                    self,
                    &Target::Resource(block.first.address.clone()),
                ));
            }
            if !matches!(&*block.resource.address.type_name, "terraform_data" | "null_resource") {
                found.extend(self.provider_pitfalls(outcome, block, &rules));
            }
        }
        let calls = table.groups.iter().filter(|it| matches!(it.block, Target::Module(_)));
        found.extend(calls.filter_map(|call| list_position::find(self, &call.block)));
        if has_reason(Reason::ReadBecauseDependencyPending) {
            found.extend(deferred_read::find(self));
        }
        if outcome.has_errors() {
            found.extend(self.pitfalls_behind_errors(outcome));
        }
        if has_reason(Reason::DeleteBecauseNoResourceConfig) {
            found.extend(new_type::find(self));
        }
        if !outcome.prior.guarded.is_empty() {
            found.extend(lost_guard::find(self, &outcome.prior));
        }
        let mut harmed = table.groups.iter().filter(|it| shifted_objects::is_harmed(it)).peekable();
        if harmed.peek().is_some() {
            let convertible: HashSet<_> = convertible_blocks(self).into_iter().collect();
            if harmed.any(|group| !convertible.contains(&keyless(&group.block))) {
                found.extend(shifted_objects::find(self, table, &convertible));
            }
        }
        for pitfall in &mut found {
            if !pitfall.needs_commands() && !self.is_editable(pitfall.span) {
                pitfall.cure = None;
            }
        }
        sort::by_key(&mut found, |pitfall| pitfall.span);
        found.dedup_by(|later, first| {
            (later.span, &later.text.code) == (first.span, &first.text.code)
                && (later.text == first.text || later.block == first.block)
        });
        found
    }

    fn planned(&self, changes: &'a [ResourceChange]) -> Option<Planned<'a>> {
        let first = changes.first().filter(|it| it.address.resource.mode == Mode::Managed)?;
        let module = self.config().module(self.config().find(&first.address.module)?);
        Some(Planned { resource: module.resources.get(&first.address.resource)?, first, changes })
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn provider_pitfalls(
        &self,
        outcome: &Outcome,
        block: Planned<'a>,
        rules: &OnceCell<separate_rules::SeparateRules<'a>>,
    ) -> Vec<Pitfall> {
        let rules = rules.get_or_init(|| separate_rules::SeparateRules::of(self.plan));
        let mut found = last_block::find(self, block, rules, outcome.prior.is_real);
        found.extend(endless::find(self, block, rules));
        found.extend(fixed_name::find(self, block));
        found
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn pitfalls_behind_errors(&self, outcome: &Outcome) -> Vec<Pitfall> {
        let mut found = Vec::new();
        for error in &outcome.diagnostics {
            match &*error.detail.code {
                "config-removed-key" => found.extend(forget_instance::find(self, error)),
                "attribute-of-null" => found.extend(inner_default::find(self, error)),
                "move-across-types" => found.extend(new_type::find_moved(self, error)),
                _ => {}
            }
        }
        found
    }
}

impl<'a> Planned<'a> {
    /// The changes to instances that the configuration still has.
    fn staying(self) -> impl Iterator<Item = &'a ResourceChange> {
        self.changes.iter().filter(|it| !matches!(it.action, Action::Delete | Action::Forget))
    }
}
