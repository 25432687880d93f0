//! Makes every rewrite that applies, each on the result of the one before.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::hints::Remedy;
use super::instance_table::AppliedElements;
use super::rewrite::{
    Batch, Declined, Remarks, Rewrite, containers, convert_together, convertible_blocks, renames,
};
use super::unknown::Obstacle;
use super::{Analyzer, EditedFiles, TextEdit, keyless};
use crate::addr::{Key, Target};
use crate::engine::Outcome;
use crate::{Message, message};

/// The most hints that one run fixes, since each costs a plan. A second run fixes the rest.
const MOST_FIXES: usize = 200;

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
    let repair = Repair::default();
    let mut repairer =
        Repairer { original: outcome, latest: None, request, applied, check, repair };
    repairer.follow_hints();
    repairer.cure_pitfalls(false);
    repairer.give_known_keys();
    repairer.keep_renamed();
    repairer.key_counted_blocks();
    repairer.cure_pitfalls(true);
    repairer.explain_idleness();
    repairer.repair
}

impl Repairer<'_> {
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

    fn is_declined(&self, block: &Target) -> bool {
        self.repair.declined.iter().any(|(declined, _)| declined == block)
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
        Ok(())
    }

    /// Makes a rewrite, or notes why not.
    fn make(&mut self, block: Target, rewrite: Rewrite) {
        if let Err(reason) = self.try_to_make(vec![(rewrite, Remarks::default())]) {
            self.repair.declined.push((block, reason.into()));
        }
    }

    fn make_edits(&mut self, block: Target, edits: Vec<TextEdit>, description: Message) {
        let summary = Default::default();
        self.make(block, Rewrite { edits, description, moves: Vec::new(), summary });
    }

    /// One at a time, since a fix can uncover the next mistake.
    fn follow_hints(&mut self) -> Option<()> {
        loop {
            let outcome = self.outcome();
            let errors = |it: &Outcome| it.diagnostics.iter().filter(|it| it.is_error()).count();
            let is_safe = |edits: &[TextEdit]| {
                let files = EditedFiles::new(&outcome.evaluation.project.sources, edits);
                files.and_then(|files| outcome.replan(Rc::new(files))).is_some_and(|after| {
                    errors(&after) <= errors(outcome)
                        && after.plan.summary().destroy <= outcome.plan.summary().destroy
                        && secret_keys(&after) <= secret_keys(outcome)
                })
            };
            let (block, edits, text) = Analyzer::new(outcome)
                .hints()
                .into_iter()
                .find_map(|hint| {
                    let is_wanted = self.is_wanted_in(hint.block.as_ref());
                    let block = hint.block.unwrap_or(Target::Module(Default::default()));
                    let Remedy::Edits(edits) = hint.remedy else { return None };
                    (is_wanted && !self.is_declined(&block) && is_safe(&edits))
                        .then_some((block, edits, hint.text))
                })
                .filter(|_| self.repair.made.len() < MOST_FIXES)?;
            self.make_edits(block, edits, text);
        }
    }

    /// Commands come in a round of their own, the last, since no later plan would see their moves.
    fn cure_pitfalls(&mut self, by_commands: bool) -> Option<()> {
        let mut settled = HashSet::new();
        while self.repair.made.len() < MOST_FIXES {
            let (outcome, analyzer) = (self.outcome(), Analyzer::new(self.outcome()));
            let pitfalls = analyzer.pitfalls(outcome, &analyzer.instance_table(self.applied));
            let (pitfall, cure) = pitfalls.into_iter().find_map(|it| {
                let is_due = it.needs_commands() == by_commands
                    && it.concerns(&|block| self.is_wanted_in(block))
                    && !settled.contains(&(it.block.clone(), it.text.clone()));
                let cure = is_due.then(|| it.cure(outcome, self.applied))??;
                Some((it, cure))
            })?;
            let refusal = cure.and_then(|made| self.try_to_make(vec![made])).err();
            if refusal.is_some() || by_commands {
                settled.insert((pitfall.block.clone(), pitfall.text));
            }
            let block = pitfall.block.unwrap_or(Target::Module(Default::default()));
            self.repair.declined.extend(refusal.map(|reason| (block, reason.into())));
        }
        Some(())
    }

    /// Gives known keys to each `for_each` over unknown values. The loop ends, since each rewrite
    /// leaves fewer errors or is declined.
    fn give_known_keys(&mut self) {
        loop {
            let (outcome, analyzer) = (self.outcome(), Analyzer::new(self.outcome()));
            let mut wanted = analyzer.unknown_keys();
            wanted.retain(|keys| {
                keys.obstacle == Obstacle::KnownAfterApply
                    && self.is_wanted(&keys.block)
                    && !self.is_declined(&keys.block)
            });
            let found = wanted.iter().find_map(|keys| Some((keys, analyzer.rekey(keys, outcome)?)));
            let Some((keys, rekeying)) = found else {
                let reason = || message!("rewrite-no-known-keys").into();
                return self
                    .repair
                    .declined
                    .extend(wanted.into_iter().map(|it| (it.block, reason())));
            };
            let description = message!("rewrite-known-keys", block = keys.block.to_string());
            self.make_edits(keys.block.clone(), rekeying.edits, description);
        }
    }

    fn keep_renamed(&mut self) -> Option<()> {
        let is_wanted = |from: &Target, to: &Target| self.is_wanted(from) || self.is_wanted(to);
        let rewrite = renames(self.outcome(), &is_wanted)?;
        self.make(keyless(&rewrite.moves.first()?.to), rewrite);
        Some(())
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
            batch.map_err(|reason| self.repair.declined.push((first, reason.into()))).ok()?;
        self.repair.declined.extend(declined);
        let mut batches = Vec::new();
        match made.and_then(|made| if made.is_empty() { Ok(()) } else { self.try_to_make(made) }) {
            Ok(()) => {}
            Err(_) if tried.len() > 1 => {
                let second_half = tried.split_off(tried.len() / 2);
                batches = vec![tried, second_half];
            }
            Err(reason) => self.repair.declined.push((tried.pop()?, reason.into())),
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

/// How many instance keys show a value that a provider marks sensitive.
fn secret_keys(outcome: &Outcome) -> usize {
    let analyzer = Analyzer::new(outcome);
    let keys =
        outcome.plan.expansions.iter().flat_map(|it| it.keys.iter().flat_map(|it| it.iter()));
    keys.filter(|key| matches!(key, Key::Name(name) if analyzer.is_secret(name))).count()
}
