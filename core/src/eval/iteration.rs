//! `for` expressions.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::evaluator::{pending, unless_failed};
use super::{Evaluator, Iteration};
use crate::functions::LONG_LIST;
use crate::message;
use crate::source::Span;
use crate::syntax::{Expression, For};
use crate::value::{Fingerprint, Kind, Marks, Members, Origin, Symbol, Type, Value};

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
    /// The results of rounds that rest on symbols, and may or may not count.
    others: Vec<(Value, Value)>,
    /// Of what decides which of those count, and where they stand among the rest.
    order: Fingerprint,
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
        let (kind, written) = match &each.key {
            None => (Kind::Sequence, Value::tuple(self.elements)),
            Some(_) => {
                let names = self.groups.keys().cloned().collect();
                let values = self.groups.into_values().map(group).collect();
                (Kind::Mapping, Value::object_with_names(names, values))
            }
        };
        let Some(origin) = self.undecided else { return written.marked(self.marks) };
        let value = Value::unknown(Type::Dynamic, origin).described(|| {
            let symbol =
                Members { kind, written, others: self.others, order: self.order }.into_symbol();
            // Any group may gain more elements.
            if each.groups { Symbol::opaque(symbol.fingerprint.and_text("...")) } else { symbol }
        });
        value.marked(self.marks)
    }
}

impl Evaluator<'_> {
    pub(super) fn for_expression(&mut self, each: &For, whole: &Expression) -> Value {
        let collection = self.value(&each.collection);
        let (ty, span) = (collection.ty(), each.collection.span);
        if collection.is_null() {
            return self.error("Iteration over null value", message!("for-over-null"), span);
        } else if ty.is_dynamic() && !collection.is_symbol() {
            return collection.unmarked();
        } else if ty.is_primitive() {
            let detail = message!("for-over-primitive", kind = ty.keyword());
            return self.error("Iteration over non-iterable value", detail, span);
        }
        let Some(filter_marks) = self.try_filter(each) else { return Value::failed() };
        if !collection.is_known() && !collection.is_symbol() {
            return pending(Type::Dynamic, [&collection]).marked(collection.marks() | filter_marks);
        }
        let members = collection.symbol().and_then(|_| Members::of(&collection));
        let order = members.as_ref().map_or(Fingerprint::of("for"), Members::outline);
        let mut harvest = Harvest { marks: collection.marks(), order, ..Harvest::default() };
        let mut written = Vec::new();
        if let (Some(members), Some(origin)) = (members, collection.origin()) {
            let shape = if each.key_variable.is_some() { Type::map } else { Type::list };
            self.context.demands.likely(&collection, || shape(Type::Dynamic));
            for (key, value, is_sure) in members.entries(origin) {
                match is_sure {
                    true => written.push((key, value)),
                    false => self.possible_round(each, [key, value], &collection, &mut harvest),
                }
            }
        }
        let start = self.diagnostics.len();
        let made_up = collection.marks().only(Marks::MADE_UP);
        let (length, budget) = (collection.children().len(), &self.context.budget);
        let is_sifted = length >= LONG_LIST && each.condition.is_some();
        let matches = is_sifted.then(|| self.possible_matches(each, &collection)).flatten();
        let rounds = matches.as_ref().map_or(length, Vec::len);
        let entry =
            |round| collection.entry(*matches.as_ref().map_or(Some(&round), |it| it.get(round))?);
        let entries = (0..rounds).filter_map(entry);
        let outer = budget.repeat(rounds + written.len());
        for (key, value) in
            entries.map(|(key, it)| (key, it.clone().marked(made_up))).chain(written)
        {
            let mut round = Iteration { key, value, verdict: None, result_key: None, result: None };
            let before = self.diagnostics.len();

            let was_speculating = self.speculating;
            self.speculating |= before > start;
            self.with_variables(each, round.key.clone(), round.value.clone(), |evaluator| {
                evaluator.round(each, &mut round, &mut harvest);
            });
            self.speculating = was_speculating;
            if let Some(symbol) =
                [&round.verdict, &round.result_key].into_iter().flatten().find(|it| it.is_symbol())
            {
                let variables = [round.key.clone(), round.value.clone()];
                self.possible_round(each, variables, symbol, &mut harvest);
            }
            self.drop_repeats(start, before);
            if let Some(observer) = &mut self.observer {
                observer.iteration(whole, &round.marked(collection.marks()));
            }
        }
        budget.end_repeat(outer);
        if collection.marks().secret() {
            self.redact(start);
        }
        harvest.finish(each)
    }

    /// A round whose element, filter or key depends on the symbol `cause`.
    fn possible_round(
        &mut self,
        each: &For,
        [key, value]: [Value; 2],
        cause: &Value,
        harvest: &mut Harvest,
    ) {
        let round = Fingerprint::of("round").with([&key]);
        let failure = round.with([&value]);
        let parts = self.tentatively(|evaluator| {
            evaluator.with_variables(each, key, value, |evaluator| {
                let mut part =
                    |it: &Expression| unless_failed(evaluator.evaluate(it), cause, failure);
                let verdict = each.condition.as_ref().map_or(Value::bool(true), &mut part);
                (verdict.as_bool() != Some(false))
                    .then(|| (verdict, each.key.as_ref().map(&mut part), part(&each.value)))
            })
        });
        let Some((verdict, key, value)) = parts else { return };
        let symbol = |ty: &Type, how: Fingerprint| pending(ty.clone(), [cause]).traced(|| how);
        // An edit to the filter must show in the instances that are made from the result.
        let filtered = |it: Value| match verdict.is_known() || it.depth() > 0 {
            true => it,
            false => symbol(it.ty(), verdict.fingerprint().with([&it])).marked(it.marks()),
        };
        let other = match key {
            Some(key) if key.is_symbol() => (filtered(key), value),
            Some(key) => {
                (symbol(&Type::String, round.with([&key, &verdict])).marked(key.marks()), value)
            }
            None => (symbol(&Type::Number, round.with([&verdict])), filtered(value)),
        };
        harvest.undecided =
            Origin::strongest(harvest.undecided.iter().chain(cause.origin())).cloned();
        harvest.order = harvest.order.and_count(harvest.elements.len());
        harvest.others.push(other);
    }

    pub(super) fn with_variables<T>(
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
            let before = self.context.budget.counted();
            let verdict = self.choice(condition, harvest, |evaluator, given, span| {
                // Only the object form checks the type of an unknown verdict.
                match given.is_known() || each.key.is_some() {
                    true => evaluator.verdict(given, span, INVALID_CONDITION),
                    false => given.clone(),
                }
            });
            self.context.budget.count_as_filter(before);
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
