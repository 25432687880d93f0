//! `list[*].name`.

use super::Evaluator;
use super::evaluator::{failed, pending};
use crate::message;
use crate::syntax::Expression;
use crate::value::{Refinement, Type, Value};

impl Evaluator<'_> {
    pub(super) fn splat(&mut self, source: &Expression, each: &Expression) -> Value {
        let (given, faulty) = self.attempt(source);
        let result = match (given.ty().is_sequence(), given.is_null()) {
            _ if faulty => return Value::failed(),
            (true, true) => {
                return self.error("Splat of null value", message!("splat-of-null"), source.span);
            }
            // The source may differ in how it is chosen, and still be the same list.
            (true, false) if given.is_known() => {
                self.memoized(each, Some(&given), |this| this.splat_known(&given, each))
            }
            (true, false) => self.splat_unknown(&given, each),
            (false, true) => Value::tuple([]),
            (false, false) if given.ty().is_dynamic() => given.clone(),
            (false, false) => {
                let only = self.splat_known(&Value::tuple([given.clone()]), each);
                // Were it null after all, the result would be empty.
                if given.is_never_null() { only } else { pending(Type::Dynamic, [&given]) }
            }
        };
        result.marked(given.marks())
    }

    fn splat_known(&mut self, source: &Value, each: &Expression) -> Value {
        let start = self.diagnostics.len();
        let mut results = Vec::with_capacity(source.children().len());
        for element in source.children() {
            let before = self.diagnostics.len();
            results.push(self.for_item(element.clone(), each));
            self.drop_repeats(start, before);
        }
        let reported = self.diagnostics.len();
        if reported > start {
            let ty = self.splat_type(source, each);
            self.retract(reported..self.diagnostics.len());
            return failed(ty);
        }
        if !source.ty().is_collection() {
            return Value::tuple(results);
        }
        let element = match results.is_empty() {
            true => self.splat_type(source, each).element().cloned(),
            false => Value::align_types(&mut results),
        };
        element.map(|element| Value::list(element, results)).unwrap_or_else(|| {
            self.error("Invalid nested splat expressions", message!("splat-mixed-types"), each.span)
        })
    }

    fn splat_unknown(&mut self, source: &Value, each: &Expression) -> Value {
        let refinement = match source.length_range() {
            (least, most) if source.ty().is_collection() => Refinement::length(least, most),
            _ => Refinement::not_null(),
        };
        Value::refined(self.splat_type(source, each), Value::origin_of([source]), refinement)
    }

    /// The type of the result, found by trying `each` on unknown elements.
    fn splat_type(&mut self, source: &Value, each: &Expression) -> Type {
        let types: Vec<Type> = self.unobserved(|evaluator| {
            let trial =
                |ty: &Type| evaluator.for_item(pending(ty.clone(), [source]), each).ty().clone();
            source.ty().parts().iter().map(trial).collect()
        });
        match source.ty() {
            Type::Set(_) => Type::list(Type::Dynamic).with_parts(types),
            same_kind => same_kind.with_parts(types),
        }
    }

    fn for_item(&mut self, item: Value, each: &Expression) -> Value {
        let outer = self.splat_item.replace(item);
        let value = self.value(each);
        self.splat_item = outer;
        value
    }
}
