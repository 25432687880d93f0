//! Gives known keys to each `for_each` over unknown values.

use std::collections::HashSet;

use super::Repairer;
use crate::analysis::Analyzer;
use crate::analysis::batch::BatchSize;
use crate::analysis::rewrite::Rewrite;
use crate::analysis::unknown::{Obstacle, UnknownKeys};
use crate::message;

impl Repairer<'_> {
    /// The loop ends, since each round leaves fewer errors, a smaller batch or a declined block.
    pub(super) fn give_known_keys(&mut self) {
        let mut size = BatchSize::all();
        loop {
            let (outcome, analyzer) = (self.outcome(), Analyzer::new(self.outcome()));
            let (mut wanted, declined) = (analyzer.unknown_keys(), self.declined_blocks());
            wanted.retain(|keys| {
                keys.obstacle == Obstacle::KnownAfterApply
                    && self.is_wanted(&keys.block)
                    && !declined.contains(&keys.block)
            });
            let Some(batch) = analyzer.rekey_in_batches(&wanted, outcome, size.most()).next()
            else {
                for UnknownKeys { block, .. } in wanted {
                    self.decline(block, message!("rewrite-no-known-keys"));
                }
                return;
            };
            let blocks: Vec<_> =
                batch.iter().map(|(position, _)| &wanted[*position].block).collect();
            // The calls of one module share the edits inside it.
            let (mut rewrites, mut seen) = (Vec::new(), HashSet::new());
            for (block, (_, mut rekeying)) in blocks.iter().zip(batch) {
                rekeying.edits.retain(|edit| seen.insert(edit.clone()));
                if !rekeying.edits.is_empty() {
                    let description = message!("rewrite-known-keys", block = block.to_string());
                    rewrites.push(Rewrite::of_edits(rekeying.edits, description));
                }
            }
            let made = self.try_to_make_all(rewrites);
            if let Some(Err(reason)) = size.verdict(blocks.len(), made) {
                self.decline(blocks[0].clone(), reason);
            }
        }
    }
}
