//! Turns `count` over a list into `for_each`, and moves the existing objects to their keys.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::conversion::{Conversion, Origins};
use super::counted::{CountedBlock, ModuleBlocks};
use super::draft::Draft;
use super::harm::unexpanded;
use super::proof::{Trial, prove_equivalent, prove_harmless};
use super::references::Job;
use super::removal::{Removal, try_removals};
use super::ties::Ties;
use super::{Declined, Remarks, Rewrite, containers};
use crate::addr::{Key, ModuleStep, Target};
use crate::analysis::analyzer::outwards;
use crate::analysis::instance_table::AppliedElements;
use crate::analysis::{Analyzer, holder, keyless};
use crate::engine::Outcome;
use crate::graph::Subject;
use crate::{Message, message};

/// Conversions that are proved by the same plans, so that a hundred cost no more plans than one.
pub struct Batch {
    /// The first block of each group of tied blocks that was tried.
    pub tried: Vec<Target>,
    /// One for each of those. The first has the edits of all.
    pub made: Result<Vec<(Rewrite, Remarks)>, Message>,
    pub declined: Vec<(Target, Declined)>,
    /// Batches for later: a block with several readings of the state to try, and the blocks inside
    /// module calls that are converted, whose moves must name the calls' new keys.
    pub postponed: Vec<Vec<Target>>,
}

/// The resource blocks and module calls whose `count` is the length of a list. Their addresses
/// have no keys.
pub fn convertible_blocks(analyzer: &Analyzer) -> Vec<Target> {
    let config = analyzer.config();
    let mut found = Vec::new();
    for id in config.ids().filter(|id| !analyzer.is_installed(&config.node(*id).folder)) {
        let step = |name: &Rc<str>| ModuleStep { name: name.clone(), key: Key::None };
        let within = config.node(id).calls.iter().map(step).collect();
        let module = ModuleBlocks { analyzer, id };
        let blocks =
            module.blocks().filter(|it| it.is_stateful() && module.counted_list(it).is_ok());
        found.extend(blocks.map(|block| block.address(&within, Key::None)));
    }
    found
}

/// As [`convert`], without the remarks.
pub fn to_for_each(
    outcome: &Outcome,
    applied_elements: &AppliedElements,
    block: &Target,
    key: Option<&str>,
) -> Result<Rewrite, Declined> {
    convert(outcome, applied_elements, block, key).map(|(rewrite, _)| rewrite)
}

/// `key` names the attribute that keys a list of objects, when more than one could.
pub fn convert(
    outcome: &Outcome,
    applied_elements: &AppliedElements,
    block: &Target,
    key: Option<&str>,
) -> Result<(Rewrite, Remarks), Declined> {
    let mut batch = convert_together(outcome, applied_elements, std::slice::from_ref(block), key)?;
    match batch.declined.pop() {
        Some((_, reason)) => Err(reason),
        None => Ok(batch.made?.pop().ok_or(message!("rewrite-tangled"))?),
    }
}

pub fn convert_together(
    outcome: &Outcome,
    applied_elements: &AppliedElements,
    blocks: &[Target],
    key: Option<&str>,
) -> Result<Batch, Message> {
    let current = Trial::run(outcome, &[], &[], &outcome.prior)?.outcome;
    if current.has_errors() {
        return Err(message!("rewrite-errors-first"));
    }
    let analyzer = Analyzer::new(&current);
    let table = analyzer.instance_table(applied_elements);
    let existing = current.plan.changes.iter().filter(|change| change.before.is_some());
    let existing: HashSet<_> =
        existing.flat_map(|it| containers(&it.address)).map(|it| keyless(&it)).collect();
    let (mut ties, mut taken) = (HashMap::new(), HashSet::new());
    let (mut tried, mut declined, mut postponed, mut conversions) =
        (vec![], vec![], vec![], vec![]);
    let header = |block: &Target| Some(analyzer.block(block)?.declaration.header);
    let (requested, mut nested): (HashSet<_>, _) =
        (blocks.iter().filter_map(header).collect(), Vec::new());
    let is_nested = |conversion: &Conversion| {
        let mut calls =
            conversion.lists.iter().flat_map(|it| outwards(Target::Module(it.within.clone())));
        calls.any(|call| header(&call).is_some_and(|it| requested.contains(&it)))
    };
    for block in blocks {
        let mut prepare = || -> Result<_, Declined> {
            let (module, first) = counted_block(&analyzer, block)?;
            let list = module.counted_list(&first)?;
            // A module that is called twice has each of its blocks twice.
            if taken.contains(&first.declaration.header) {
                return Ok(None);
            }
            let tied =
                ties.entry(module.id).or_insert_with(|| Ties::of(module)).tied_to(&first.subject);
            taken.extend(tied.iter().map(|it| it.declaration.header));
            let conversion = Conversion::new(module, tied, list, key)?;
            // Without objects here, they are taken to be in another state, applied as the list stands.
            let has_objects = conversion.lists.iter().any(|list| {
                let address = |it: &CountedBlock| keyless(&it.address(&list.within, Key::None));
                conversion.blocks.iter().any(|it| existing.contains(&address(it)))
            });
            let readings =
                if has_objects { conversion.stored_origins(&table)? } else { Vec::new() };
            Ok(Some((conversion, readings)))
        };
        match prepare() {
            Ok(None) => {}
            Ok(Some((conversion, _))) if is_nested(&conversion) => nested.push(block.clone()),
            Ok(Some((_, readings))) if readings.len() > 1 && blocks.len() > 1 => {
                postponed.push(vec![block.clone()]);
            }
            Ok(Some(prepared)) => {
                tried.push(block.clone());
                conversions.push(prepared);
            }
            Err(reason) => declined.push((block.clone(), reason)),
        }
    }
    postponed.push(nested);
    let made =
        if tried.is_empty() { Ok(Vec::new()) } else { prove(outcome, &current, &conversions) };
    Ok(Batch { tried, made, declined, postponed })
}

fn counted_block<'a>(
    analyzer: &'a Analyzer<'a>,
    block: &Target,
) -> Result<(ModuleBlocks<'a>, CountedBlock<'a>), Message> {
    let no_count = || message!("rewrite-no-count", block = block.to_string());
    let id = analyzer.config().find(&holder(block)).ok_or_else(no_count)?;
    if analyzer.is_installed(&analyzer.config().node(id).folder) {
        return Err(message!("rewrite-installed"));
    }
    let subject = match block {
        Target::Resource(instance) => Some(Subject::Resource(instance.resource.clone())),
        Target::Module(module) => module.calls().last().cloned().map(Subject::Call),
    };
    let module = ModuleBlocks { analyzer, id };
    Ok((module, subject.and_then(|it| module.block(it)).ok_or_else(no_count)?))
}

/// Each conversion comes with its readings of the state, or with none if it has no objects there.
fn prove(
    outcome: &Outcome,
    current: &Outcome,
    conversions: &[(Conversion, Vec<Origins>)],
) -> Result<Vec<(Rewrite, Remarks)>, Message> {
    let in_order: Vec<_> =
        conversions.iter().map(|(conversion, _)| conversion.in_order()).collect();
    let draft = |reading: Option<usize>| {
        let jobs = conversions.iter().zip(&in_order).map(|((conversion, stored), in_order)| {
            Job::new(conversion, reading.and_then(|it| stored.get(it)).unwrap_or(in_order))
        });
        Draft::new(current, jobs.collect())
    };
    let unshifted = draft(None)?;
    let equivalent = prove_equivalent(current, &unshifted.edits, &unshifted.moved_blocks)?;
    let readings = conversions.iter().map(|(_, stored)| stored.len()).max().unwrap_or(0);
    let attempts = (0..readings).map(|reading| {
        let draft = draft(Some(reading))?;
        let moves: Vec<_> = draft.jobs.iter().flat_map(Job::moves).collect();
        let edits = [&draft.edits[..], &draft.moved_blocks].concat();
        Ok((prove_harmless(current, &edits, &moves)?, draft))
    });
    let damage = |attempt: &Result<(Trial, Draft), Message>| {
        let plan = attempt.as_ref().ok().map(|(trial, _)| trial.outcome.plan.summary());
        plan.map_or(usize::MAX, |plan| plan.add + plan.change + plan.destroy)
    };
    let (trial, draft) = attempts.min_by_key(damage).unwrap_or(Ok((equivalent, unshifted)))?;
    if let Some(reason) = unexpanded(current, &trial.outcome) {
        return Err(reason);
    }
    let removals = try_removals(&trial.outcome, &draft.jobs);
    // The trial numbered the files anew, so its spans are mapped back to `outcome`'s files.
    let edits = trial.edits.into_iter().filter_map(|mut edit| {
        edit.span.file = outcome.sources().find(&current.sources().get(edit.span.file).path)?.id;
        Some(edit)
    });
    let (mut edits, summary) = (edits.collect(), trial.outcome.plan.summary());
    let made = draft.jobs.iter().zip(removals).map(|(job, removal)| {
        let blocks: Vec<_> = job.conversion.blocks.iter().map(CountedBlock::name).collect();
        let moves = job.moves();
        let description =
            message!("rewrite-to-for-each", blocks = blocks.join(", "), moves = moves.len());
        let edits = std::mem::take(&mut edits);
        (Rewrite { edits, moves, description, summary }, remarks(job, removal))
    });
    Ok(made.collect())
}

fn remarks(job: &Job, removal: Removal) -> Remarks {
    let mut remarks = Remarks::default();
    let notes = &mut remarks.notes;
    notes.extend(
        job.numbers_local.iter().map(|name| message!("rewrite-numbers-frozen", name = name)),
    );
    notes.extend(job.keyed_lists.iter().map(|list| message!("rewrite-list-keyed", list = list)));
    notes.extend(job.zipped_lists.iter().map(|list| message!("rewrite-list-zipped", list = list)));
    match removal {
        Removal::Untried => {}
        Removal::ShiftsNothing => notes.push(message!("rewrite-removal-safe")),
        Removal::Doubtful(doubt) => remarks.remaining_shift = Some(doubt),
    }
    remarks
}
