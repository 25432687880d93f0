//! `condition ? a : b`.

use std::cmp::Ordering;

use super::Evaluator;
use super::evaluator::failed;
use super::operator::bounds;
use crate::addr::{Path, PathStep};
use crate::syntax::Expression;
use crate::value::{
    Bound, ConvertError, Data, Fingerprint, Marks, Origin, Refinement, Type, Value, may_be_alike,
    unify,
};
use crate::{Message, message};

const INCONSISTENT: &str = "Inconsistent conditional result types";

impl Evaluator<'_> {
    /// Both branches give their types and marks, but only the chosen one its errors.
    pub(super) fn conditional(
        &mut self,
        condition: &Expression,
        branches: [&Expression; 2],
    ) -> Value {
        let start = self.diagnostics.len();
        let given = self.value(condition);
        let verdict = given.convert(&Type::Bool);
        let chosen =
            verdict.as_ref().ok().and_then(Value::as_bool).map(|truth| usize::from(!truth));
        let results = [0, 1].map(|branch| match chosen == Some(branch) {
            true => self.value(branches[branch]),
            false => self.speculate(branches[branch]).0,
        });
        // The real condition may choose the other branch, and so spare this one's errors.
        self.inside.operand_failed &= !given.marks().assumed();
        let marks = results.iter().map(Value::marks).collect::<Marks>().without(Marks::MADE_UP);
        let conversions = &self.context.conversions;
        if let Some(result) = chosen.and_then(|it| conversions.recall(branches[it].span, &results))
        {
            return result.marked(marks | given.marks());
        }
        let Some(ty) = self.result_type(&results) else {
            self.retract(start..self.diagnostics.len());
            let [first, second] = results.each_ref().map(Value::ty);
            // The keys of a secret object are part of its type.
            let detail = match results
                .iter()
                .any(|result| result.ty().is_mapping() && result.marks().secret())
            {
                true => message!("details-secret"),
                false => inconsistency(first, second, Path::default()),
            };
            return self.error(INCONSISTENT, detail, branches[0].span.to(branches[1].span));
        };
        let result = match (chosen, given.as_unknown(), verdict) {
            (Some(branch), ..) => {
                let fitted = fit(&results[branch], &results[1 - branch], &ty);
                fitted
                    .inspect(|it| conversions.remember(branches[branch].span, &results, it))
                    .unwrap_or_else(|error| {
                        let explain = |reason| message!("conditional-result", reason = reason);
                        self.unconvertible(&error, INCONSISTENT, branches[branch].span, explain);
                        failed(ty)
                    })
            }
            (_, Some(unknown), _) => {
                let result = either(&results, ty, unknown.origin.clone())
                    .traced(|| Fingerprint::of("?").with([&given]).with(&results));
                self.context.demands.converted(&given, &Type::Bool);
                results.iter().for_each(|branch| self.context.demands.alias(branch, &result));
                result
            }
            (.., Err(error)) if !given.is_null() => {
                let explain = |reason| message!("condition-not-bool", reason = reason);
                self.unconvertible(&error, "Incorrect condition type", condition.span, explain);
                return failed(ty);
            }
            _ => {
                self.error("Null condition", message!("condition-null"), condition.span);
                return failed(ty);
            }
        };
        result.marked(marks | given.marks())
    }

    fn result_type(&self, [a, b]: &[Value; 2]) -> Option<Type> {
        let is_bare_null =
            |value: &Value| value.is_null() && value.ty().is_dynamic() && !value.marks().secret();
        match (a.ty(), b.ty()) {
            (_, ty) if is_bare_null(a) => Some(ty.clone()),
            (ty, _) if is_bare_null(b) => Some(ty.clone()),
            (Type::Dynamic, _) | (_, Type::Dynamic) => Some(Type::Dynamic),
            (first, second) if first == second => Some(first.clone()),
            _ if may_be_alike(&[a, b]) => Some(Type::Dynamic),
            (first, second) => {
                self.charge_bulk(a.size().saturating_add(b.size()));
                unify(&[first.clone(), second.clone()])
            }
        }
    }
}

fn fit(chosen: &Value, other: &Value, ty: &Type) -> Result<Value, ConvertError> {
    // Beside a list or map of `any`, the real tools seek no common type for a literal's elements.
    let is_literal = matches!(chosen.data(), Data::Tuple(_) | Data::Object(_));
    let untyped =
        matches!(other.ty(), Type::List(_) | Type::Map(_)) && ty.element() == Some(&Type::Dynamic);
    if is_literal && untyped && Value::align_types(&mut chosen.children().to_vec()).is_none() {
        return Err(ConvertError::mixed_elements(ty));
    }
    chosen.convert(ty)
}

/// All that can be said of a value that will be one of these two.
fn either([a, b]: &[Value; 2], ty: Type, origin: Origin) -> Value {
    if a.is_null() && b.is_null() {
        return Value::null(ty);
    }
    let not_null = a.is_never_null() && b.is_never_null();
    let mut refinement = Refinement { not_null, ..Refinement::default() };
    if a.ty() == b.ty() && ty == Type::Number {
        let ([a_lower, a_upper], [b_lower, b_upper]) = (bounds(a), bounds(b));
        refinement.lower = outermost(a_lower, b_lower, Ordering::Less);
        refinement.upper = outermost(a_upper, b_upper, Ordering::Greater);
    } else if a.ty() == b.ty() && ty.is_collection() {
        let range = |value: &Value| match value.length_range() {
            (least, most) if !value.is_known() || (most == Some(least) && !value.is_null()) => {
                (least, most)
            }
            _ => (0, None),
        };
        let ((a_least, a_most), (b_least, b_most)) = (range(a), range(b));
        refinement.min_length = a_least.min(b_least);
        refinement.max_length = a_most.zip(b_most).map(|(a, b)| a.max(b));
    }
    let assumed = (a.marks() | b.marks()).only(Marks::MADE_UP);
    Value::refined(ty, origin, refinement).marked(assumed)
}

fn outermost(a: Option<Bound>, b: Option<Bound>, outwards: Ordering) -> Option<Bound> {
    let (a, b) = (a?, b?);
    Some(match a.number.compare(&b.number) {
        Ordering::Equal => Bound { inclusive: a.inclusive || b.inclusive, ..b },
        order if order == outwards => a,
        _ => b,
    })
}

/// Names the innermost place where the two types part.
fn inconsistency(a: &Type, b: &Type, path: Path) -> Message {
    let clash = |a: &Type, b: &Type| unify(&[a.clone(), b.clone()]).is_none();
    let reason = match (a, b) {
        (Type::Object(first), Type::Object(second)) => {
            for (name, a) in first.iter() {
                if let Some(b) = second.get(name).filter(|b| clash(a, b)) {
                    return inconsistency(a, b, path.child(PathStep::Attribute(name.clone())));
                }
            }
            let mut names = first.names().iter().chain(&**second.names());
            let lone = names.find(|name| first.get(name).and(second.get(name)).is_none());
            lone.map(|name| message!("conditional-lone-attribute", name = name))
        }
        (Type::Tuple(first), Type::Tuple(second)) if first.len() != second.len() => {
            Some(message!("conditional-lengths", first = first.len(), second = second.len()))
        }
        (Type::Tuple(first), Type::Tuple(second)) => {
            if let Some(index) = first.iter().zip(&**second).position(|(a, b)| clash(a, b)) {
                return inconsistency(
                    &first[index],
                    &second[index],
                    path.child(PathStep::Index(index)),
                );
            }
            None
        }
        _ => None,
    };
    let mut reason = reason.unwrap_or_else(|| match (a.name(), b.name()) {
        (first, second) if first != second => {
            message!("conditional-types", first = first, second = second)
        }
        _ => message!("conditional-types", first = a.to_string(), second = b.to_string()),
    });
    if !path.0.is_empty() {
        reason = message!("convert-at", path = path.to_string(), reason = reason);
    }
    message!("conditional-inconsistent", reason = reason)
}
