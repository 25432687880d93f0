//! Hints, and the rewrites that keep existing objects.

use planground_core::analysis::{Analyzer, hints, rewrite};
use planground_core::message;
use planground_protocol::{Declined, Hint, Remedy, Rewrite, Totals};

use crate::session::Session;

impl Session {
    pub fn hints(&self, analyzer: &Analyzer) -> Vec<Hint> {
        let hints = analyzer.hints().into_iter().filter_map(|hint| {
            Some(Hint {
                span: self.span(hint.span)?,
                line: self.line(hint.span),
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
        });
        hints.collect()
    }

    pub fn renames(&self) -> Option<Rewrite> {
        self.rewrite(rewrite::renames(&self.outcome, &|_, _| true)?)
    }

    fn rewrite(&self, made: rewrite::Rewrite) -> Option<Rewrite> {
        let rewrite::Rewrite { edits, moves, description, summary } = made;
        let (add, change, destroy) = (summary.add, summary.change, summary.destroy);
        Some(Rewrite {
            description,
            edits: self.edits(&edits)?,
            commands: moves.iter().map(|it| it.command(self.outcome.dialect())).collect(),
            totals: Totals { add, change, destroy, ..Totals::default() },
        })
    }
}

pub fn to_for_each(
    session: Option<&Session>,
    block: &str,
    key: Option<&str>,
) -> Result<Rewrite, Declined> {
    let no_count =
        || Declined { reason: message!("rewrite-no-count", block = block), keys: Vec::new() };
    let session = session.ok_or_else(no_count)?;
    let address = session.address(block).ok_or_else(no_count)?;
    match rewrite::to_for_each(&session.outcome, &session.start.memory, &address, key) {
        Ok(made) => session.rewrite(made).ok_or_else(no_count),
        Err(declined) => Err(Declined {
            reason: declined.explain(),
            keys: match declined {
                rewrite::Declined::ChooseKey(keys) => {
                    keys.iter().map(|key| key.to_string()).collect()
                }
                rewrite::Declined::Because(_) => Vec::new(),
            },
        }),
    }
}
