//! Mends the mistakes that hints point out.

use std::collections::HashSet;
use std::rc::Rc;

use super::Repairer;
use crate::Message;
use crate::addr::{Key, Target};
use crate::analysis::batch::{BatchSize, Declarations, has_new_error};
use crate::analysis::hints::Remedy;
use crate::analysis::rewrite::{Rewrite, stored_at};
use crate::analysis::{Analyzer, EditedFiles, TextEdit};
use crate::engine::Outcome;
use crate::source::Span;

struct Mistake {
    block: Target,
    span: Span,
    edits: Vec<TextEdit>,
    identity: Identity,
}

/// What tells a mistake after edits have moved it: its hint, its declaration and its text.
type Identity = (Message, Option<String>, String);

impl Repairer<'_> {
    /// A fix can uncover the next mistake, or make one safe to mend that was passed over.
    pub(super) fn follow_hints(&mut self) {
        let (mut size, mut passed_over, mut is_retry_due) =
            (BatchSize::all(), HashSet::new(), false);
        while self.may_go_on() {
            let mut batch = self.mistakes(&passed_over);
            batch.truncate(size.most());
            let Some(first) = batch.first() else {
                if !std::mem::take(&mut is_retry_due) {
                    return;
                }
                passed_over.clear();
                continue;
            };
            let rewrite = |it: &Mistake| Rewrite::of_edits(it.edits.clone(), it.identity.0.clone());
            let made = match is_safe(self.outcome(), &batch) {
                true => self.try_to_make_all(batch.iter().map(rewrite).collect()).map_err(Some),
                false => Err(None),
            };
            match size.verdict(batch.len(), made) {
                Some(Ok(())) => is_retry_due = !passed_over.is_empty(),
                Some(Err(Some(reason))) => self.decline(first.block.clone(), reason),
                Some(Err(None)) => _ = passed_over.insert(first.identity.clone()),
                None => {}
            }
        }
    }

    /// Those that may be mended together, in source order.
    fn mistakes(&self, passed_over: &HashSet<Identity>) -> Vec<Mistake> {
        let (outcome, declined) = (self.outcome(), self.declined_blocks());
        let declarations = Declarations::of(outcome);
        let mistakes = Analyzer::new(outcome).hints().into_iter().filter_map(|hint| {
            let is_wanted = self.is_wanted_in(hint.block.as_ref());
            let (block, span) =
                (hint.block.unwrap_or(Target::Module(Default::default())), hint.span);
            let Remedy::Edits(edits) = hint.remedy else { return None };
            let identity = (hint.text, declarations.name(span), outcome.sources().snippet(span));
            (is_wanted && !declined.contains(&block) && !passed_over.contains(&identity))
                .then_some(Mistake { block, span, edits, identity })
        });
        declarations.unrelated(mistakes.collect(), |it| it.span)
    }
}

/// The edited text may have no more errors, destroys or secret keys. In a batch, none may be new.
fn is_safe(before: &Outcome, batch: &[Mistake]) -> bool {
    let edits: Vec<_> = batch.iter().flat_map(|it| it.edits.clone()).collect();
    let files = EditedFiles::new(&before.evaluation.project.sources, &edits);
    let Some(after) = files.and_then(|files| before.replan(Rc::new(files))) else { return false };
    if batch.len() == 1 {
        return after.errors().count() <= before.errors().count()
            && after.plan.summary().destroy <= before.plan.summary().destroy
            && secret_keys(&after) <= secret_keys(before);
    }
    let [were_destroyed, are_destroyed] = [before, &after].map(|outcome| -> HashSet<_> {
        let destroyed = outcome.plan.changes.iter().filter(|it| it.action.destroys());
        destroyed.map(|it| (stored_at(it), &it.deposed)).collect()
    });
    !has_new_error(before, &after)
        && are_destroyed.is_subset(&were_destroyed)
        && secret_keys(&after) == 0
}

/// How many instance keys show a value that a provider marks sensitive.
fn secret_keys(outcome: &Outcome) -> usize {
    let analyzer = Analyzer::new(outcome);
    let keys =
        outcome.plan.expansions.iter().flat_map(|it| it.keys.iter().flat_map(|it| it.iter()));
    keys.filter(|key| matches!(key, Key::Name(name) if analyzer.is_secret(name))).count()
}
