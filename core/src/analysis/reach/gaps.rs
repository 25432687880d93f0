//! What a simulated apply had to leave out.

use std::collections::BTreeSet;

use crate::addr::{Key, Mode, ModuleInstance, ResourceInstance, Target};
use crate::analysis::keyless;
use crate::config::Missing;
use crate::engine::Outcome;

/// A block whose objects a simulated apply could not all create.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    /// Without keys. The root module, if the configuration could not be read whole.
    pub block: Target,
    /// Its written keys and its stand-in were created.
    pub has_written_keys: bool,
}

impl Gap {
    pub fn holds(&self, address: &Target) -> bool {
        match (&self.block, keyless(address)) {
            (Target::Module(call), inner) => inner.module().steps().starts_with(call.steps()),
            (block, inner) => *block == inner,
        }
    }
}

/// `outcome` plans a configuration against the state that its own apply left.
pub fn gaps(outcome: &Outcome) -> Vec<Gap> {
    let (config, plan) = (outcome.config(), &outcome.plan);
    let whole = |block: Target| Gap { block: keyless(&block), has_written_keys: false };
    if config.has_syntax_error || outcome.diagnostics.iter().any(|it| it.is_limit()) {
        return vec![whole(Target::Module(ModuleInstance::default()))];
    }
    let broken = config.nodes.iter().filter(|node| {
        node.module.incomplete && !matches!(node.missing, Some(Missing::NotInstalled { .. }))
    });
    let child = |parent: ModuleInstance, call| parent.child(call, Key::None);
    let broken = broken.map(|it| it.calls.iter().cloned().fold(ModuleInstance::default(), child));
    let modules = broken.chain(plan.missing_modules.iter().cloned());
    let mut gaps: BTreeSet<_> = modules.map(|call| whole(Target::Module(call))).collect();
    for expansion in &plan.expansions {
        let is_applied = match (&expansion.block, &expansion.keys) {
            (Target::Resource(block), _) if block.resource.mode != Mode::Managed => continue,
            (_, None) => false,
            (Target::Module(_), Some(_)) => true,
            (Target::Resource(block), Some(keys)) => keys.iter().all(|key| {
                let instance = ResourceInstance { key: key.clone(), ..block.clone() };
                outcome.prior.instances.contains_key(&instance)
            }),
        };
        if !is_applied || expansion.is_partial() {
            gaps.insert(Gap { block: keyless(&expansion.block), has_written_keys: is_applied });
        }
    }
    gaps.into_iter().collect()
}
