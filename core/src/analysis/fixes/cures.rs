//! Cures the pitfalls of a plan.

use std::collections::HashSet;

use super::Repairer;
use crate::Message;
use crate::addr::Target;
use crate::analysis::Analyzer;
use crate::analysis::batch::{BatchSize, Declarations};
use crate::analysis::pitfalls::{Pitfall, cure_together};

/// The block and text of each pitfall that is not to be tried again.
type Settled = HashSet<(Option<Target>, Message)>;

impl Repairer<'_> {
    /// Commands come in a round of their own, the last, since no later plan would see their moves.
    pub(super) fn cure_pitfalls(&mut self, by_commands: bool) {
        let (mut size, mut settled) = (BatchSize::all(), Settled::new());
        while self.may_go_on() {
            let mut batch = self.pitfalls(by_commands, &settled);
            batch.truncate(if by_commands { 1 } else { size.most() });
            let Some(first) = batch.first() else { return };
            let cures = cure_together(&batch, self.outcome(), self.applied);
            let made = cures.and_then(|cures| self.try_to_make(cures));
            let Some(made) = size.verdict(batch.len(), made) else { continue };
            if made.is_err() || by_commands {
                settled.insert((first.block.clone(), first.text.clone()));
            }
            if let Err(reason) = made {
                self.decline(
                    first.block.clone().unwrap_or(Target::Module(Default::default())),
                    reason,
                );
            }
        }
    }

    /// Those that may be cured together, in source order.
    fn pitfalls(&self, by_commands: bool, settled: &Settled) -> Vec<Pitfall> {
        let (outcome, analyzer) = (self.outcome(), Analyzer::new(self.outcome()));
        let mut due = analyzer.pitfalls(outcome, &analyzer.instance_table(self.applied));
        due.retain(|it| {
            it.has_cure()
                && it.needs_commands() == by_commands
                && it.concerns(&|block| self.is_wanted_in(block))
                && !settled.contains(&(it.block.clone(), it.text.clone()))
        });
        let mut due = Declarations::of(outcome).unrelated(due, |it| it.span);
        let kind = due.first().map(|it| it.text.code.clone());
        due.retain(|it| Some(&it.text.code) == kind.as_ref());
        due
    }
}
