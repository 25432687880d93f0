//! The evaluator's state, and the step that every expression goes through.

use std::rc::Rc;

use super::placeholders::Inside;
use super::{Constants, Observer, Scope};
use crate::diag::Diagnostic;
use crate::functions::Context;
use crate::limits::{self, Exceeded};
use crate::source::Span;
use crate::syntax::{Expression, ExpressionKind};
use crate::value::{ConvertError, Fingerprint, Origin, Type, Value};
use crate::{Message, message};

/// Copying or comparing this many elements or bytes counts as one step of work.
const BULK_PER_STEP: usize = 16;

/// Evaluates a constant: an expression without names or function calls.
pub fn constant(expression: &Expression, diagnostics: &mut Vec<Diagnostic>) -> Value {
    let context = Context::default();
    let mut evaluator = Evaluator::new(&context, &Constants);
    let value = evaluator.evaluate(expression);
    diagnostics.extend(evaluator.finish());
    value
}

/// Goes on after an error, with a failed unknown in place of the faulty part. Cheap to make.
pub struct Evaluator<'a> {
    pub(super) context: &'a Context,
    pub(super) scope: &'a dyn Scope,
    pub(super) observer: Option<&'a mut dyn Observer>,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// Innermost last.
    pub(super) bindings: Vec<(Rc<str>, Value)>,
    pub(super) splat_item: Option<Value>,
    /// Set while a template function renders. Its variables then replace the scope.
    pub(super) template: Option<Rendering>,
    /// Errors are about to be dropped, so no effort should go into them.
    pub(super) speculating: bool,
    pub(super) depth: usize,
    /// The last attribute or index that was read is one that a look-up may turn out not to have.
    pub(super) may_be_absent: bool,
    pub(super) inside: Inside,
    /// Made-up values read as symbols, to see whether an error depends on them.
    pub(super) sets_placeholders_aside: bool,
    /// A limit was reached, and nothing more is evaluated.
    halted: bool,
}

pub(super) struct Rendering {
    pub variables: Value,
    pub reads_files: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(context: &'a Context, scope: &'a dyn Scope) -> Self {
        Self {
            context,
            scope,
            observer: None,
            diagnostics: Vec::new(),
            bindings: Vec::new(),
            splat_item: None,
            template: None,
            speculating: false,
            depth: 0,
            may_be_absent: false,
            inside: Inside::default(),
            sets_placeholders_aside: false,
            halted: false,
        }
    }

    #[must_use]
    pub fn observed(mut self, observer: &'a mut dyn Observer) -> Self {
        self.observer = Some(observer);
        self
    }

    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// If this reports an error, the result [has failed](Value::has_failed).
    pub fn evaluate(&mut self, expression: &Expression) -> Value {
        match self.attempt(expression) {
            (value, true) if !value.has_failed() => Value::failed(),
            (value, _) => value,
        }
    }

    /// Runs `body` with `name` standing for `value`, as a dynamic block's iterator does.
    pub fn with_binding<T>(
        &mut self,
        name: Rc<str>,
        value: Value,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.bindings.push((name, value));
        let result = body(self);
        self.bindings.pop();
        result
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.halted |= diagnostic.is_limit();
        self.diagnostics.push(diagnostic);
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    /// The value, which may be of use for its type even if faulty, and whether it was.
    pub(super) fn attempt(&mut self, expression: &Expression) -> (Value, bool) {
        let start = self.diagnostics.len();
        let value = self.value(expression);
        (value, self.diagnostics.len() > start)
    }

    pub(super) fn value(&mut self, expression: &Expression) -> Value {
        if self.halted {
            return Value::failed();
        }
        if self.depth > limits::NESTING {
            return self.exceed(Exceeded::Nesting, expression.span);
        }
        if let Err(exceeded) = self.context.budget.charge(1) {
            return self.exceed(exceeded, expression.span);
        }
        let (outer, start) = (std::mem::take(&mut self.inside), self.diagnostics.len());
        self.depth += 1;
        let value = self.compute(expression);
        self.depth -= 1;
        let value = self.conclude(expression, value, outer, start);
        if let Err(exceeded) = value.check_limits() {
            return self.exceed(exceeded, expression.span);
        }
        if let Some(observer) = &mut self.observer {
            observer.value(expression, &value);
        }
        value
    }

    fn compute(&mut self, expression: &Expression) -> Value {
        let span = expression.span;
        match &expression.kind {
            ExpressionKind::Null => Value::NULL,
            ExpressionKind::Bool(truth) => Value::bool(*truth),
            ExpressionKind::Number(number) => Value::number(number.clone()),
            ExpressionKind::String(text) | ExpressionKind::BareKey(text) => {
                Value::string(text.clone())
            }
            ExpressionKind::Template(parts) => self.template(parts, span),
            ExpressionKind::Join(repetitions) => self.join(repetitions),
            ExpressionKind::Interpolation(inner)
            | ExpressionKind::Parentheses(inner)
            | ExpressionKind::JsonString { template: inner, .. } => self.value(inner),
            ExpressionKind::Tuple(elements) => self.tuple(elements),
            ExpressionKind::Object(items) => self.object(items),
            ExpressionKind::Reference(reference) => self.reference(reference),
            ExpressionKind::Attribute { source, name } => {
                let object = self.value(source);
                self.attribute(&object, name)
            }
            ExpressionKind::Index { source, key, brackets } => {
                let collection = self.value(source);
                self.index(&collection, key, *brackets)
            }
            ExpressionKind::Splat { source, each, .. } => {
                self.memoized(expression, None, |this| this.splat(source, each))
            }
            ExpressionKind::SplatItem => self.splat_item.clone().unwrap_or_else(Value::failed),
            ExpressionKind::Call(call) => {
                self.memoized(expression, None, |this| this.call(call, span))
            }
            ExpressionKind::Unary { operator, operand } => self.unary(*operator, operand, span),
            ExpressionKind::Binary { operator, left, right } => {
                self.binary(*operator, [left, right], span)
            }
            ExpressionKind::Conditional { condition, if_true, if_false } => {
                self.conditional(condition, [if_true, if_false])
            }
            ExpressionKind::For(each) => {
                self.memoized(expression, None, |this| this.for_expression(each, expression))
            }
            ExpressionKind::Error(unreported) => {
                unreported.clone().map_or_else(Value::failed, |d| self.fail(d))
            }
        }
    }

    pub(super) fn fail(&mut self, diagnostic: Diagnostic) -> Value {
        self.report(diagnostic);
        Value::failed()
    }

    pub(super) fn error(&mut self, title: &'static str, detail: Message, span: Span) -> Value {
        self.fail(Diagnostic::error(title, detail).at(span))
    }

    pub(super) fn exceed(&mut self, exceeded: Exceeded, span: Span) -> Value {
        if self.halted { Value::failed() } else { self.fail(Diagnostic::limit(exceeded).at(span)) }
    }

    /// Reports a failed conversion, with the reason inside the message that `explain` makes.
    pub(super) fn unconvertible(
        &mut self,
        error: &ConvertError,
        title: &'static str,
        span: Span,
        explain: impl FnOnce(Message) -> Message,
    ) -> Value {
        match error.exceeded {
            Some(exceeded) => self.exceed(exceeded, span),
            None => self.error(title, explain(error.explain()), span),
        }
    }

    /// Counts work that goes through `size` elements or bytes. The next step notices an overrun.
    pub(super) fn charge_bulk(&self, size: usize) {
        let _ = self.context.budget.charge(size / BULK_PER_STEP);
    }

    /// Evaluates an expression whose errors do not count, and hands them over.
    pub(super) fn speculate(&mut self, expression: &Expression) -> (Value, Vec<Diagnostic>) {
        let start = self.diagnostics.len();
        let was_speculating = std::mem::replace(&mut self.speculating, true);
        let value = self.value(expression);
        self.speculating = was_speculating;
        (value, self.retract(start..self.diagnostics.len()))
    }

    /// Evaluates what the real tool might or might not, only to see how it is made.
    pub(super) fn tentatively<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.diagnostics.len();
        let was_speculating = std::mem::replace(&mut self.speculating, true);
        let result = self.unobserved(trial);
        self.speculating = was_speculating;
        self.retract(start..self.diagnostics.len());
        result
    }

    /// Takes back some of the errors reported. One about a limit stays.
    pub(super) fn retract(&mut self, errors: std::ops::Range<usize>) -> Vec<Diagnostic> {
        self.diagnostics.extract_if(errors, |error| !error.is_limit()).collect()
    }

    /// Of the errors from `new` on, keeps those that differ from the errors between `old` and `new`.
    pub(super) fn drop_repeats(&mut self, old: usize, new: usize) {
        for error in self.diagnostics.split_off(new) {
            let same = |other: &Diagnostic| other.span == error.span && other.title == error.title;
            if !self.diagnostics[old..].iter().any(same) {
                self.diagnostics.push(error);
            }
        }
    }

    /// Leaves only the title and place of the errors from `start` on, which could quote a secret.
    pub(super) fn redact(&mut self, start: usize) {
        for error in self.diagnostics[start..].iter_mut().filter(|error| !error.is_limit()) {
            (error.detail, error.suggestion) = (message!("details-secret"), None);
        }
    }

    /// Runs a trial with made-up values, which an observer must not take for real ones.
    pub(super) fn unobserved<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let observer = self.observer.take();
        let result = trial(self);
        self.observer = observer;
        result
    }
}

/// A failed value that keeps its type, which a conditional around it still takes into account.
pub(super) fn failed(ty: Type) -> Value {
    Value::unknown(ty, Origin::Failed)
}

/// An unknown that waits for whatever `sources` wait for.
pub(super) fn pending<'a>(ty: Type, sources: impl IntoIterator<Item = &'a Value>) -> Value {
    Value::unknown(ty, Value::origin_of(sources))
}

/// What was evaluated tentatively for the symbol `source`, or a symbol in the place of its error.
pub(super) fn unless_failed(value: Value, source: &Value, instead: Fingerprint) -> Value {
    if value.has_failed() { pending(Type::Dynamic, [source]).traced(|| instead) } else { value }
}
