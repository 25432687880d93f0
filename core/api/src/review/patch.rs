//! The rewrites that bear on one change, as a patch.
//!
//! `fix` rewrites every block with `count`. A reviewer wants only those that this plan harms.

use std::collections::BTreeSet;
use std::rc::Rc;

use planground_answers::{ExplainedChange, Patch, PlannedAction, Review, RewrittenFile, Totals};
use planground_core::addr::Target;
use planground_core::analysis::{EditedFiles, keyless};

use crate::{Message, Snapshot, message};

/// Each try costs several plans.
const MOST_BLOCKS: usize = 12;

pub(crate) struct Rescue {
    pub files: Vec<RewrittenFile>,
    pub remarks: Vec<Message>,
}

/// With so many unchanged lines around each edit.
pub fn unified_diff(files: &[RewrittenFile], context: usize) -> String {
    let file = |RewrittenFile { path, before, after }: &RewrittenFile| {
        let diff = similar::TextDiff::configure().indent_heuristic(true).diff_lines(before, after);
        let (before, after) = (format!("a/{path}"), format!("b/{path}"));
        diff.unified_diff().context_radius(context).header(&before, &after).to_string()
    };
    files.iter().map(file).collect()
}

/// Collateral changes, and destroys that may be half of a rename.
fn endangered(review: &Review) -> impl Iterator<Item = &ExplainedChange> {
    let changes = &review.explanation.changes;
    let has_creation = changes.iter().any(|it| it.action == PlannedAction::Create);
    changes.iter().filter(move |it| {
        it.collateral.is_some() || (has_creation && it.action == PlannedAction::Delete)
    })
}

impl Snapshot {
    /// Rewrites that spare objects which `review` destroys or changes. Paths start at the root module.
    pub fn suggested_patch(&self, review: &Review) -> Option<Patch> {
        let mut rescue = self.simulation().rescue(review)?;
        rescue.remarks.extend(self.doubt_of_simulation());
        Some(self.patch(rescue))
    }

    pub(crate) fn may_be_rescued(&self, review: &Review) -> bool {
        endangered(review).next().is_some()
    }

    /// The blocks of the endangered instances, and then the module calls around them.
    fn blocks_to_rewrite(&self, review: &Review) -> Vec<Target> {
        let addresses = endangered(review).filter_map(|it| self.address(&it.address));
        let blocks: BTreeSet<_> = addresses.map(|it| keyless(&it)).collect();
        let calls = blocks.iter().flat_map(|block| {
            let steps = block.module().steps();
            (1..=steps.len())
                .map(|depth| Target::Module(steps.iter().take(depth).cloned().collect()))
        });
        let calls: BTreeSet<_> = calls.collect();
        let blocks = blocks.iter().take(MOST_BLOCKS).chain(calls.iter().take(MOST_BLOCKS));
        blocks.cloned().collect()
    }

    pub(crate) fn rescue(&self, review: &Review) -> Option<Rescue> {
        let (mut files, mut remarks) = (Vec::<RewrittenFile>::new(), Vec::new());
        let (mut latest, mut totals, mut is_proved) = (None, self.totals(), true);
        let harm = |totals: &Totals| (totals.destroy, totals.change);
        for block in self.blocks_to_rewrite(review) {
            let current = latest.as_ref().unwrap_or(self);
            let fixes = current.fixes_by_edits(&block);
            let Some(last) = fixes.made.last().filter(|it| harm(&it.totals) < harm(&totals)) else {
                continue;
            };
            (totals, is_proved) = (last.totals, last.caveats.is_empty() && !last.has_errors);
            for made in &fixes.made {
                let said = [&made.description].into_iter().chain(&made.notes);
                remarks.extend(said.chain(&made.remaining_shift).cloned());
            }
            for file in fixes.files {
                match files.iter_mut().find(|known| known.path == file.path) {
                    Some(known) => known.after = file.after,
                    None => files.push(file),
                }
            }
            let Some(rewritten) = self.with_texts(&files) else { break };
            latest = Some(rewritten);
        }
        let Totals { add, change, destroy, .. } = totals;
        remarks.push(match is_proved {
            true => message!("review-patch-plans", add = add, change = change, destroy = destroy),
            false => message!("review-patch-unproved"),
        });
        (!files.is_empty()).then_some(Rescue { files, remarks })
    }

    fn with_texts(&self, files: &[RewrittenFile]) -> Option<Self> {
        let mut edited = EditedFiles::new(&self.outcome.evaluation.project.sources, &[])?;
        edited.texts.extend(files.iter().map(|it| (it.path.clone(), it.after.clone())));
        let mut workspace = self.workspace.clone();
        workspace.files = Rc::new(edited);
        workspace.plan().ok()
    }

    /// A line beside an edit may hold a secret, so the context shrinks until none does.
    pub(crate) fn patch(&self, Rescue { files, mut remarks }: Rescue) -> Patch {
        let analyzer = self.analyzer();
        let mut texts = [3, 1].into_iter().map(|context| unified_diff(&files, context));
        let text = texts.find(|text| !analyzer.shows_secret(text));
        remarks.extend(text.is_none().then(|| message!("review-patch-secret")));
        Patch { text, remarks }
    }
}
