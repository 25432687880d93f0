//! Evaluates an argument again, and records the values of one part of it.

use std::rc::Rc;

use crate::eval::{Evaluator, Iteration, Observer, Scope};
use crate::functions::Context;
use crate::render;
use crate::syntax::{Expression, ExpressionKind, Traversal};
use crate::value::{Marks, Value};

/// Rounds past this many are not even counted.
const MOST_OBSERVED: usize = 10_000;

/// The part of an argument that is asked about.
pub(super) struct Part<'a> {
    /// The argument's value first, the part last, and each inside the one before.
    pub path: Vec<&'a Expression>,
    /// If the part is a reference, how many of its steps count: 1 for the `var.a` of `var.a.b`.
    pub steps: usize,
}

/// A block that repeats over `collection`, and calls each entry `name`.
pub(super) struct RepeatingBlock {
    pub name: Rc<str>,
    pub collection: Expression,
}

/// The part's value in one round, with the key of each enclosing loop, outermost first.
pub(super) struct Observed {
    pub keys: Vec<String>,
    pub value: Value,
}

/// `{ key, value }` for each entry, as `each` and the iterator of a dynamic block give it.
fn entries(collection: &Value) -> impl Iterator<Item = Value> {
    collection.entries().map(|(key, value)| {
        Value::object([("key", key), ("value", value.clone())]).marked(collection.marks())
    })
}

fn key_text(key: &Value) -> Option<String> {
    key.ty().is_primitive().then(|| render::value::console(key))
}

/// Every value that the part takes, in every round of `repeats` and of the `for`s around it.
pub(super) fn observe(
    part: &Part,
    repeats: &[RepeatingBlock],
    bound: &mut Vec<(Rc<str>, Value)>,
    context: &Context,
    scope: &dyn Scope,
) -> Vec<Observed> {
    let mut recorder =
        Recorder { part, observed: Vec::new(), labelled: Vec::new(), marks: Marks::NONE };
    let expression = repeats.first().map_or(part.path[0], |repeat| &repeat.collection);
    let value = evaluate_with(
        &mut Evaluator::new(context, scope).observed(&mut recorder),
        bound,
        expression,
    );
    let Some((repeat, inner)) = repeats.split_first() else { return recorder.finish() };
    let mut observed = Vec::new();
    for entry in entries(&value) {
        let key = entry.get("key").and_then(|key| key_text(&key.clone().marked(entry.marks())));
        bound.push((repeat.name.clone(), entry));
        observed.extend(observe(part, inner, bound, context, scope).into_iter().map(
            |mut round| {
                round.keys.splice(..0, key.clone());
                round
            },
        ));
        bound.pop();
        if observed.len() >= MOST_OBSERVED {
            break;
        }
    }
    observed
}

pub(super) fn evaluate_with(
    evaluator: &mut Evaluator,
    bound: &[(Rc<str>, Value)],
    expression: &Expression,
) -> Value {
    match bound.split_first() {
        Some(((name, value), rest)) => evaluator
            .with_binding(name.clone(), value.clone(), |it| evaluate_with(it, rest, expression)),
        None => evaluator.evaluate(expression),
    }
}

struct Recorder<'a> {
    part: &'a Part<'a>,
    observed: Vec<Observed>,
    /// For each `for` in the part's path: how many of the values already have that loop's key.
    labelled: Vec<usize>,
    /// The marks of the collections that enclosing loops go over. The evaluator unmarks the elements,
    /// so the marks are put back on the recorded values.
    marks: Marks,
}

impl Recorder<'_> {
    fn record(&mut self, value: &Value) {
        if self.observed.len() < MOST_OBSERVED {
            self.observed.push(Observed { keys: Vec::new(), value: value.clone() });
        }
    }

    fn finish(self) -> Vec<Observed> {
        let marked = |round: Observed| Observed {
            keys: if self.marks.secret() { Vec::new() } else { round.keys },
            value: round.value.marked(self.marks),
        };
        self.observed.into_iter().map(marked).collect()
    }

    /// Whether the part is evaluated once for each element of `expression`.
    fn goes_through(&self, expression: &Expression) -> bool {
        self.part.path.windows(2).any(|pair| match &pair[0].kind {
            ExpressionKind::For(each) => each.collection.is(expression) && !pair[1].is(expression),
            ExpressionKind::Splat { source, .. } => {
                source.is(expression) && !pair[1].is(expression)
            }
            _ => false,
        })
    }
}

impl Observer for Recorder<'_> {
    fn value(&mut self, expression: &Expression, value: &Value) {
        if self.goes_through(expression) {
            self.marks |= value.marks();
        }
        let is_part = self.part.path.last().is_some_and(|part| part.is(expression));
        if is_part && !matches!(expression.kind, ExpressionKind::Reference(_)) {
            self.record(value);
        }
    }

    fn reference(&mut self, reference: &Traversal, steps: usize, value: &Value) {
        if let Some(ExpressionKind::Reference(part)) = self.part.path.last().map(|part| &part.kind)
            && std::ptr::eq(part, reference)
            && steps == self.part.steps
        {
            self.record(value);
        }
    }

    fn iteration(&mut self, expression: &Expression, iteration: &Iteration) {
        let around = self.part.path.windows(2).position(|pair| {
            matches!(&pair[0].kind, ExpressionKind::For(each) if pair[0].is(expression) && !pair[1].is(&each.collection))
        });
        let Some(position) = around else { return };
        self.labelled.resize(self.part.path.len(), 0);
        let first = std::mem::replace(&mut self.labelled[position], self.observed.len());
        for round in &mut self.observed[first..] {
            round.keys.splice(..0, key_text(&iteration.key));
        }
    }
}
