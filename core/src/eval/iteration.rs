//! `for` expressions.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::evaluator::pending;
use super::{Evaluator, Iteration};
use crate::message;
use crate::source::Span;
use crate::syntax::{Expression, For};
use crate::value::{Marks, Origin, Type, Value};

const INVALID_CONDITION: &str = "Invalid 'for' condition";
const INVALID_KEY: &str = "Invalid object key";

/// What the rounds so far have given.
#[derive(Default)]
struct Harvest {
    elements: Vec<Value>,
    groups: BTreeMap<Rc<str>, Vec<Value>>,
    marks: Marks,
    /// Set once a filter or key is unknown, which leaves the shape of the result open.
    undecided: Option<Origin>,
}

impl Harvest {
    /// Notes a filter's verdict or a key.
    fn depend_on(&mut self, choice: &Value) {
        self.marks |= choice.marks();
        if let Some(origin) = choice.origin() {
            self.undecided = Origin::strongest(self.undecided.iter().chain([origin])).cloned();
        }
    }

    fn finish(self, each: &For) -> Value {
        let group = |mut values: Vec<Value>| match each.groups {
            true => Value::tuple(values),
            false => values.swap_remove(0),
        };
        let value = match (self.undecided, &each.key) {
            (Some(origin), _) => Value::unknown(Type::Dynamic, origin),
            (None, None) => Value::tuple(self.elements),
            (None, Some(_)) => {
                let names = self.groups.keys().cloned().collect();
                Value::object_with_names(names, self.groups.into_values().map(group).collect())
            }
        };
        value.marked(self.marks)
    }
}

impl Evaluator<'_> {
    pub(super) fn for_expression(&mut self, each: &For, whole: &Expression) -> Value {
        let collection = self.value(&each.collection);
        let (ty, span) = (collection.ty(), each.collection.span);
        if collection.is_null() {
            return self.error("Iteration over null value", message!("for-over-null"), span);
        } else if ty.is_dynamic() {
            return collection.unmarked();
        } else if ty.is_primitive() {
            let detail = message!("for-over-primitive", kind = ty.keyword());
            return self.error("Iteration over non-iterable value", detail, span);
        }
        let Some(filter_marks) = self.try_filter(each) else { return Value::failed() };
        if !collection.is_known() {
            return pending(Type::Dynamic, [&collection]).marked(collection.marks() | filter_marks);
        }
        let mut harvest = Harvest { marks: collection.marks(), ..Harvest::default() };
        let start = self.diagnostics.len();
        for (key, value) in collection.entries() {
            let mut round = Iteration {
                key,
                value: value.clone(),
                verdict: None,
                result_key: None,
                result: None,
            };
            let before = self.diagnostics.len();

            let was_speculating = self.speculating;
            self.speculating |= before > start;
            self.with_variables(each, round.key.clone(), round.value.clone(), |evaluator| {
                evaluator.round(each, &mut round, &mut harvest);
            });
            self.speculating = was_speculating;
            self.drop_repeats(start, before);
            if let Some(observer) = &mut self.observer {
                observer.iteration(whole, &round.marked(collection.marks()));
            }
        }
        if collection.marks().secret() {
            self.redact(start);
        }
        harvest.finish(each)
    }

    fn with_variables<T>(
        &mut self,
        each: &For,
        key: Value,
        value: Value,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.bindings.len();
        self.bindings.extend(each.key_variable.as_ref().map(|name| (name.text.clone(), key)));
        self.bindings.push((each.value_variable.text.clone(), value));
        let result = body(self);
        self.bindings.truncate(outer);
        result
    }

    /// Checks the filter on unknown variables, so that it is faulted even with no elements.
    fn try_filter(&mut self, each: &For) -> Option<Marks> {
        let Some(condition) = &each.condition else { return Some(Marks::NONE) };
        let start = self.diagnostics.len();
        let any = Value::unknown(Type::Dynamic, Origin::Unset);
        let verdict = self.unobserved(|evaluator| {
            evaluator.with_variables(each, any.clone(), any, |evaluator| {
                let given = evaluator.value(condition);
                evaluator.verdict(&given, condition.span, "Condition is null")
            })
        });
        (self.diagnostics.len() == start).then(|| verdict.marks())
    }

    fn verdict(&mut self, given: &Value, span: Span, null_title: &'static str) -> Value {
        if given.is_null() {
            return self.error(null_title, message!("condition-null"), span);
        }
        given.convert(&Type::Bool).unwrap_or_else(|error| {
            let explain = |reason| message!("condition-not-bool", reason = reason);
            self.unconvertible(&error, INVALID_CONDITION, span, explain)
        })
    }

    fn result_key(&mut self, given: &Value, span: Span) -> Value {
        match given {
            _ if given.is_null() => self.error(INVALID_KEY, message!("key-null"), span),
            _ if !given.is_known() => given.clone(),
            _ => given.convert(&Type::String).unwrap_or_else(|error| {
                let explain = |reason| message!("key-not-string", reason = reason);
                self.unconvertible(&error, INVALID_KEY, span, explain)
            }),
        }
    }

    /// Evaluates a filter or a key. Once the result is unknown anyway, an unfit one is let pass.
    fn choice(
        &mut self,
        expression: &Expression,
        harvest: &mut Harvest,
        fit: impl FnOnce(&mut Self, &Value, Span) -> Value,
    ) -> Value {
        let given = self.value(expression);
        let start = self.diagnostics.len();
        let choice = fit(self, &given, expression.span);
        if harvest.undecided.is_none() || self.retract(start..self.diagnostics.len()).is_empty() {
            harvest.depend_on(&choice);
        }
        choice
    }

    fn round(&mut self, each: &For, round: &mut Iteration, harvest: &mut Harvest) {
        if let Some(condition) = &each.condition {
            let verdict = self.choice(condition, harvest, |evaluator, given, span| {
                // Only the object form checks the type of an unknown verdict.
                match given.is_known() || each.key.is_some() {
                    true => evaluator.verdict(given, span, INVALID_CONDITION),
                    false => given.clone(),
                }
            });
            if round.verdict.insert(verdict).as_bool() != Some(true) {
                return;
            }
        }
        let Some(key_expression) = &each.key else {
            return harvest.elements.push(round.result.insert(self.value(&each.value)).clone());
        };
        let key = round.result_key.insert(self.choice(key_expression, harvest, Self::result_key));
        let Some(name) = key.as_string() else { return };
        let group = harvest.groups.entry(name.clone()).or_default();
        group.push(round.result.insert(self.value(&each.value)).clone());
        if group.len() > 1 && !each.groups {
            let detail = match harvest.marks.secret() {
                true => message!("for-duplicate-secret-key"),
                false => message!("for-duplicate-key", key = name),
            };
            self.error("Duplicate object key", detail, key_expression.span);
        }
    }
}

impl Iteration {
    fn marked(self, marks: Marks) -> Self {
        let mark = |value: Value| value.marked(marks);
        Self {
            key: mark(self.key),
            value: mark(self.value),
            verdict: self.verdict.map(mark),
            result_key: self.result_key.map(mark),
            result: self.result.map(mark),
        }
    }
}
