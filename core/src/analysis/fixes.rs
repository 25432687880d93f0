//! Makes every rewrite that applies, each on the result of the one before.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::hints::Remedy;
use super::instance_table::AppliedElements;
use super::rewrite::{Declined, Rewrite, convertible_blocks, renames, to_for_each};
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
    pub made: Vec<Rewrite>,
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
    repairer.give_known_keys();
    repairer.keep_renamed();
    repairer.key_counted_blocks();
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

    fn is_declined(&self, block: &Target) -> bool {
        self.repair.declined.iter().any(|(declined, _)| declined == block)
    }

    /// Makes the rewrite, or notes why the host declines it. `None` if its edits cannot be planned.
    fn make(&mut self, block: Target, rewrite: Rewrite) -> Option<()> {
        let outcome = self.outcome();
        let files = Rc::new(EditedFiles::new(&outcome.evaluation.project.sources, &rewrite.edits)?);
        let after = outcome.replan(files.clone())?;
        let mut texts = self.repair.files.clone();
        texts.extend(files.texts.clone());
        let has_moves = !rewrite.moves.is_empty();
        match (self.check)(&Proposal { before: &self.repair.files, after: &texts, has_moves }) {
            Ok(()) => {
                self.repair.files = texts;
                self.repair.made.push(Rewrite { summary: after.plan.summary(), ..rewrite });
                self.latest = Some(after);
            }
            Err(reason) => self.repair.declined.push((block, reason.into())),
        }
        Some(())
    }

    fn make_edits(
        &mut self,
        block: Target,
        edits: Vec<TextEdit>,
        description: Message,
    ) -> Option<()> {
        let summary = Default::default();
        self.make(block, Rewrite { edits, description, moves: Vec::new(), summary })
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
                    let is_wanted = hint
                        .block
                        .as_ref()
                        .map_or(self.request.address.is_none(), |it| self.is_wanted(it));
                    let block = hint.block.unwrap_or(Target::Module(Default::default()));
                    let Remedy::Edits(edits) = hint.remedy else { return None };
                    (is_wanted && !self.is_declined(&block) && is_safe(&edits))
                        .then_some((block, edits, hint.text))
                })
                .filter(|_| self.repair.made.len() < MOST_FIXES)?;
            self.make_edits(block, edits, text)?;
        }
    }

    /// Gives known keys to each `for_each` over unknown values. The loop ends, since each rewrite
    /// leaves fewer errors or is declined.
    fn give_known_keys(&mut self) -> Option<()> {
        loop {
            let (outcome, analyzer) = (self.outcome(), Analyzer::new(self.outcome()));
            let mut wanted = analyzer.unknown_keys();
            wanted.retain(|keys| self.is_wanted(&keys.block) && !self.is_declined(&keys.block));
            let (block, rekeying) = wanted.into_iter().find_map(|keys| {
                let rekeying = analyzer.rekey(&keys, outcome)?;
                Some((keys.block, rekeying))
            })?;
            let description = message!("rewrite-known-keys", block = block.to_string());
            self.make_edits(block, rekeying.edits, description)?;
        }
    }

    fn keep_renamed(&mut self) -> Option<()> {
        let is_wanted = |from: &Target, to: &Target| self.is_wanted(from) || self.is_wanted(to);
        let rewrite = renames(self.outcome(), &is_wanted)?;
        self.make(keyless(&rewrite.moves.first()?.to), rewrite)
    }

    fn key_counted_blocks(&mut self) {
        let convertible = |outcome: &Outcome| convertible_blocks(&Analyzer::new(outcome));
        let mut blocks = convertible(self.outcome());
        blocks.retain(|block| self.is_wanted(block));
        if blocks.is_empty() && self.repair.made.is_empty() && self.repair.declined.is_empty() {
            // The named block cannot be converted. Trying it anyway gives the reason to report.
            blocks.extend(self.request.address.map(keyless));
        }
        for block in blocks {
            if self.latest.as_ref().is_some_and(|latest| !convertible(latest).contains(&block)) {
                continue;
            }
            match to_for_each(self.outcome(), self.applied, &block, self.request.key) {
                Ok(rewrite) => _ = self.make(block, rewrite),
                Err(declined) => self.repair.declined.push((block, declined)),
            }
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
