//! A block that gained `count` moves to `[0]`, and one that lost it moves back.

use crate::addr::{Key, ResourceInstance};
use crate::config::{Config, ModuleId, Repetition};
use crate::dialect::{Dialect, Difference};
use crate::state::State;

/// The step of a stored address at `depth` is to have another key.
pub struct Implied<'a> {
    pub address: &'a ResourceInstance,
    pub depth: usize,
    pub key: Key,
}

pub fn implied_moves<'a>(config: &Config, state: &'a State, dialect: Dialect) -> Vec<Implied<'a>> {
    let mut found = Vec::new();
    for address in state.instances.keys() {
        let mut note = |depth, stored, repetition| {
            found.extend(implied_key(stored, repetition).map(|key| Implied {
                address,
                depth,
                key,
            }));
        };
        let mut module = Some(ModuleId::ROOT);
        for (depth, step) in address.module.steps().iter().enumerate() {
            module = module.and_then(|parent| config.child(parent, &step.name));
            if dialect.has(Difference::ImpliedModuleMoves)
                && let Some(call) = module.and_then(|id| config.call(id))
            {
                note(depth, &step.key, &call.repetition);
            }
        }
        if let Some(block) =
            module.and_then(|id| config.module(id).resources.get(&address.resource))
        {
            note(address.module.steps().len(), &address.key, &block.repetition);
        }
    }
    found
}

fn implied_key(stored: &Key, repetition: &Repetition) -> Option<Key> {
    match (stored, repetition) {
        (Key::None, Repetition::Count(_)) => Some(Key::Index(0)),
        (Key::Index(0), Repetition::Single | Repetition::Enabled(_)) => Some(Key::None),
        _ => None,
    }
}
