//! The functions that take expressions rather than values, or that evaluate text.

use super::call::{CALL_FAILED, INVALID_ARGUMENT, Partial};
use super::evaluator::pending;
use super::{Evaluator, TypeConstraint, constant};
use crate::functions::{self, Fault, Function};

use crate::message;
use crate::source::Span;
use crate::syntax::{Call, Expression, ExpressionKind, parse_file};
use crate::value::{Fingerprint, Marks, Type, Value};

impl Evaluator<'_> {
    pub(super) fn first_success(&mut self, call: &Call, span: Span) -> Partial<Value> {
        // Anything unknown may yet turn into an error, and then a later argument would be chosen.
        let settle = |value: Value| match value.is_wholly_known() {
            true => value,
            false => pending(Type::Dynamic, [&value]),
        };
        let (candidates, expanded) = self.split_arguments(call)?;
        let mut assumed = Marks::NONE;
        let mut detail = message!("try-nothing");
        for (position, candidate) in candidates.iter().enumerate() {
            let (value, errors) = self.speculate(candidate);
            let Some(error) = errors.first() else {
                if self.cannot_fail(candidate, &value) {
                    return Ok(value.marked(assumed));
                }
                let fallbacks = &candidates[position + 1..];
                let result = settle(value.clone())
                    .traced(|| self.trace_try(&value, fallbacks).with(&expanded));
                self.context.demands.alias(&value, &result);
                return Ok(result.marked(assumed));
            };
            assumed |= self.marks_of_failure(candidate, &value);
            detail = message!("try-all-failed", reason = error.detail.clone());
        }
        let first = expanded.into_iter().next();
        let settle = |value: Value| settle(value.clone()).traced(|| value.fingerprint());
        first.map(settle).ok_or_else(|| self.error(CALL_FAILED, detail, span))
    }

    /// What follows from a failure is assumed, if the real values might not have failed.
    fn marks_of_failure(&mut self, expression: &Expression, failed: &Value) -> Marks {
        let is_assumed = failed.deep_marks().assumed() || self.may_fail_on_placeholder(expression);
        if is_assumed { Marks::ASSUMED } else { Marks::NONE }
    }

    /// Whether the expression just evaluated only fetches a value that is sure to be there.
    fn cannot_fail(&self, expression: &Expression, value: &Value) -> bool {
        use ExpressionKind::{Attribute, Index, Reference};
        value.rests_on_symbols()
            && !self.may_be_absent
            && matches!(expression.kind, Reference(_) | Attribute { .. } | Index { .. })
    }

    /// Any of the fallbacks may be what the real tool ends up with.
    fn trace_try(&mut self, first: &Value, fallbacks: &[Expression]) -> Fingerprint {
        let values: Vec<_> =
            self.tentatively(|this| fallbacks.iter().map(|it| this.value(it)).collect());
        if let Some(example) = values.iter().find(|it| it.is_known() && !it.is_null()) {
            self.context.demands.likely(first, || example.ty().clone());
        }
        Fingerprint::of("try").with([first]).with(&values)
    }

    pub(super) fn succeeds(
        &mut self,
        function: &Function,
        call: &Call,
        span: Span,
    ) -> Partial<Value> {
        let (value, errors) = match &call.arguments[..] {
            [only] if !call.expands_last => self.speculate(only),
            _ => {
                let [(value, _)] = self.exact_arguments(function, call, span)?;
                (value, Vec::new())
            }
        };
        let answer = match errors.is_empty() {
            true if call.arguments.iter().all(|it| self.cannot_fail(it, &value)) => {
                Value::bool(true)
            }
            true if !value.is_wholly_known() => {
                pending(Type::Bool, [&value]).traced(|| Fingerprint::of("can").with([&value]))
            }
            succeeded => Value::bool(succeeded),
        };
        Ok(answer.marked(match call.arguments.first().filter(|_| !errors.is_empty()) {
            Some(failed) => self.marks_of_failure(failed, &value),
            None => value.deep_marks().only(Marks::ASSUMED),
        }))
    }

    /// The console prints the text as it is. The real tools have it nowhere else.
    pub(super) fn type_of(
        &mut self,
        function: &Function,
        call: &Call,
        span: Span,
    ) -> Partial<Value> {
        let [(value, _)] = self.exact_arguments(function, call, span)?;
        if self.depth > 1 {
            return Err(self.error("Invalid use of type function", message!("type-nested"), span));
        }
        Ok(Value::string(value.ty().in_full()).marked(Marks::VERBATIM))
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    pub(super) fn convert(
        &mut self,
        function: &Function,
        call: &Call,
        span: Span,
    ) -> Partial<Value> {
        let ([given, written], false) = (&call.arguments[..], call.expands_last) else {
            self.exact_arguments::<2>(function, call, span)?;
            return Err(self.error(
                "Invalid type specification",
                message!("convert-expanded"),
                span,
            ));
        };
        let start = self.diagnostics.len();
        let value = self.value(given);
        let constraint = TypeConstraint::parse(written, self.context, &mut self.diagnostics);
        if self.diagnostics.len() > start {
            return Err(Value::failed());
        }
        self.charge_bulk(value.size());
        let converted = match value.is_known() {
            true => constraint.fit(&value.deeply_unmarked()).map_err(|mut error| {
                if value.deep_marks().secret() {
                    error.path = Default::default();
                }
                let explain = |reason| message!("convert-failed", reason = reason);
                self.unconvertible(&error, INVALID_ARGUMENT, given.span, explain)
            })?,
            false => pending(constraint.ty.without_optional(), [&value]).traced(|| {
                Fingerprint::of("convert").with([&value]).and_text(&constraint.ty.to_string())
            }),
        };
        Ok(converted.marked(value.deep_marks()))
    }
}

pub(super) fn decode_tfvars(call: &functions::Call) -> Result<Value, Fault> {
    let source = call.context.sources.add("<decode_tfvars>", call.text(0));
    let (body, mut errors) = parse_file(&source);
    let attributes = body.attributes.iter();
    let values =
        attributes.map(|given| (given.name.text.clone(), constant(&given.value, &mut errors)));
    let object = Value::object(values);
    let places = errors.iter().filter_map(|error| error.span);
    match places.chain(body.blocks.iter().map(|block| block.header)).next() {
        Some(place) => Err(message!("tfvars-invalid", line = source.line_of(place.start).0).into()),
        None => Ok(object),
    }
}
