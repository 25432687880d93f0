//! Errors that only a made-up value causes, such as `jsondecode` of a result that nothing returned.
//!
//! The failing operation is evaluated again with symbols for what is made up. If it fails even so,
//! the error is real. If not, the symbol that comes out is its value: not simulated.

use std::mem::{replace, take};
use std::rc::Rc;

use super::Evaluator;
use crate::syntax::{Expression, ExpressionKind, Step, Traversal};
use crate::value::Value;

/// What has happened so far inside the expression that is being evaluated.
#[derive(Default)]
pub(super) struct Inside {
    pub reads_placeholder: bool,
    /// The error is then that operand's, and has been examined there.
    pub operand_failed: bool,
}

impl Evaluator<'_> {
    /// Ends the evaluation of `expression`, which began with `outer` and with `start` diagnostics.
    pub(super) fn conclude(
        &mut self,
        expression: &Expression,
        mut value: Value,
        outer: Inside,
        start: usize,
    ) -> Value {
        let reads_placeholder = self.inside.reads_placeholder || value.marks().made_up();
        let has_failed = |this: &Self| this.diagnostics.len() > start && !this.speculating;
        if self.sets_placeholders_aside && value.marks().made_up() {
            value = value.set_aside(&name(expression));
        } else if reads_placeholder
            && !self.inside.operand_failed
            && has_failed(self)
            && let Some(symbol) = self.retry(expression)
        {
            self.retract(start..self.diagnostics.len());
            value = symbol;
        }
        self.inside = Inside {
            reads_placeholder: outer.reads_placeholder || reads_placeholder,
            operand_failed: outer.operand_failed || has_failed(self),
        };
        value
    }

    /// Whether an expression that has just failed might not, given the real values.
    pub(super) fn may_fail_on_placeholder(&mut self, expression: &Expression) -> bool {
        self.inside.reads_placeholder && self.retry(expression).is_some()
    }

    /// An argument of a function that looks at all that is in it.
    pub(super) fn read_deeply(&mut self, argument: Value, written: &Expression) -> Value {
        let is_made_up = argument.deep_marks().made_up();
        self.inside.reads_placeholder |= is_made_up;
        match is_made_up && self.sets_placeholders_aside {
            true => argument.deeply_set_aside(&name(written)),
            false => argument,
        }
    }

    /// For a caller that finds fault with `value`, which `expression` gave: what that gives with
    /// symbols for all that is made up. `None` if nothing is.
    pub(crate) fn without_placeholders(
        &mut self,
        expression: &Expression,
        value: &Value,
    ) -> Option<Value> {
        value.deep_marks().made_up().then_some(())?;
        Some(self.retry(expression)?.deeply_set_aside(&name(expression)))
    }

    /// `None` if the expression fails whatever the made-up values are.
    #[inline(never)] // Named in app/worker/parts.txt.
    fn retry(&mut self, expression: &Expression) -> Option<Value> {
        if replace(&mut self.sets_placeholders_aside, true) {
            return None;
        }
        let inside = take(&mut self.inside);
        let (value, errors) = self.unobserved(|this| this.speculate(expression));
        (self.inside, self.sets_placeholders_aside) = (inside, false);
        (errors.is_empty() && !value.has_failed()).then_some(value)
    }
}

/// What to call the value of an expression: `aws_eks_cluster.main.identity`, or a function's name.
#[inline(never)] // Named in app/worker/parts.txt.
fn name(expression: &Expression) -> Rc<str> {
    match &expression.kind {
        ExpressionKind::Reference(reference) => reference_name(reference, reference.steps.len()),
        ExpressionKind::Call(call) => call.name.text.clone(),
        _ => "...".into(),
    }
}

/// The root of a reference, and the attributes among its first `steps` steps.
pub(super) fn reference_name(reference: &Traversal, steps: usize) -> Rc<str> {
    let attributes = reference.steps.iter().take(steps).filter_map(|step| match step {
        Step::Attribute(name) => Some(&*name.text),
        Step::Index { .. } => None,
    });
    attributes.fold(reference.root.text.to_string(), |so_far, name| so_far + "." + name).into()
}
