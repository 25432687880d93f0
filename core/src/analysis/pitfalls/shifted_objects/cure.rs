//! Finds the `state mv` commands that undo a module's shifts.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use super::scope;
use crate::addr::{ResourceInstance, Target};
use crate::analysis::batch::{BatchSize, take_unrelated};
use crate::analysis::instance_table::AppliedElements;
use crate::analysis::rewrite::{Move, Reindexing, Remarks, Rewrite, Trial, containers};
use crate::analysis::{Analyzer, holder, keyless};
use crate::engine::Outcome;
use crate::graph::{Item, NodeId};
use crate::plan::{Action, Plan};
use crate::state::State;
use crate::{Message, message, sort};

pub fn cure(
    outcome: &Outcome,
    applied: &AppliedElements,
    module: &Target,
) -> Result<(Rewrite, Remarks), Message> {
    let plan_after = |all: &[Reindexing]| -> Result<Outcome, Message> {
        let moves: Vec<_> = all.iter().flat_map(Reindexing::moves).collect();
        let state = Rc::new(moved(&outcome.prior, &moves));
        Ok(Trial::run(outcome, &[], &[], &state)?.without_errors()?.outcome)
    };
    let current = plan_after(&[])?;
    let analyzer = Analyzer::new(&current);
    let table = analyzer.instance_table(applied);
    let inside = table.groups.iter().filter(|it| scope(&analyzer, &it.block) == *module);
    let (shifted, silent): (Vec<_>, Vec<_>) =
        inside.filter_map(|group| Reindexing::of(&table, group)).partition(Reindexing::shifts);
    // A block whose values do not show its elements, such as `aws_eip`, may follow the same list.
    let shape = |it: &Reindexing| (holder(&it.block), it.went_to.len(), it.count);
    let leaders: HashMap<_, _> = shifted.iter().rev().map(|it| (shape(it), it)).collect();
    let followers = silent.into_iter().filter_map(|it| {
        let leader = *leaders.get(&shape(&it))?;
        Some(Reindexing { block: it.block, ..leader.clone() })
    });
    let chosen = shifted.iter().cloned().chain(followers).collect();
    let (chosen, best) = only_needed(&analyzer, chosen, &plan_after)?;
    if damage(&best.plan) >= damage(&current.plan) {
        return Err(message!("pitfall-reindexing-saves-nothing"));
    }
    let moves: Vec<_> = chosen.iter().flat_map(Reindexing::moves).collect();
    let description = message!("pitfall-reindexed", count = moves.len());
    let rewrite = Rewrite { edits: Vec::new(), moves, description, summary: best.plan.summary() };
    let notes = vec![message!("pitfall-reindexed-once")];
    Ok((rewrite, Remarks { notes, needs_commands: true, ..Remarks::default() }))
}

/// Each block's moves stay only if the plan is worse without them. Also gives the plan of those.
fn only_needed(
    analyzer: &Analyzer,
    mut chosen: Vec<Reindexing>,
    plan_after: &dyn Fn(&[Reindexing]) -> Result<Outcome, Message>,
) -> Result<(Vec<Reindexing>, Outcome), Message> {
    let without = |chosen: &[Reindexing], blocks: &[Target]| {
        let (blocks, mut fewer): (HashSet<_>, _) = (blocks.iter().collect(), chosen.to_vec());
        fewer.retain(|it| !blocks.contains(&keyless(&it.block)));
        plan_after(&fewer).map(|outcome| (fewer, outcome))
    };
    let mut best = plan_after(&chosen)?;
    let blocks: BTreeSet<_> = chosen.iter().map(|it| keyless(&it.block)).collect();
    let (mut untried, mut doubtful) = (Vec::from_iter(blocks), Vec::new());
    // One plan shows which of many unrelated blocks suffer themselves.
    while !untried.is_empty() {
        let batch = take_unrelated(analyzer.graph(), &mut untried, |block| nodes(analyzer, block));
        if batch.len() == 1 {
            doubtful.extend(batch);
            continue;
        }
        let (less, more) =
            (damage_by_block(&best.plan), damage_by_block(&without(&chosen, &batch)?.1.plan));
        doubtful.extend(batch.into_iter().filter(|block| more.get(block) <= less.get(block)));
    }
    sort::ascending(&mut doubtful);
    let (mut rest, mut size) = (&doubtful[..], BatchSize::all());
    while let Some(batch) = rest.chunks(size.most()).next() {
        let (fewer, outcome) = without(&chosen, batch)?;
        let is_needless = match batch {
            [_] => damage(&outcome.plan) <= damage(&best.plan),
            _ => damage_by_block(&outcome.plan) == damage_by_block(&best.plan),
        };
        let Some(verdict) = size.verdict(batch.len(), is_needless.then_some(()).ok_or(())) else {
            continue;
        };
        if verdict.is_ok() {
            (chosen, best) = (fewer, outcome);
        }
        rest = &rest[batch.len()..];
    }
    Ok((chosen, best))
}

/// A module call also has the node that stands for its contents.
fn nodes(analyzer: &Analyzer, block: &Target) -> Vec<NodeId> {
    let (graph, own) = (analyzer.graph(), analyzer.block(block).map(|it| it.node));
    let call = own.filter(|_| matches!(block, Target::Module(_)));
    own.into_iter()
        .chain(call.and_then(|call| graph.find(graph[call].module, &Item::Close)))
        .collect()
}

/// As [`damage`], for each resource block and module call that has any.
fn damage_by_block(plan: &Plan) -> HashMap<Target, (usize, usize)> {
    let mut found = HashMap::<_, (usize, usize)>::new();
    for change in plan.changes.iter().filter(|it| it.action != Action::NoOp) {
        for container in containers(&change.address) {
            let (destroyed, others) = found.entry(keyless(&container)).or_default();
            *if change.action.destroys() { destroyed } else { others } += 1;
        }
    }
    found
}

fn damage(plan: &Plan) -> (usize, usize) {
    let summary = plan.summary();
    (summary.destroy, summary.change + summary.add)
}

/// The state after `state mv` has made each move in turn.
fn moved(state: &State, moves: &[Move]) -> State {
    let mut origins = HashMap::new();
    for Move { from, to } in moves {
        let origin = origins.remove(from).unwrap_or(from);
        origins.insert(to, origin);
    }
    let destinations: HashMap<_, _> =
        origins.into_iter().map(|(to, origin)| (origin, to)).collect();
    let address =
        |stored: &ResourceInstance| match containers(stored).find_map(|it| destinations.get(&it)) {
            Some(Target::Resource(to)) => to.clone(),
            Some(Target::Module(to)) => {
                let inner = stored.module.steps().iter().skip(to.steps().len());
                ResourceInstance {
                    module: to.steps().iter().chain(inner).cloned().collect(),
                    ..stored.clone()
                }
            }
            None => stored.clone(),
        };
    let instances = state.instances.iter().map(|(at, instance)| (address(at), instance.clone()));
    State { instances: sort::into_map(instances), ..state.clone() }
}
