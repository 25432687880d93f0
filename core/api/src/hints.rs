//! Planground's own opinions.

use planground_answers::{Hint, Remedy};
use planground_core::analysis::hints;

use crate::Snapshot;

impl Snapshot {
    pub(crate) fn hint(&self, hint: hints::Hint) -> Option<Hint> {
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
