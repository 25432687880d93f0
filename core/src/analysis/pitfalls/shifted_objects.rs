//! Indexes that shift in a block that cannot be rewritten, as in a downloaded module. Its objects
//! can still move.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use foldhash::HashSet;

use super::{Cure, Cured, Pitfall};
use crate::addr::{ResourceInstance, Target};
use crate::analysis::analyzer::outwards;
use crate::analysis::instance_table::{AppliedElements, Group, InstanceTable};
use crate::analysis::rewrite::{Move, Reindexing, Remarks, Rewrite, Trial, containers};
use crate::analysis::{Analyzer, holder, keyless};
use crate::engine::Outcome;
use crate::plan::Plan;
use crate::state::State;
use crate::{Message, message};

/// `convertible` holds the blocks that are better rewritten with `for_each`.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn find(
    analyzer: &Analyzer,
    table: &InstanceTable,
    convertible: &HashSet<Target>,
) -> Vec<Pitfall> {
    let mut by_scope = BTreeMap::<_, Vec<_>>::new();
    for group in
        table.groups.iter().filter(|it| is_harmed(it) && !convertible.contains(&keyless(&it.block)))
    {
        if Reindexing::of(table, group).is_some_and(|it| it.shifts()) {
            by_scope.entry(scope(analyzer, &group.block)).or_default().push(&group.block);
        }
    }
    let pitfall = |(scope, blocks): (Target, Vec<&Target>)| {
        let block = *blocks.first()?;
        let shown = if scope.module().is_root() { block } else { &scope };
        let span = analyzer.block(shown)?.declaration.header;
        let (name, module) = (block.to_string(), scope.to_string());
        let text = match is_installed(analyzer, block) {
            true => message!("pitfall-installed-shift", block = name, module = module),
            false => message!("pitfall-unkeyed-shift", block = name),
        };
        let pitfall = Pitfall::new(text, span, Some(shown), Some(Cure::Reindex(scope.clone())));
        Some(Pitfall { victims: blocks.into_iter().map(keyless).collect(), ..pitfall })
    };
    by_scope.into_iter().filter_map(pitfall).collect()
}

pub fn is_harmed(group: &Group) -> bool {
    group.is_positional && group.members.iter().any(|row| row.is_collateral)
}

fn is_installed(analyzer: &Analyzer, block: &Target) -> bool {
    let config = analyzer.config();
    config.find(&holder(block)).is_some_and(|id| analyzer.is_installed(&config.node(id).folder))
}

/// The module whose blocks move together, without keys: the block's own, or the outermost
/// downloaded one around it.
fn scope(analyzer: &Analyzer, block: &Target) -> Target {
    let call = outwards(block.clone()).skip(1).find(|it| !is_installed(analyzer, it));
    call.map_or(Target::Module(Default::default()), |call| keyless(&call))
}

pub fn cure(outcome: &Outcome, applied: &AppliedElements, module: &Target) -> Cured {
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
    let followers = silent.into_iter().filter_map(|it| {
        let shape = |it: &Reindexing| (holder(&it.block), it.went_to.len(), it.count);
        let leader = shifted.iter().find(|leader| shape(leader) == shape(&it))?;
        Some(Reindexing { block: it.block, ..leader.clone() })
    });
    let mut chosen: Vec<_> = shifted.iter().cloned().chain(followers).collect();
    let mut best = plan_after(&chosen)?;
    // Each block's moves stay only if the plan is worse without them.
    for block in chosen.iter().map(|it| keyless(&it.block)).collect::<BTreeSet<_>>() {
        let mut fewer = chosen.clone();
        fewer.retain(|it| keyless(&it.block) != block);
        let without = plan_after(&fewer)?;
        if damage(&without.plan) <= damage(&best.plan) {
            (chosen, best) = (fewer, without);
        }
    }
    if damage(&best.plan) >= damage(&current.plan) {
        return Err(message!("pitfall-reindexing-saves-nothing"));
    }
    let moves: Vec<_> = chosen.iter().flat_map(Reindexing::moves).collect();
    let description = message!("pitfall-reindexed", count = moves.len());
    let rewrite = Rewrite { edits: Vec::new(), moves, description, summary: best.plan.summary() };
    let notes = vec![message!("pitfall-reindexed-once")];
    Ok((rewrite, Remarks { notes, needs_commands: true, ..Remarks::default() }))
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
    State { instances: crate::sort::into_map(instances), ..state.clone() }
}
