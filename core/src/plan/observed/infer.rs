//! What a plan in JSON does not state, but shows.

use std::collections::{BTreeMap, BTreeSet};

use planground_answers::{Caveat, CaveatKind};

use super::Observed;
use super::document::Document;
use crate::addr::{Key, ModuleInstance, Target};
use crate::config::ModuleId;
use crate::dialect::Dialect;
use crate::plan::{Action, Expansion, Plan};

/// The plan does not name its tool. But OpenTofu began at 1.6, and never writes `complete`.
pub(super) fn dialect(document: &Document) -> Dialect {
    let mut changes = document.resource_changes.iter().flatten();
    let minor =
        document.terraform_version.as_ref().and_then(|it| it.split('.').nth(1)?.parse().ok());
    let is_tofu = changes.any(|it| it.provider_name.starts_with("registry.opentofu.org/"))
        || (document.complete.is_none() && minor >= Some(8_u32));
    if is_tofu { Dialect::OpenTofu } else { Dialect::Terraform }
}

pub(super) fn caveats(document: &Document, observed: &Observed) -> Vec<Caveat> {
    let deferred = document.deferred_changes.iter().flatten();
    let deferred: Vec<_> = deferred.map(|it| it.resource_change.address.clone()).collect();
    let left_out: Vec<_> = observed.left_out().map(ToString::to_string).collect();
    let is_incomplete = document.complete == Some(false) || !left_out.is_empty();
    let all = [
        (observed.is_errored, CaveatKind::Errored, Vec::new()),
        (
            is_incomplete && !observed.is_errored && deferred.is_empty(),
            CaveatKind::Incomplete,
            left_out,
        ),
        (!deferred.is_empty(), CaveatKind::Deferred, deferred),
        (document.caveats.is_some(), CaveatKind::Simulated, Vec::new()),
    ];
    let found = all.into_iter().filter(|(applies, ..)| *applies);
    found.map(|(_, kind, addresses)| Caveat { kind, addresses }).collect()
}

/// A module instance stays if anything in it does.
pub(super) fn module_expansions(plan: &Plan) -> Vec<Expansion> {
    let staying =
        plan.changes.iter().filter(|it| !matches!(it.action, Action::Delete | Action::Forget));
    let addresses = staying.map(|it| &it.address).chain(plan.reads.iter().map(|it| &it.address));
    let mut keys = BTreeMap::<ModuleInstance, BTreeSet<Key>>::new();
    for module in addresses.map(|it| &it.module).collect::<BTreeSet<_>>() {
        let mut outer = ModuleInstance::default();
        for step in module.steps() {
            keys.entry(outer.child(step.name.clone(), Key::None))
                .or_default()
                .insert(step.key.clone());
            outer = outer.child(step.name.clone(), step.key.clone());
        }
    }
    let expansion = |(call, keys): (_, BTreeSet<_>)| Expansion {
        block: Target::Module(call),
        module: ModuleId::ROOT,
        value: None,
        keys: Some(keys.into_iter().collect()),
    };
    keys.into_iter().map(expansion).collect()
}

/// Only `-destroy` gives no reason for destroying an object. Nor did any plan before Terraform 1.1.
pub(super) fn is_destroy(plan: &Plan) -> bool {
    let mut current = plan.changes.iter().filter(|it| it.deposed.is_none()).peekable();
    current.peek().is_some() && current.all(|it| it.action == Action::Delete && it.reason.is_none())
}
