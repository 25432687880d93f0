//! `list[*].name`.

use super::Evaluator;
use super::evaluator::{failed, pending, unless_failed};
use crate::message;
use crate::syntax::Expression;
use crate::value::{Fingerprint, Kind, Members, Refinement, Symbol, Type, Value};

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
            (true, false) => {
                let result = self.splat_unknown(&given, each);
                self.splat_symbol(result, &given, each)
            }
            (false, true) => Value::tuple([]),
            (false, false) if given.ty().is_dynamic() => {
                self.splat_symbol(pending(Type::Dynamic, [&given]), &given, each)
            }
            (false, false) => {
                let only = self.splat_known(&Value::tuple([given.clone()]), each);
                // Were it null after all, the result would be empty.
                match given.is_never_null() {
                    true => only,
                    false => pending(Type::Dynamic, [&given])
                        .traced(|| Fingerprint::of("splat").with([&only])),
                }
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

    /// Gives `result` the members of a source that is not simulated, each put through `each`.
    fn splat_symbol(&mut self, result: Value, source: &Value, each: &Expression) -> Value {
        let Some(members) = Members::of(source) else { return result };
        self.context.demands.likely(source, || Type::list(Type::Dynamic));
        result.described(|| {
            self.tentatively(|evaluator| {
                let mut through = |item: &Value| {
                    let value = evaluator.for_item(item.clone(), each);
                    unless_failed(value, source, Fingerprint::of("splat").with([item]))
                };
                match members.kind {
                    Kind::Mapping => {
                        Symbol::opaque(Fingerprint::of("splat").with([&through(source)]))
                    }
                    _ => members.map(through).into_kind(Kind::Sequence).into_symbol(),
                }
            })
        })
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
