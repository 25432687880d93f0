//! Reuses a costly result while everything that it was computed from stays the same.
//!
//! Without this, `element(aws_subnet.all[*].id, count.index)` would walk every subnet for every
//! instance.

use super::Evaluator;
use crate::functions::Remembered;
use crate::syntax::{Expression, references};
use crate::value::Value;

/// Less work than this is cheaper to repeat than to remember.
const WORTHWHILE_STEPS: usize = 64;
const WORTHWHILE_SIZE: usize = 1024;

impl Evaluator<'_> {
    /// `given` is what `compute` reads besides the expression's references.
    pub(super) fn memoized(
        &mut self,
        expression: &Expression,
        given: Option<&Value>,
        compute: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        if !self.may_reuse() {
            return compute(self);
        }
        if let Some(result) = self.recall(expression, given) {
            return result;
        }
        let context = self.context;
        let effects = |evaluator: &Self| (evaluator.diagnostics.len(), context.draws());
        let (before, spent) = (effects(self), context.budget.spent());
        let result = compute(self);
        let costly =
            context.budget.spent() - spent >= WORTHWHILE_STEPS || result.size() >= WORTHWHILE_SIZE;
        if costly && effects(self) == before {
            self.remember(expression, given, &result);
        }
        result
    }

    /// An observer wants every step, and a splat's element is an input that no reference names.
    pub(super) fn may_reuse(&self) -> bool {
        self.observer.is_none() && self.splat_item.is_none() && !self.sets_placeholders_aside
    }

    fn remember(&mut self, expression: &Expression, given: Option<&Value>, result: &Value) {
        if let Some(inputs) = self.inputs(expression, given) {
            let entry =
                Remembered { expression: expression.clone(), inputs, result: result.clone() };
            self.context.memo.borrow_mut().insert(expression.span, entry);
        }
    }

    fn recall(&mut self, expression: &Expression, given: Option<&Value>) -> Option<Value> {
        // Resolving a reference may evaluate, so the memo must not stay borrowed.
        let entry = self.context.memo.borrow_mut().remove(&expression.span)?;
        let inputs = self.inputs(expression, given)?;
        let result = entry.result.clone();
        entry.is_of(expression, &inputs).then(|| {
            self.context.memo.borrow_mut().insert(expression.span, entry);
            result
        })
    }

    /// What the references in an expression start from, which decides all that follows.
    fn inputs(&self, expression: &Expression, given: Option<&Value>) -> Option<Vec<Value>> {
        let start = |reference| self.resolve(reference).ok().map(|(value, _)| value);
        references(expression).into_iter().map(start).chain(given.cloned().map(Some)).collect()
    }
}
