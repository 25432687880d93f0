//! The nested blocks that an instance's `dynamic` blocks generate.

use super::label::{labels, text_of};
use super::{Analyzer, Label};
use crate::addr::{Target, quote};
use crate::eval::body::{self, Round, Unfolded};
use crate::source::Span;
use crate::syntax::Body;

#[derive(Clone, Debug)]
pub struct DynamicBlock {
    /// The generated blocks' type, after those of enclosing blocks: `rule[0].header`.
    pub name: String,
    pub span: Span,
    /// The key and the name of each element; `None` if the collection is unknown.
    pub items: Option<Vec<(String, Option<Label>)>>,
}

impl Analyzer<'_> {
    /// Each `dynamic` block of a resource instance. A nested one comes once for each generated parent.
    pub fn unfold(&self, instance: &Target) -> Vec<Unfolded> {
        let decode = || {
            let declared = self.block(instance)?;
            let written = declared.body.filter(|body| may_have_dynamic_blocks(body))?;
            let schema =
                self.evaluation.project.resolved_type(declared.node)?.resource_type.schema();
            let frame = self.frame_of(instance);
            self.with_evaluator(&frame.module, &frame.bindings, |it| {
                body::decode(it, written, schema)
            })
        };
        decode().map(|decoded| decoded.unfolded).unwrap_or_default()
    }

    pub fn dynamic_blocks(&self, instance: &Target) -> Vec<DynamicBlock> {
        let describe = |Unfolded { path, span, rounds, .. }| DynamicBlock {
            name: path.to_string().trim_start_matches('.').to_owned(),
            span,
            items: rounds.as_deref().map(|rounds| items(self, rounds)),
        };
        self.unfold(instance).into_iter().map(describe).collect()
    }
}

fn may_have_dynamic_blocks(body: &Body) -> bool {
    body.is_json
        || body
            .blocks
            .iter()
            .any(|it| &*it.type_name.text == "dynamic" || may_have_dynamic_blocks(&it.body))
}

/// The position is shown in place of a key that is secret, or is an object (a set's keys are its
/// elements).
fn items(analyzer: &Analyzer, rounds: &[Round]) -> Vec<(String, Option<Label>)> {
    let keys = rounds.iter().enumerate().map(|(position, Round { key, .. })| {
        match text_of(key).filter(|_| !analyzer.mark_secrets(key).deep_marks().secret()) {
            Some(name) if key.as_str().is_some() => format!("[{}]", quote(&name)),
            Some(number) => format!("[{number}]"),
            None => format!("[{position}]"),
        }
    });
    let elements: Vec<_> = rounds.iter().map(|round| analyzer.mark_secrets(&round.value)).collect();
    keys.zip(labels(elements.iter().collect())).collect()
}
