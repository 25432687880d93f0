//! A plan as the reviewer of a change wants it.

mod patch;

use planground_answers::{Explanation, PlacedError, Review};
use planground_core::source::Span;

pub use patch::unified_diff;

use crate::Snapshot;

impl Snapshot {
    /// `explanation` is of this plan, or of one address in it. [`Self::suggested_patch`] is apart,
    /// since it costs more plans.
    pub fn review(&self, explanation: Explanation) -> Review {
        Review { explanation, errors: self.errors(), ..Review::default() }
    }

    pub(crate) fn errors(&self) -> Vec<PlacedError> {
        let place = |span: Span| {
            let range = self.range(span);
            format!("{}:{}", range.filename, range.start.line)
        };
        let errors = self.outcome.errors();
        let placed = errors.map(|it| PlacedError {
            title: it.title.to_string(),
            detail: it.detail.clone(),
            place: it.span.map(place),
        });
        placed.collect()
    }
}
