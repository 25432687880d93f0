//! Objects in the state that the configuration no longer has a place for.

use super::managed::{assumed_keys, guard, stand_in};
use super::planner::Planner;
use super::priors::{Prior, restore};
use super::{Action, Plan, Reason, ResourceChange, lost_provider};
use crate::addr::{Key, ResourceInstance, Target};
use crate::config::Repetition;
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::graph::{Item, NodeId};
use crate::message;
use crate::provider::Basis;
use crate::state::Object;
use crate::walk::{Evaluation, LoadedProject, Presence};

impl Planner<'_> {
    pub(super) fn settle(
        &mut self,
        evaluation: &Evaluation,
        block: Option<NodeId>,
        address: &ResourceInstance,
        prior: Prior,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let LoadedProject { config, graph, .. } = self.project;
        let presence = evaluation.presence(address);
        let is_reached = self.reaches(block, address, presence);
        let refusal = match presence {
            Presence::BlockGone => lost_provider::block(config, address, prior.stored),
            _ => None,
        };
        let refusal = refusal.or_else(|| {
            let is_gone =
                is_reached && !matches!(presence, Presence::Declared | Presence::Undecided);
            is_gone.then(|| lost_provider::instance(evaluation, block, address, prior.stored))?
        });
        if let Some(refusal) = refusal {
            diagnostics.push(refusal.in_instance(Target::Resource(address.clone())));
            return self.cannot_judge(address, message!("unjudged-no-provider"));
        }
        if !is_reached {
            return;
        }
        if presence == Presence::Undecided {
            return self.cannot_judge(address, message!("unjudged-undecided"));
        }
        let is_forgotten = presence == Presence::BlockGone && self.removals.forget(address);
        let action = if is_forgotten { Action::Forget } else { Action::Delete };
        let deposed = deposed_deletions(self.project, address, prior);
        self.plan.changes.extend(deposed.map(|change| ResourceChange { action, ..change }));

        let Some(object) = &prior.stored.current else { return };
        let resource = block.and_then(|block| graph[block].resource(config));
        let reason = match (presence, resource) {
            (Presence::Declared, _) => return,
            (Presence::KeyGone, Some(resource)) => lost_key(&address.key, &resource.repetition),
            (Presence::ModuleGone, _) => Reason::DeleteBecauseNoModule,
            _ if prior.moved_from.is_some() => Reason::DeleteBecauseNoMoveTarget,
            _ => Reason::DeleteBecauseNoResourceConfig,
        };
        let module = evaluation.find(&address.module).ok();
        let expanded = module.zip(block).and_then(|(within, it)| evaluation.expansion(within, it));
        let mut change = deletion(self.project, address, prior, object);
        (change.action, change.reason) = (action, Some(reason));
        if address.is_stand_in() {
            change.basis = stand_in();
        } else if evaluation.may_be_looked_up(address) {
            change.basis = Basis::Assumed(message!("keys-no-longer-written"));
        } else if expanded.is_some_and(|expanded| expanded.is_assumed()) {
            change.basis = assumed_keys();
        }
        diagnostics.extend(resource.and_then(|resource| guard(resource, &change)));
        match block {
            Some(block) => self.record(block, module, change),
            None => self.plan.changes.push(change),
        }
    }

    /// Targeting picks instances only within the module instances that are still there. And what
    /// needs a module as a whole needs the objects that are left over in it.
    fn reaches(
        &self,
        block: Option<NodeId>,
        address: &ResourceInstance,
        presence: Presence,
    ) -> bool {
        let (LoadedProject { config, graph, .. }, selection) = (self.project, &self.goal.selection);
        let stand_in = || match block {
            Some(block) => (presence == Presence::ModuleGone).then_some(block),
            None if selection.is_exclusion() => None,
            None => graph.find(config.find(&address.module)?, &Item::Close),
        };
        selection.covers(block, address) || stand_in().is_some_and(|node| selection.visits(node))
    }
}

fn lost_key(key: &Key, repetition: &Repetition) -> Reason {
    match (key, repetition) {
        (Key::Index(_), Repetition::Count(_)) => Reason::DeleteBecauseCountIndex,
        (Key::Name(_), Repetition::ForEach(_)) => Reason::DeleteBecauseEachKey,
        (Key::None, Repetition::Enabled(_)) => Reason::DeleteBecauseEnabledFalse,
        _ => Reason::DeleteBecauseWrongRepetition,
    }
}

pub(super) fn deletion(
    project: &LoadedProject,
    address: &ResourceInstance,
    prior: Prior,
    object: &Object,
) -> ResourceChange {
    let stored_at = prior.moved_from.unwrap_or(address);
    let resolved = project.stored_type(&prior.stored.provider, &stored_at.resource);
    ResourceChange {
        address: address.clone(),
        previous_address: prior.moved_from.cloned(),
        deposed: None,
        provider: resolved.provider.clone(),
        schema: resolved.resource_type.schema().clone(),
        action: Action::Delete,
        reason: None,
        before: Some(restore(object, address, &resolved.resource_type)),
        after: None,
        replace_paths: Vec::new(),
        importing: None,
        basis: Basis::Language,
    }
}

pub(super) fn deposed_deletions(
    project: &LoadedProject,
    address: &ResourceInstance,
    prior: Prior,
) -> impl Iterator<Item = ResourceChange> {
    prior.stored.deposed.iter().map(move |(key, object)| ResourceChange {
        deposed: Some(key.clone()),
        ..deletion(project, address, prior, object)
    })
}

pub(super) fn forget_warning(plan: &Plan, dialect: Dialect) -> Option<Diagnostic> {
    let count = plan.changes.iter().filter(|change| change.action == Action::Forget).count();
    let title = match dialect.has(Difference::ForgetWarningTitle) {
        true => "Resource going to be removed from the state",
        false => "Some objects will no longer be managed by Terraform",
    };
    (count > 0).then(|| Diagnostic::warning(title, message!("objects-forgotten", count = count)))
}
