//! What one plan has at a spot, for comparing it with another plan.

use super::spot::{Slot, Spot, Step};
use crate::analysis::Analyzer;
use crate::graph::Item;
use crate::source::Span;
use crate::value::Value;

/// The header of a variable's block, and its type and sensitivity as they are written.
pub fn declaration(analyzer: &Analyzer, spot: &Spot) -> Option<(Span, String)> {
    let Slot::Variable(name) = &spot.slot else { return None };
    let variable =
        analyzer.config().module(analyzer.config().find(&spot.module)?).variables.get(name)?;
    let (whole, sources) = (variable.declaration.span, analyzer.sources());
    let default = variable.written_default.as_ref().map(|it| sources.snippet(it.span));
    let text = sources.snippet(whole).replace(&default.unwrap_or_default(), "");
    let description = variable.description.as_deref().unwrap_or_default();
    Some((variable.declaration.header, text.replace(description, "").split_whitespace().collect()))
}

/// The value of a local, variable or output, as far along the spot's path as its keys are known.
pub fn known_value<'a>(analyzer: &Analyzer<'a>, spot: &Spot) -> Option<&'a Value> {
    let item = match &spot.slot {
        Slot::Local(name) => Item::Local(name.clone()),
        Slot::Variable(name) => Item::Variable(name.clone()),
        Slot::Output(name) => Item::Output(name.clone()),
        _ => return None,
    };
    let evaluation = analyzer.evaluation;
    let mut value = evaluation.value(evaluation.find(&spot.module).ok()?, &item)?;
    for step in &spot.path {
        let Step::At(step) = step else { break };
        let Some(member) = value.child(step).filter(|_| value.marks().is_empty()) else { break };
        value = member;
    }
    Some(value).filter(|value| value.is_wholly_known())
}
