//! Gives the objects in the state their new addresses, before anything is compared.

mod check;
mod pattern;

use std::collections::{BTreeMap, HashMap, HashSet};

use pattern::{Name, Pattern, Steps, steps_of, target_of};

use super::priors::{Prior, Priors};
use crate::addr::{Key, ResourceInstance, Target};
use crate::config::{Config, ModuleId, Moved, Repetition};
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::message;
use crate::state::State;

struct Statement<'a> {
    from: Pattern,
    to: Pattern,
    /// `None` for a move that adding or removing `count` implies.
    written: Option<(ModuleId, &'a Moved)>,
}

#[derive(Default)]
pub struct Moves<'a> {
    statements: Vec<Statement<'a>>,
    /// By the names of `from`, then by its last key: hundreds of blocks may share the names.
    by_source: HashMap<Vec<Name>, HashMap<Option<Key>, Vec<usize>>>,
}

impl<'a> Moves<'a> {
    pub fn new(config: &'a Config, state: &State, dialect: Dialect) -> Self {
        let mut moves = Self::default();
        for id in config.ids() {
            let calls = &config.node(id).calls;
            for moved in &config.module(id).moved {
                let is_whole = *moved.from.key() == Key::None && *moved.to.key() == Key::None;
                let from = Pattern::new(calls, &moved.from, is_whole);
                let to = Pattern::new(calls, &moved.to, is_whole);
                moves.add(Statement { from, to, written: Some((id, moved)) });
            }
        }
        moves.add_implied(config, state, dialect);
        moves
    }

    fn add(&mut self, statement: Statement<'a>) {
        let by_key = self.by_source.entry(statement.from.names()).or_default();
        by_key.entry(statement.from.last_key().cloned()).or_default().push(self.statements.len());
        self.statements.push(statement);
    }

    /// A block that gained `count` moves to `[0]`, and one that lost it moves back, unless a
    /// `moved` block mentions it.
    fn add_implied(&mut self, config: &Config, state: &State, dialect: Dialect) {
        let written = self.statements.len();
        let mut seen = HashSet::new();
        for address in state.instances.keys() {
            let mut module = Some(ModuleId::ROOT);
            let mut implied = Vec::new();
            for (depth, step) in address.module.steps().iter().enumerate() {
                module = module.and_then(|parent| config.child(parent, &step.name));
                if dialect.has(Difference::ImpliedModuleMoves)
                    && let Some(call) = module.and_then(|id| config.call(id))
                {
                    implied.extend(implied_key(&step.key, &call.repetition).map(|to| (depth, to)));
                }
            }
            let block = module.and_then(|id| config.module(id).resources.get(&address.resource));
            let to = block.and_then(|block| implied_key(&address.key, &block.repetition));
            implied.extend(to.map(|to| (address.module.steps().len(), to)));
            for (depth, key) in implied {
                let mut steps = steps_of(&address.module, Some(address));
                steps.truncate(depth + 1);
                let mut from = Pattern::new(&[], &target_of(&steps), true);
                let is_mentioned =
                    |it: &Statement| it.from.overlaps(&from) || it.to.overlaps(&from);
                if self.statements[..written].iter().any(is_mentioned)
                    || !seen.insert(steps.clone())
                {
                    continue;
                }
                let mut to = from.clone();
                (from.0[depth].1, to.0[depth].1) = (Some(steps[depth].1.clone()), Some(key));
                self.add(Statement { from, to, written: None });
            }
        }
    }

    /// The statements whose `from` has these names, and this last key or none.
    fn starting_from(&self, names: &[Name], key: &Key) -> impl Iterator<Item = usize> {
        let by_key = self.by_source.get(names);
        let lists = [Some(key.clone()), None].map(|key| by_key.and_then(|it| it.get(&key)));
        lists.into_iter().flatten().flatten().copied()
    }

    pub fn apply<'s>(&self, state: &'s State, diagnostics: &mut Vec<Diagnostic>) -> Priors<'s> {
        let stay = |stored| Prior { stored, moved_from: None };
        if self.statements.is_empty() {
            return Priors::new(
                state.instances.iter().map(|(at, it)| (at.clone(), stay(it))).collect(),
            );
        }
        let occupied = Occupied::in_state(state);
        let mut priors = BTreeMap::new();
        for (address, stored) in &state.instances {
            let (mut to, mut blocked_at) = self.follow(address, &occupied);
            if to != *address && priors.contains_key(&to) {
                blocked_at = Some(Target::Resource(std::mem::replace(&mut to, address.clone())));
            }
            diagnostics.extend(blocked_at.map(|wanted| {
                let (from, to) = (address.to_string(), wanted.to_string());
                let detail = message!("move-blocked", from = from, to = to);
                Diagnostic::warning("Unresolved resource instance address changes", detail)
            }));
            let moved_from = (to != *address).then_some(address);
            priors.insert(to, Prior { stored, moved_from });
        }
        Priors::new(priors)
    }

    /// Follows a chain of moves, the most specific first. Also tells where one was blocked.
    fn follow(
        &self,
        address: &ResourceInstance,
        occupied: &Occupied,
    ) -> (ResourceInstance, Option<Target>) {
        let mut steps = steps_of(&address.module, Some(address));
        let mut used = HashSet::new();
        let mut blocked_at = None;
        loop {
            let names: Vec<_> = steps.iter().map(|(name, _)| name.clone()).collect();
            let next = (1..=steps.len())
                .rev()
                .flat_map(|length| self.starting_from(&names[..length], &steps[length - 1].1))
                .find(|next| !used.contains(next) && self.statements[*next].from.starts(&steps));
            let Some(next) = next else { break };
            used.insert(next);
            let Statement { from, to, .. } = &self.statements[next];
            let mut destination = to.filled(from, &steps);
            if occupied.blocks(&destination, to.last_key().is_none()) {
                blocked_at = Some(target_of(&destination));
            } else {
                destination.extend(steps.drain(from.0.len()..));
                steps = destination;
            }
        }
        match target_of(&steps) {
            Target::Resource(to) => (to, blocked_at),
            Target::Module(_) => (address.clone(), blocked_at),
        }
    }
}

fn implied_key(stored: &Key, repetition: &Repetition) -> Option<Key> {
    match (stored, repetition) {
        (Key::None, Repetition::Count(_)) => Some(Key::Index(0)),
        (Key::Index(0), Repetition::Single | Repetition::Enabled(_)) => Some(Key::None),
        _ => None,
    }
}

/// The addresses that hold something before any move.
#[derive(Default)]
struct Occupied {
    instances: HashSet<Steps>,
    resources: HashSet<Steps>,
}

impl Occupied {
    fn in_state(state: &State) -> Self {
        let mut occupied = Self::default();
        for address in state.instances.keys() {
            let steps = steps_of(&address.module, Some(address));
            occupied.resources.insert(without_last_key(&steps));
            occupied.instances.extend((1..=steps.len()).map(|length| steps[..length].to_vec()));
        }
        occupied
    }

    fn blocks(&self, destination: &Steps, is_whole_block: bool) -> bool {
        self.instances.contains(destination)
            || is_whole_block && self.resources.contains(&without_last_key(destination))
    }
}

fn without_last_key(steps: &Steps) -> Steps {
    let mut steps = steps.clone();
    if let Some((_, key)) = steps.last_mut() {
        *key = Key::None;
    }
    steps
}
