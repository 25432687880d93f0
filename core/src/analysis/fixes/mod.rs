//! Makes every rewrite that applies, each on the result of the one before.

mod cures;
mod hints;
mod known_keys;

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::instance_table::AppliedElements;
use super::rewrite::{
    Batch, Declined, Remarks, Rewrite, containers, convert_together, convertible_blocks, renames,
};
use super::{Analyzer, EditedFiles, keyless};
use crate::addr::Target;
use crate::engine::Outcome;
use crate::{Message, message};

/// The most batches of fixes and cures in one run, since each costs plans. A second run makes the rest.
const MOST_BATCHES: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// Only this block, or the blocks inside this module.
    pub address: Option<&'a Target>,
    /// The attribute that keys lists of objects.
    pub key: Option<&'a str>,
}

#[derive(Default)]
pub struct Repair {
    /// Where the same plans proved several, the first has the edits of all.
    pub made: Vec<Rewrite>,
    /// One for each of `made`.
    pub remarks: Vec<Remarks>,
    pub declined: Vec<(Target, Declined)>,
    /// The new text of each file that changes, by path from the root module.
    pub files: BTreeMap<String, String>,
}

/// A rewrite that is safe for the configuration as it was planned, and is about to be made.
pub struct Proposal<'a> {
    /// The texts that earlier rewrites have changed, by path from the root module.
    pub before: &'a BTreeMap<String, String>,
    /// The same with this rewrite.
    pub after: &'a BTreeMap<String, String>,
    pub has_moves: bool,
}

/// The host's say on each rewrite. An error declines it, with that reason.
pub type Check<'a> = &'a dyn Fn(&Proposal) -> Result<(), Message>;

struct Repairer<'a> {
    original: &'a Outcome,
    latest: Option<Outcome>,
    request: &'a Request<'a>,
    applied: &'a AppliedElements,
    check: Check<'a>,
    repair: Repair,
    batches: usize,
}

pub fn repair(outcome: &Outcome, request: &Request) -> Repair {
    repair_checked(outcome, request, &AppliedElements::default(), &|_| Ok(()))
}

/// As [`repair`], for a host that knows of other deployments of the same files.
pub fn repair_checked(
    outcome: &Outcome,
    request: &Request,
    applied: &AppliedElements,
    check: Check,
) -> Repair {
    let mut repairer = Repairer::edit(outcome, request, applied, check);
    repairer.cure_pitfalls(true);
    repairer.explain_idleness();
    repairer.repair
}

/// Only what a patch can hold. It spends no plan on commands, or on why there is nothing to do.
pub fn repair_by_edits(outcome: &Outcome, request: &Request, applied: &AppliedElements) -> Repair {
    Repairer::edit(outcome, request, applied, &|_| Ok(())).repair
}

impl<'a> Repairer<'a> {
    fn edit(
        original: &'a Outcome,
        request: &'a Request,
        applied: &'a AppliedElements,
        check: Check<'a>,
    ) -> Self {
        let (latest, repair, batches) = Default::default();
        let mut repairer = Self { original, latest, request, applied, check, repair, batches };
        repairer.follow_hints();
        repairer.cure_pitfalls(false);
        repairer.give_known_keys();
        repairer.keep_renamed();
        repairer.key_counted_blocks();
        repairer
    }

    fn may_go_on(&self) -> bool {
        self.batches < MOST_BATCHES
    }

    fn outcome(&self) -> &Outcome {
        self.latest.as_ref().unwrap_or(self.original)
    }

    fn is_wanted(&self, block: &Target) -> bool {
        self.request.address.is_none_or(|wanted| match (keyless(wanted), keyless(block)) {
            (Target::Module(wanted), block) => block.module().steps().starts_with(wanted.steps()),
            (wanted, block) => wanted == block,
        })
    }

    fn is_wanted_in(&self, block: Option<&Target>) -> bool {
        block.map_or(self.request.address.is_none(), |it| self.is_wanted(it))
    }

    fn decline(&mut self, block: Target, reason: Message) {
        self.repair.declined.push((block, reason.into()));
    }

    fn declined_blocks(&self) -> HashSet<&Target> {
        self.repair.declined.iter().map(|(block, _)| block).collect()
    }

    /// Makes rewrites that were proved together, unless the host objects.
    fn try_to_make(&mut self, made: Vec<(Rewrite, Remarks)>) -> Result<(), Message> {
        let (outcome, tangled) = (self.outcome(), || message!("rewrite-tangled"));
        let edits: Vec<_> = made.iter().flat_map(|(it, _)| it.edits.clone()).collect();
        let files = EditedFiles::new(&outcome.evaluation.project.sources, &edits);
        let files = Rc::new(files.ok_or_else(tangled)?);
        let after = outcome.replan(files.clone()).ok_or_else(tangled)?;
        let mut texts = self.repair.files.clone();
        texts.extend(files.texts.clone());
        let has_moves = made.iter().any(|(it, _)| !it.moves.is_empty());
        (self.check)(&Proposal { before: &self.repair.files, after: &texts, has_moves })?;
        let planned = after.plan.summary();
        for (rewrite, remarks) in made {
            let summary = if remarks.needs_commands { rewrite.summary } else { planned };
            self.repair.made.push(Rewrite { summary, ..rewrite });
            self.repair.remarks.push(remarks);
        }
        (self.repair.files, self.latest) = (texts, Some(after));
        self.batches += 1;
        Ok(())
    }

    /// As [`Self::try_to_make`], without remarks.
    fn try_to_make_all(&mut self, rewrites: Vec<Rewrite>) -> Result<(), Message> {
        self.try_to_make(rewrites.into_iter().map(|it| (it, Remarks::default())).collect())
    }

    fn keep_renamed(&mut self) -> Option<()> {
        let is_wanted = |from: &Target, to: &Target| self.is_wanted(from) || self.is_wanted(to);
        let rewrite = renames(self.outcome(), &is_wanted)?;
        let block = keyless(&rewrite.moves.first()?.to);
        self.try_to_make_all(vec![rewrite]).map_err(|reason| self.decline(block, reason)).ok()
    }

    /// Tries all the blocks at once, and halves a batch that fails until the fault is found.
    fn key_counted_blocks(&mut self) {
        // A block without instances has nothing to keep, and its refusal would concern nobody.
        let changes = self.outcome().plan.changes.iter();
        let mut planned: HashSet<_> =
            changes.flat_map(|it| containers(&it.address)).map(|it| keyless(&it)).collect();
        let expansions = self.outcome().plan.expansions.iter();
        let filled = expansions.filter(|it| it.keys.as_ref().is_none_or(|keys| !keys.is_empty()));
        planned.extend(filled.map(|it| keyless(&it.block)));
        let mut blocks = convertible_blocks(&Analyzer::new(self.outcome()));
        blocks.retain(|block| self.is_wanted(block) && planned.contains(block));
        let mut batches = vec![blocks];
        while let Some(mut blocks) = batches.pop() {
            let left: HashSet<_> =
                convertible_blocks(&Analyzer::new(self.outcome())).into_iter().collect();
            blocks.retain(|block| left.contains(block));
            batches.extend(self.convert(&blocks).into_iter().flatten().rev());
        }
    }

    /// Answers with the batches that are still to be tried.
    fn convert(&mut self, blocks: &[Target]) -> Option<Vec<Vec<Target>>> {
        let first = blocks.first()?.clone();
        let batch = convert_together(self.outcome(), self.applied, blocks, self.request.key);
        let Batch { mut tried, made, declined, postponed } =
            batch.map_err(|reason| self.decline(first, reason)).ok()?;
        self.repair.declined.extend(declined);
        let mut batches = Vec::new();
        match made.and_then(|made| if made.is_empty() { Ok(()) } else { self.try_to_make(made) }) {
            Ok(()) => {}
            Err(_) if tried.len() > 1 => {
                let second_half = tried.split_off(tried.len() / 2);
                batches = vec![tried, second_half];
            }
            Err(reason) => self.decline(tried.pop()?, reason),
        }
        batches.extend(postponed.into_iter().filter(|blocks| !blocks.is_empty()));
        Some(batches)
    }

    /// If nothing was said of the block that was named, trying to convert it gives a reason.
    fn explain_idleness(&mut self) {
        if self.repair.made.is_empty() && self.repair.declined.is_empty() {
            self.convert(&Vec::from_iter(self.request.address.map(keyless)));
        }
    }
}
