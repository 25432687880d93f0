//! Makes every rewrite that applies, each on the result of the one before.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::hints::Remedy;
use super::instance_table::AppliedElements;
use super::rewrite::{Declined, Rewrite, convertible_blocks, renames, to_for_each};
use super::{Analyzer, EditedFiles, TextEdit, keyless};
use crate::addr::Target;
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

struct Repairer<'a> {
    original: &'a Outcome,
    latest: Option<Outcome>,
    request: &'a Request<'a>,
    repair: Repair,
}

pub fn repair(outcome: &Outcome, request: &Request) -> Repair {
    let mut repairer =
        Repairer { original: outcome, latest: None, request, repair: Repair::default() };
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

    fn make(&mut self, rewrite: Rewrite) -> Option<()> {
        let outcome = self.outcome();
        let files = Rc::new(EditedFiles::new(&outcome.evaluation.project.sources, &rewrite.edits)?);
        let after = outcome.replan(files.clone())?;
        self.repair.files.extend(files.texts.clone());
        self.repair.made.push(Rewrite { summary: after.plan.summary(), ..rewrite });
        self.latest = Some(after);
        Some(())
    }

    fn make_edits(&mut self, edits: Vec<TextEdit>, description: Message) -> Option<()> {
        self.make(Rewrite { edits, description, moves: Vec::new(), summary: Default::default() })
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
                })
            };
            let (edits, text) = Analyzer::new(outcome)
                .hints()
                .into_iter()
                .find_map(|hint| {
                    let is_wanted = hint
                        .block
                        .as_ref()
                        .map_or(self.request.address.is_none(), |it| self.is_wanted(it));
                    let Remedy::Edits(edits) = hint.remedy else { return None };
                    (is_wanted && is_safe(&edits)).then_some((edits, hint.text))
                })
                .filter(|_| self.repair.made.len() < MOST_FIXES)?;
            self.make_edits(edits, text)?;
        }
    }

    /// Gives known keys to each `for_each` over unknown values. The loop ends, since each rewrite
    /// leaves fewer errors.
    fn give_known_keys(&mut self) -> Option<()> {
        loop {
            let (outcome, analyzer) = (self.outcome(), Analyzer::new(self.outcome()));
            let wanted =
                analyzer.unknown_keys().into_iter().filter(|keys| self.is_wanted(&keys.block));
            let (block, rekeying) = wanted.into_iter().find_map(|keys| {
                let rekeying = analyzer.rekey(&keys, outcome)?;
                Some((keys.block.to_string(), rekeying))
            })?;
            self.make_edits(rekeying.edits, message!("rewrite-known-keys", block = block))?;
        }
    }

    fn keep_renamed(&mut self) -> Option<()> {
        let is_wanted = |from: &Target, to: &Target| self.is_wanted(from) || self.is_wanted(to);
        self.make(renames(self.outcome(), &is_wanted)?)
    }

    fn key_counted_blocks(&mut self) {
        let convertible = |outcome: &Outcome| convertible_blocks(&Analyzer::new(outcome));
        let mut blocks = convertible(self.outcome());
        blocks.retain(|block| self.is_wanted(block));
        if blocks.is_empty() && self.repair.made.is_empty() {
            // The named block cannot be converted. Trying it anyway gives the reason to report.
            blocks.extend(self.request.address.map(keyless));
        }
        for block in blocks {
            if self.latest.as_ref().is_some_and(|latest| !convertible(latest).contains(&block)) {
                continue;
            }
            match to_for_each(self.outcome(), &AppliedElements::default(), &block, self.request.key)
            {
                Ok(rewrite) => _ = self.make(rewrite),
                Err(declined) => self.repair.declined.push((block, declined)),
            }
        }
    }
}
