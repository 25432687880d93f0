//! Arithmetic, comparison and logic.

use std::cmp::Ordering;

use super::Evaluator;
use super::evaluator::{failed, pending};
use crate::limits::Exceeded;
use crate::message;
use crate::source::Span;
use crate::syntax::{BinaryOperator as Binary, Expression, UnaryOperator as Unary};
use crate::value::{Bound, Data, Fingerprint, Marks, Number, NumberError, Type, Value};

const OPERATION_FAILED: &str = "Operation failed";

impl Evaluator<'_> {
    pub(super) fn unary(&mut self, operator: Unary, operand: &Expression, span: Span) -> Value {
        let ty = if operator == Unary::Not { Type::Bool } else { Type::Number };
        let start = self.diagnostics.len();
        let given = self.value(operand);
        let operand = self.operand(&given, &ty, operand.span);
        let result = match operand.data() {
            _ if self.diagnostics.len() > start => return failed(ty),
            Data::Bool(truth) => Value::bool(!truth),
            Data::Number(number) => Value::number(number.negated()),
            Data::Null(_) => return self.null_operand(ty, span),
            // The real tools lose the marks here.
            _ => return outcome(ty, if operator == Unary::Not { "!" } else { "-" }, [&operand]),
        };
        result.marked(operand.marks())
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        sides: [&Expression; 2],
        span: Span,
    ) -> Value {
        let (takes, gives) = match operator {
            Binary::And | Binary::Or => return self.logic(operator == Binary::Or, sides, span),
            Binary::Equal | Binary::NotEqual => (Type::Dynamic, Type::Bool),
            Binary::Less | Binary::LessOrEqual | Binary::Greater | Binary::GreaterOrEqual => {
                (Type::Number, Type::Bool)
            }
            _ => (Type::Number, Type::Number),
        };
        let start = self.diagnostics.len();
        let given = sides.map(|side| self.value(side));

        let [left, right] = [0, 1].map(|side| self.operand(&given[side], &takes, sides[side].span));
        if self.diagnostics.len() > start {
            return failed(gives).marked(left.marks() | right.marks());
        }
        if takes.is_dynamic() {
            return self.equality(operator == Binary::Equal, &left, &right);
        }
        let result = match (left.as_number(), right.as_number()) {
            _ if left.is_null() || right.is_null() => return self.null_operand(gives, span),
            _ if gives == Type::Bool => comparison(operator, &left, &right).map(Value::bool),
            (Some(left), Some(right)) => Some(self.arithmetic(operator, left, right, span)),
            _ => None,
        };
        let result = result.unwrap_or_else(|| outcome(gives, sign(operator), [&left, &right]));
        result.marked(left.marks() | right.marks())
    }

    fn operand(&mut self, given: &Value, ty: &Type, span: Span) -> Value {
        self.context.demands.converted(given, ty);
        given.convert(ty).unwrap_or_else(|error| {
            self.unconvertible(&error, "Invalid operand", span, |reason| match (given.ty(), ty) {
                (Type::String, Type::Number) => message!("operand-text", reason = reason),
                _ => message!("operand-wrong-type", reason = reason),
            })
        })
    }

    fn null_operand(&mut self, result: Type, span: Span) -> Value {
        self.error(OPERATION_FAILED, message!("operand-null"), span);
        failed(result)
    }

    fn equality(&mut self, wants_equal: bool, left: &Value, right: &Value) -> Value {
        self.charge_bulk(left.size().min(right.size()));
        let mut marks = left.deep_marks() | right.deep_marks();
        if left.is_null() != right.is_null() {
            marks = marks.without(Marks::ASSUMED) | left.marks() | right.marks();
        }
        // No real identifier is null or empty either.
        if [left, right].iter().any(|side| side.is_null() || side.as_str() == Some("")) {
            marks = marks.without(Marks::INVENTED);
        }
        // The same made-up identifier on both sides is the same real one.
        let has_identifier = |side: &Value| {
            side.deep_marks().invented() && !matches!(side.ty(), Type::Bool | Type::Number)
        };
        if has_identifier(left) && has_identifier(right) && left.same_data(right) {
            marks = marks.without(Marks::INVENTED);
        }
        let answer = left.equality(right).map(|equal| Value::bool(equal == wants_equal));
        let operator = if wants_equal { "==" } else { "!=" };
        answer.unwrap_or_else(|| outcome(Type::Bool, operator, [left, right])).marked(marks)
    }

    fn arithmetic(&mut self, operator: Binary, left: &Number, right: &Number, span: Span) -> Value {
        let result = match operator {
            Binary::Add => left.plus(right),
            Binary::Subtract => left.minus(right),
            Binary::Multiply => left.times(right),
            Binary::Divide => left.divided_by(right),
            _ => left.modulo(right),
        };
        match result {
            Ok(number) => Value::number(number),
            Err(NumberError::OutOfRange) => self.exceed(Exceeded::NumberRange, span),
            Err(NumberError::NotANumber) => {
                self.error(OPERATION_FAILED, message!("operation-undefined"), span);
                failed(Type::Number)
            }
        }
    }

    /// `||` if `decisive` is true, else `&&`. Either side can decide, and hides the other's errors.
    fn logic(&mut self, decisive: bool, sides: [&Expression; 2], span: Span) -> Value {
        // Where a side decides, null passes for false.
        let truth = |value: &Value| value.is_known().then(|| value.as_bool() == Some(true));
        let start = self.diagnostics.len();
        let left = self.value(sides[0]);
        let middle = self.diagnostics.len();
        let was_speculating = self.speculating;
        self.speculating |= left.as_bool() == Some(decisive);
        let right = self.value(sides[1]);
        self.speculating = was_speculating;
        let end = self.diagnostics.len();
        let left = self.operand(&left, &Type::Bool, sides[0].span);
        let right = self.operand(&right, &Type::Bool, sides[1].span);
        if self.diagnostics.len() > end {
            return failed(Type::Bool);
        }
        let (result, moot) = match (truth(&left), truth(&right)) {
            (Some(truth), _) if truth == decisive => (Value::bool(truth), middle..end),
            (_, Some(truth)) if truth == decisive => (Value::bool(truth), start..middle),
            (None, None) if start == middle && middle == end => {
                (pending(Type::Bool, [&left, &right]), end..end)
            }
            (None, None) if start < middle => (failed(Type::Bool), end..end),
            (None, _) => (pending(Type::Bool, [&left]), middle..end),
            (_, None) => (pending(Type::Bool, [&right]), start..middle),
            _ if start < end => (failed(Type::Bool), end..end),
            _ if left.is_null() || right.is_null() => return self.null_operand(Type::Bool, span),
            _ => (Value::bool(!decisive), end..end),
        };
        self.retract(moot);
        let operator = if decisive { "||" } else { "&&" };
        let result = result.traced(|| Fingerprint::of(operator).with([&left, &right]));
        result.not_null().marked(left.marks() | right.marks())
    }
}

/// The unknown result of an operator.
fn outcome<const N: usize>(ty: Type, operator: &str, operands: [&Value; N]) -> Value {
    pending(ty, operands).not_null().traced(|| Fingerprint::of(operator).with(operands))
}

fn sign(operator: Binary) -> &'static str {
    match operator {
        Binary::Or => "||",
        Binary::And => "&&",
        Binary::Equal => "==",
        Binary::NotEqual => "!=",
        Binary::Less => "<",
        Binary::LessOrEqual => "<=",
        Binary::Greater => ">",
        Binary::GreaterOrEqual => ">=",
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::Divide => "/",
        Binary::Modulo => "%",
    }
}

/// The least and the most that a number can be, where it is known.
pub(super) fn bounds(number: &Value) -> [Option<Bound>; 2] {
    match number.data() {
        Data::Number(known) => [known, known].map(|n| Some(Bound::inclusive(n.clone()))),
        Data::Unknown(unknown) => {
            [unknown.refinement.lower.clone(), unknown.refinement.upper.clone()]
        }
        _ => [None, None],
    }
}

fn comparison(operator: Binary, left: &Value, right: &Value) -> Option<bool> {
    let (small, large) = match operator {
        Binary::Less | Binary::LessOrEqual => (left, right),
        _ => (right, left),
    };
    let less = is_less(small, large);
    if matches!(operator, Binary::Less | Binary::Greater) || less == Some(true) {
        return less;
    }
    match small.equality(large) {
        Some(true) => Some(true),
        equal => less.and(equal),
    }
}

fn is_less(small: &Value, large: &Value) -> Option<bool> {
    if let (Some(small), Some(large)) = (small.as_number(), large.as_number()) {
        return Some(small.compare(large).is_lt());
    }
    let ends = |value: &Value| {
        let [lower, upper] = bounds(value);
        [(lower, true), (upper, false)]
            .map(|(bound, below)| bound.map_or(Number::infinity(below), |bound| bound.number))
    };
    let ([small_least, small_most], [large_least, large_most]) = (ends(small), ends(large));
    match (small_most.compare(&large_least), small_least.compare(&large_most)) {
        (Ordering::Less, _) => Some(true),
        (_, Ordering::Greater) => Some(false),
        _ => None,
    }
}
