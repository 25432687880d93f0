//! `prevent_destroy` is written in a resource's block, so deleting the block deletes the guard.

use super::Pitfall;
use crate::addr::Target;
use crate::analysis::Analyzer;
use crate::analysis::analyzer::outwards;
use crate::message;
use crate::plan::{Action, ResourceChange};
use crate::source::Span;
use crate::state::State;

#[inline(never)] // Named in app/worker/parts.txt.
pub fn find(analyzer: &Analyzer, prior: &State) -> Vec<Pitfall> {
    let pitfall = |change: &ResourceChange| {
        let stored = change.previous_address.as_ref().unwrap_or(&change.address).keyless();
        let own = Target::Resource(change.address.clone());
        (prior.guarded.contains(&stored) && analyzer.block(&own).is_none()).then_some(())?;
        let call = outwards(own).find_map(|it| analyzer.block(&it));
        let nowhere = || {
            Some(Span::new(
                analyzer.sources().find(analyzer.config().root().files.first()?)?.id,
                0..0,
            ))
        };
        let span = call.map(|it| it.declaration.header).or_else(nowhere)?;
        let text = message!("pitfall-guard-gone", block = change.address.keyless());
        Some(Pitfall::of(&change.address, text, span, None))
    };
    let destroyed = analyzer
        .plan
        .changes
        .iter()
        .filter(|it| it.action == Action::Delete && it.deposed.is_none());
    destroyed.filter_map(pitfall).collect()
}
