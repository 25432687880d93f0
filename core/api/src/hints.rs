//! Planground's own opinions.

use planground_answers::{Cure, Hint, Remedy, Rewrite};
use planground_core::addr::Target;
use planground_core::analysis::instance_table::InstanceTable;
use planground_core::analysis::pitfalls::Pitfall;
use planground_core::analysis::{Analyzer, hints};

use crate::{Message, Snapshot, message};

/// Each cure costs a few plans, so an explanation proves only the first ones.
const MOST_CURES: usize = 10;

impl Snapshot {
    /// Proves the cure that a [`Remedy::Cure`] numbers, or says why it does not work.
    pub fn cure(&self, number: u32) -> Result<Rewrite, Message> {
        let analyzer = self.analyzer();
        let table = analyzer.instance_table(&self.prior.elements);
        let pitfalls = analyzer.pitfalls(&self.outcome, &table);
        let pitfall = pitfalls.get(number as usize).ok_or(message!("pitfall-uncured"))?;
        self.proved_cure(pitfall).map(|cure| cure.rewrite)
    }

    /// The pitfalls come first: they concern what this very plan does. No cure is proved yet.
    pub(crate) fn hints(&self, analyzer: &Analyzer, table: &InstanceTable) -> Vec<Hint> {
        self.hints_with(analyzer, table, &|_| true, &mut untried)
    }

    /// The hints on some blocks, with their cures proved.
    pub(crate) fn proved_hints(
        &self,
        analyzer: &Analyzer,
        table: &InstanceTable,
        is_wanted: &dyn Fn(Option<&Target>) -> bool,
    ) -> Vec<Hint> {
        let mut turns = 0..MOST_CURES;
        self.hints_with(analyzer, table, is_wanted, &mut |pitfall, number| match turns.next() {
            Some(_) => Remedy::Tried(Box::new(self.proved_cure(pitfall))),
            None => untried(pitfall, number),
        })
    }

    fn hints_with(
        &self,
        analyzer: &Analyzer,
        table: &InstanceTable,
        is_wanted: &dyn Fn(Option<&Target>) -> bool,
        remedy: &mut dyn FnMut(&Pitfall, u32) -> Remedy,
    ) -> Vec<Hint> {
        let mut found = Vec::new();
        for (pitfall, number) in analyzer.pitfalls(&self.outcome, table).into_iter().zip(0..) {
            if pitfall.concerns(is_wanted) {
                let remedy =
                    if pitfall.has_cure() { remedy(&pitfall, number) } else { Remedy::None };
                let Pitfall { text, span, block, .. } = pitfall;
                let hint =
                    self.hint(hints::Hint { text, span, block, remedy: hints::Remedy::None });
                found.extend(hint.map(|hint| Hint { remedy, ..hint }));
            }
        }
        let others = analyzer.hints().into_iter().filter(|hint| is_wanted(hint.block.as_ref()));
        found.extend(others.filter_map(|hint| self.hint(hint)));
        found
    }

    fn proved_cure(&self, pitfall: &Pitfall) -> Result<Cure, Message> {
        let unwritable = || message!("pitfall-unwritable");
        let (made, remarks) =
            pitfall.cure(&self.outcome, &self.prior.elements).ok_or_else(unwritable)??;
        let texts = self.edited(&made.edits).ok_or_else(unwritable)?.texts;
        let hunks: Option<_> = remarks.bare_edits.iter().map(|edit| self.hunk(edit)).collect();
        let (hunks, mut rewrite) =
            hunks.zip(self.rewrite_with_edits(made, remarks)).ok_or_else(unwritable)?;
        rewrite.harm_elsewhere = rewrite.harm_elsewhere.or_else(|| self.doubt_of_simulation());
        Ok(Cure { rewrite, hunks, files: self.rewritten(texts.into_iter().collect()) })
    }

    fn hint(&self, hint: hints::Hint) -> Option<Hint> {
        Some(Hint {
            span: self.span(hint.span)?,
            range: self.range(hint.span),
            block: hint.block.map(|block| block.to_string()),
            remedy: match hint.remedy {
                hints::Remedy::None => Remedy::None,
                hints::Remedy::Edits(edits) => {
                    self.edits(&edits).map_or(Remedy::None, Remedy::Edits)
                }
                hints::Remedy::ToForEach => Remedy::ToForEach,
            },
            text: hint.text,
        })
    }
}

fn untried(pitfall: &Pitfall, number: u32) -> Remedy {
    if pitfall.needs_commands() { Remedy::Commands(number) } else { Remedy::Cure(number) }
}
