//! Gives the objects in the state their new addresses, before anything is compared.

mod check;
mod implied;
mod index;
mod pattern;

use std::collections::BTreeMap;

use foldhash::{HashSet, HashSetExt};
use implied::{Implied, implied_moves};
use index::PatternIndex;
use pattern::{Pattern, Steps, steps_of, target_of};

use super::priors::{Prior, Priors};
use crate::addr::{Key, ResourceInstance, Target};
use crate::config::{Config, ModuleId, Moved};
use crate::diag::Diagnostic;
use crate::dialect::Dialect;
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
    by_source: PatternIndex,
}

impl<'a> Moves<'a> {
    pub fn new(config: &'a Config, state: &State, dialect: Dialect) -> Self {
        let mut moves = Self::default();
        for id in config.ids() {
            config.module(id).moved.iter().for_each(|moved| moves.add_written(config, id, moved));
        }
        let implied = implied_moves(config, state, dialect);
        if !implied.is_empty() {
            moves.add_implied(implied);
        }
        moves
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn add_written(&mut self, config: &Config, module: ModuleId, moved: &'a Moved) {
        let calls = &config.node(module).calls;
        let is_whole = *moved.from.key() == Key::None && *moved.to.key() == Key::None;
        let from = Pattern::new(calls, &moved.from, is_whole);
        let to = Pattern::new(calls, &moved.to, is_whole);
        self.add(Statement { from, to, written: Some((module, moved)) });
    }

    fn add(&mut self, statement: Statement<'a>) {
        self.by_source.add(&statement.from, self.statements.len());
        self.statements.push(statement);
    }

    /// Leaves out the blocks that a `moved` block mentions.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn add_implied(&mut self, implied: Vec<Implied>) {
        let (mut written, mut seen) = (PatternIndex::default(), HashSet::new());
        for (position, Statement { from, to, .. }) in self.statements.iter().enumerate() {
            [from, to].into_iter().for_each(|end| written.add(end, position));
        }
        for Implied { address, depth, key } in implied {
            let mut steps = steps_of(&address.module, Some(address));
            steps.truncate(depth + 1);
            let mut from = Pattern::new(&[], &target_of(&steps), true);
            if !seen.insert(steps.clone()) || !written.overlapping(&from).is_empty() {
                continue;
            }
            let mut to = from.clone();
            (from.0[depth].1, to.0[depth].1) = (Some(steps[depth].1.clone()), Some(key));
            self.add(Statement { from, to, written: None });
        }
    }

    pub fn apply<'s>(&self, state: &'s State, diagnostics: &mut Vec<Diagnostic>) -> Priors<'s> {
        if !self.statements.is_empty() {
            return self.move_objects(state, diagnostics);
        }
        let stay = |stored| Prior { stored, moved_from: None };
        Priors::new(state.instances.iter().map(|(at, it)| (at.clone(), stay(it))).collect())
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn move_objects<'s>(&self, state: &'s State, diagnostics: &mut Vec<Diagnostic>) -> Priors<'s> {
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
            let next = (1..=steps.len()).rev().find_map(|length| {
                let matching = self.by_source.overlapping(&Pattern::exactly(&steps[..length]));
                let unused = matching.into_iter().filter(|next| !used.contains(next));
                unused.min_by_key(|next| (self.statements[*next].from.last_key().is_none(), *next))
            });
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

/// The addresses that hold something before any move.
struct Occupied {
    instances: HashSet<Steps>,
    resources: HashSet<Steps>,
}

impl Occupied {
    fn in_state(state: &State) -> Self {
        let instances = HashSet::with_capacity(state.instances.len());
        let mut occupied = Self { instances, resources: HashSet::new() };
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
