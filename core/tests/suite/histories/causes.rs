//! Every destroy and replacement in a generated history has a chain that ends at a real edit.

use planground_answers::{CauseStep, NodeKind, PlannedAction};
use planground_core::engine::Outcome;
use planground_core::{Argument, Message};

use super::generate;
use crate::analysis::causes::{Explained, Step, steps};

const SEEDS: u64 = 300;

fn main_text(outcome: &Outcome) -> String {
    outcome.sources().find("main.tf").unwrap().text.clone()
}

/// The lines from a top-level block's header to its end, as the generator writes them.
fn block_at(text: &str, line: usize) -> Vec<&str> {
    let lines: Vec<_> = text.lines().collect();
    let start = lines[..line].iter().rposition(|it| !it.starts_with([' ', '}'])).unwrap();
    lines[start..].iter().copied().take_while(|it| *it != "}").collect()
}

/// Checks the end of a chain against the texts and flags themselves.
fn is_real(last: &CauseStep, step: &Step) -> bool {
    let (text, options) = (main_text(&step.outcome), &step.outcome.options);
    let earlier: Vec<_> = step.earlier.iter().map(|it| main_text(it)).collect();
    let header = || {
        let name = last.address.as_ref().unwrap().split(['.', '[']).nth(1).unwrap();
        format!("\"{name}\" {{")
    };
    match &*last.text.code {
        "cause-edited" => {
            let range = last.range.as_ref().unwrap();
            let line = range.start.line as usize;
            let (block, own) = (block_at(&text, line), text.lines().nth(line - 1).unwrap());
            let differs = |old: &String| {
                let start = old.lines().position(|it| it == block[0]);
                let old = start.map(|start| block_at(old, start + 1));
                old.is_none_or(
                    |old| if own == block[0] { old != block } else { !old.contains(&own) },
                )
            };
            range.filename == "main.tf" && earlier.iter().any(differs)
        }
        "cause-block-gone" | "cause-moved-nowhere" => !text.contains(&header()),
        "cause-block-new" => earlier.iter().any(|old| !old.contains(&header())),
        "cause-imported" => text.contains("import {"),
        "cause-deposed" => step.outcome.prior.instances.values().any(|it| !it.deposed.is_empty()),
        "cause-applied" => step.earlier.len() > 1,
        "cause-requested" => !options.replace.is_empty(),
        "cause-destroying" => options.destroy,
        _ => false,
    }
}

#[test]
fn every_destroy_has_a_chain_that_ends_at_a_real_edit() {
    let (mut checked, mut faults) = (0, Vec::new());
    for seed in 0..SEEDS {
        let history = generate::history(seed);
        let planned = steps(&history, generate::dialect(seed));
        for (number, step) in planned.iter().enumerate().filter(|(_, it)| !it.outcome.has_errors())
        {
            let explained = step.explain();
            let changes =
                step.outcome.plan.changes.iter().filter(|it| it.action.planned().is_some());
            for (change, (address, chain)) in changes.zip(&explained.chains) {
                let last = chain.steps.last().expect("every change has a cause");
                checked += usize::from(change.action.destroys());
                if change.action.destroys() && !is_real(last, step) {
                    faults.push(format!(
                        "seed {seed}, step {}: {address} ends at {:?}",
                        number + 1,
                        last.text
                    ));
                }
            }
        }
        if std::env::var("SEED") == Ok(seed.to_string()) {
            println!("{history}");
        }
    }
    assert!(
        faults.is_empty(),
        "{} of {checked} (SEED=n prints one):\n{}",
        faults.len(),
        faults.join("\n")
    );
    assert!(checked > 1000, "only {checked} destroys were generated");
}

/// The updates, replacements and destroys that a summary counts.
fn counted(summary: &Option<Message>) -> usize {
    let Some(Message { code, arguments }) = summary else { return 0 };
    let counts =
        ["story-replace", "story-update", "story-destroy", "cause-objects", "cause-more-objects"];
    let part = |(_, argument): &(_, Argument)| match argument {
        Argument::Count(count) if counts.contains(&&**code) => *count,
        Argument::Message(inner) => counted(&Some(inner.clone())),
        _ => 0,
    };
    arguments.iter().map(part).sum()
}

fn listed_collateral(explained: &Explained) -> usize {
    let effects = explained.causes.groups.iter().flat_map(|group| &group.effects);
    let harmed =
        effects.filter(|it| !matches!(it.action, PlannedAction::Create | PlannedAction::Read));
    harmed.filter(|it| it.is_collateral).map(|it| it.addresses.len()).sum()
}

#[test]
fn the_summary_the_groups_and_the_graph_agree_with_the_changes() {
    for seed in 0..SEEDS / 3 {
        for step in steps(&generate::history(seed), generate::dialect(seed)) {
            for explained in [step.explain(), step.by_state_alone().explain()] {
                let effects = || explained.causes.groups.iter().flat_map(|group| &group.effects);
                let mut grouped: Vec<_> = effects().flat_map(|it| &it.addresses).collect();
                let mut planned: Vec<_> =
                    explained.chains.iter().map(|(address, _)| address).collect();
                grouped.sort();
                planned.sort();
                assert_eq!(grouped, planned, "seed {seed}");
                assert!(
                    explained.chains.iter().all(|(_, chain)| !chain.steps.is_empty()),
                    "seed {seed}"
                );

                assert_eq!(
                    counted(&explained.summary),
                    listed_collateral(&explained),
                    "seed {seed}: {}",
                    explained.story
                );

                let graph = &explained.causes.graph;
                for (position, node) in (0..).zip(&graph.nodes) {
                    let is_reached = graph.edges.iter().any(|edge| edge.to == position);
                    assert_eq!(is_reached, node.kind != NodeKind::Root, "seed {seed}: {node:?}");
                }
                let destroys = [PlannedAction::Delete, PlannedAction::Replace];
                let mut harmed =
                    effects().filter(|it| it.is_collateral && destroys.contains(&it.action));
                assert!(
                    harmed.all(|it| it.node.is_some() && !explained.story.is_empty()),
                    "seed {seed}"
                );
            }
        }
    }
}
