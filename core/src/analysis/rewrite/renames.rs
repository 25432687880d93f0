//! Spots a destroy and a create that are one object under a new key, name or module.

use std::collections::{BTreeSet, HashMap};

use super::proof::{Trial, stored_at};
use super::{Move, Rewrite};
use crate::addr::{Key, ModuleInstance, ModuleStep, ResourceInstance, Target};
use crate::engine::Outcome;
use crate::message;
use crate::plan::{Action, Plan, ResourceChange};
use crate::value::Value;

type Pair<'a> = (&'a ResourceInstance, &'a ResourceInstance);

/// `moved` blocks after which the objects are kept, as they are or updated in place.
pub fn renames(outcome: &Outcome, is_wanted: &dyn Fn(&Target, &Target) -> bool) -> Option<Rewrite> {
    let mut pairs = pairs(&outcome.plan);
    pairs.retain(|pair| {
        let Move { from, to } = one_instance(pair);
        is_wanted(&from, &to)
    });
    // No real state has a stand-in, so none can move to or from a real key.
    pairs.retain(|(from, to)| from.is_stand_in() == to.is_stand_in());
    if pairs.is_empty() || outcome.has_errors() {
        return None;
    }
    let attempt = |moves: Vec<Move>| {
        let trial =
            Trial::run(outcome, &[], &moves, &outcome.prior).and_then(Trial::without_errors);
        Some((trial.ok()?, moves))
    };
    let is_kept = |trial: &Trial, (from, to): &Pair| {
        trial
            .outcome
            .plan
            .change(to)
            .is_some_and(|it| stored_at(it) == *from && !it.action.destroys())
    };
    let (first, _) = attempt(pairs.iter().map(one_instance).collect())?;
    pairs.retain(|pair| is_kept(&first, pair));
    let is_sound = |(trial, _): &(Trial, Vec<Move>)| {
        pairs.iter().all(|pair| is_kept(trial, pair))
            && !trial.changes_not_in(&outcome.plan).any(|change| change.action.is_replace())
    };
    let widest: BTreeSet<_> = pairs.iter().map(widest).collect();
    let (trial, moves) = (attempt(widest.into_iter().collect()).filter(is_sound))
        .or_else(|| attempt(pairs.iter().map(one_instance).collect()).filter(is_sound))?;
    let (from, to) = (moves.first()?.from.to_string(), moves.first()?.to.to_string());
    let description = message!("rewrite-renamed", from = from, to = to, others = moves.len() - 1);
    Some(Rewrite { edits: trial.edits, moves, description, summary: trial.outcome.plan.summary() })
}

/// The destroys and creates that look like one object. Unlike [`renames`], it plans nothing.
pub fn likely_renames(plan: &Plan) -> Vec<Move> {
    pairs(plan).iter().map(one_instance).collect()
}

fn one_instance((from, to): &Pair) -> Move {
    Move { from: Target::Resource((*from).clone()), to: Target::Resource((*to).clone()) }
}

/// The broadest move that covers a pair: of a module call, a module instance or a whole block.
/// `a.old[0]` to `a.new[0]` gives `a.old` to `a.new`, so one `moved` block serves all instances.
fn widest(pair @ (from, to): &Pair) -> Move {
    let (old, new) = (from.module.steps(), to.module.steps());
    if (&from.resource, &from.key) == (&to.resource, &to.key) && old.len() == new.len() {
        let depth = old.iter().zip(new).rposition(|(old, new)| old != new).unwrap_or(0);
        let is_whole_call = old.get(depth).map(|it| &it.key) == new.get(depth).map(|it| &it.key);
        let end = |steps: &[ModuleStep]| {
            let mut steps: Vec<_> = steps.iter().take(depth + 1).cloned().collect();
            if let Some(last) = steps.last_mut().filter(|_| is_whole_call) {
                last.key = Key::None;
            }
            Target::Module(ModuleInstance::from_iter(steps))
        };
        return Move { from: end(old), to: end(new) };
    }
    if from.key != to.key {
        return one_instance(pair);
    }
    let block =
        |it: &ResourceInstance| Target::Resource(ResourceInstance { key: Key::None, ..it.clone() });
    Move { from: block(from), to: block(to) }
}

/// Pairs destroys with creates of the same type: first by equal arguments, then by similar
/// addresses. A pair counts only if neither side has another match.
pub(crate) fn pairs(plan: &Plan) -> Vec<Pair<'_>> {
    let with_action = |action| {
        let is_plain = |it: &&ResourceChange| it.deposed.is_none() && it.previous_address.is_none();
        plan.changes.iter().filter(|it| it.action == action).filter(is_plain).collect::<Vec<_>>()
    };
    let (mut gone, mut new) = (with_action(Action::Delete), with_action(Action::Create));
    if gone.is_empty() || new.is_empty() {
        return Vec::new();
    }
    let known = known_arguments(&new);
    let arguments = |change: &ResourceChange| {
        let object = change.after.as_ref().or(change.before.as_ref());
        let names = known.get(&*change.address.resource.type_name).into_iter().flatten();
        names.map(|name| object?.get(name).map(Value::serial_form)).collect::<Vec<_>>()
    };
    let module_keys = |it: &ResourceInstance| {
        it.module.steps().iter().map(|it| it.key.to_string()).collect::<String>()
    };
    let signatures: [&dyn Fn(&ResourceChange) -> String; 5] = [
        &|it| format!("{:?}{}{}", arguments(it), module_keys(&it.address), it.address.key),
        &|it| format!("{:?}", arguments(it)),
        &|it| format!("{}{}{}", module_keys(&it.address), it.address.resource, it.address.key),
        &|it| format!("{}{}", it.address.keyless(), it.address.key),
        &|it| format!("{}.{}", it.address.module, it.address.resource),
    ];
    let mut pairs = super::alike::pairs(&gone, &new);
    for signature in signatures {
        let taken: BTreeSet<_> = pairs.iter().flat_map(|(from, to)| [*from, *to]).collect();
        [&mut gone, &mut new]
            .into_iter()
            .for_each(|side| side.retain(|it| !taken.contains(&it.address)));
        let mut alike = HashMap::<_, [Vec<&ResourceInstance>; 2]>::new();
        for (side, changes) in [&gone, &new].into_iter().enumerate() {
            for change in changes {
                let kind = (&change.address.resource.type_name, signature(change));
                alike.entry(kind).or_default()[side].push(&change.address);
            }
        }
        let found = alike.values().filter_map(|[gone, new]| match (&gone[..], &new[..]) {
            ([from], [to]) => Some((*from, *to)),
            _ => None,
        });
        pairs.extend(found);
    }
    pairs.sort();
    pairs
}

/// For each type, the attributes that are set and known in all of its new objects.
fn known_arguments<'a>(new: &[&'a ResourceChange]) -> HashMap<&'a str, Vec<&'a str>> {
    let mut known = HashMap::<_, Vec<&str>>::new();
    for change in new {
        let Some(fields) = change.after.as_ref().and_then(Value::as_fields) else { continue };
        let names = known
            .entry(&*change.address.resource.type_name)
            .or_insert_with(|| fields.names().iter().map(|name| &**name).collect());
        names.retain(|name| {
            fields.get(name).is_some_and(|it| it.is_wholly_known() && !it.is_null())
        });
    }
    known
}
