//! Skips the rounds of a `for` that its filter is sure to reject.
//!
//! `[for rule in var.rules : rule if rule.group == each.key]` goes through the same list for every
//! instance. From the second time on, an index of the `rule.group`s tells which rounds can pass.

use std::mem::take;
use std::rc::Rc;

use super::Evaluator;
use crate::functions::{Positions, Remembered};
use crate::syntax::{BinaryOperator, Expression, ExpressionKind, For, Traversal, references};
use crate::value::{Marks, Value};

/// A filter, taken apart at each `&&`.
#[derive(Default)]
struct Terms<'e> {
    /// The sides of each `==` between the element and something else: `rule.group`, and `each.key`.
    compared: Vec<&'e Expression>,
    wanted: Vec<&'e Expression>,
    /// The other terms that read the element, and those that do not.
    of_element: Vec<&'e Expression>,
    of_outside: Vec<&'e Expression>,
}

impl<'e> Terms<'e> {
    fn add(&mut self, term: &'e Expression, each: &For) {
        let reads_element = |part| references(part).iter().any(|it| is_variable(it, each));
        match &term.kind {
            ExpressionKind::Parentheses(inner) => self.add(inner, each),
            ExpressionKind::Binary { operator: BinaryOperator::And, left, right } => {
                self.add(left, each);
                self.add(right, each);
            }
            ExpressionKind::Binary { operator: BinaryOperator::Equal, left, right }
                if reads_element(left) != reads_element(right) =>
            {
                let (own, other) = if reads_element(left) { (left, right) } else { (right, left) };
                self.compared.push(own);
                self.wanted.push(other);
            }
            _ if reads_element(term) => self.of_element.push(term),
            _ => self.of_outside.push(term),
        }
    }
}

fn is_variable(reference: &Traversal, each: &For) -> bool {
    each.variables().any(|name| name.text == reference.root.text)
}

impl Evaluator<'_> {
    /// The positions of the rounds to evaluate, in order. `None` if that is all of them.
    ///
    /// A round is skipped only if it would leave no trace: no error, no unknown and no mark.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub(super) fn possible_matches(
        &mut self,
        each: &For,
        collection: &Value,
    ) -> Option<Vec<usize>> {
        let (condition, mut terms) = (each.condition.as_ref()?, Terms::default());
        terms.add(condition, each);
        if terms.compared.is_empty() || !self.may_reuse() || collection.marks().made_up() {
            return None;
        }
        let positions = self.index_of(each, &terms, collection)?;
        let wanted = self.plain_values(&terms.wanted, &terms.of_outside)?;
        // What follows may ask about the last thing that was read, so the last round always runs.
        let last = collection.children().len().checked_sub(1);
        let doubtful = positions.doubtful.iter().copied();
        let mut rounds: Vec<_> = positions.like(&wanted).chain(doubtful).chain(last).collect();
        crate::sort::ascending(&mut rounds);
        rounds.dedup();
        Some(rounds)
    }

    /// `None` until the same elements are compared a second time.
    fn index_of(&mut self, each: &For, terms: &Terms, collection: &Value) -> Option<Rc<Positions>> {
        let expression = each.condition.clone()?;
        let read = terms.compared.iter().chain(&terms.of_element).flat_map(|it| references(it));
        let outside = read.filter(|reference| !is_variable(reference, each));
        let starts = outside.map(|reference| self.resolve(reference).ok().map(|(value, _)| value));
        let inputs: Vec<_> = starts.chain([Some(collection.clone())]).collect::<Option<_>>()?;
        let earlier = self.context.filters.borrow_mut().remove(&expression.span);
        let result = earlier.filter(|it| it.is_of(&expression, &inputs)).map(|earlier| {
            earlier.result.unwrap_or_else(|| {
                let mut compared = collection.entries().map(|(key, value)| {
                    self.with_variables(each, key, value.clone(), |evaluator| {
                        evaluator.plain_values(&terms.compared, &terms.of_element)
                    })
                });
                Rc::new(Positions::of(&mut compared))
            })
        });
        let (span, entry) =
            (expression.span, Remembered { expression, inputs, result: result.clone() });
        self.context.filters.borrow_mut().insert(span, entry);
        result
    }

    /// The values of `sides` as a tuple. `None` unless they and the `truths` are known and unmarked,
    /// and come about without an error, a placeholder or chance.
    fn plain_values(&mut self, sides: &[&Expression], truths: &[&Expression]) -> Option<Value> {
        let (outer, draws) = (take(&mut self.inside), self.context.draws());
        let mut plain = |expression: &&Expression| {
            let (value, errors) = self.speculate(expression);
            (errors.is_empty() && value.is_wholly_known() && value.deep_marks() == Marks::NONE)
                .then_some(value)
        };
        let values: Option<Vec<_>> = sides.iter().map(&mut plain).collect();
        let are_truths = truths.iter().all(|it| plain(it).is_some_and(|it| it.as_bool().is_some()));
        let inside = std::mem::replace(&mut self.inside, outer);
        let is_pure = self.context.take_back_draws(draws) == 0 && !inside.reads_placeholder;
        let plain = values.filter(|_| are_truths && is_pure).map(Value::tuple);
        plain.inspect(|hashed| self.charge_bulk(hashed.size()))
    }
}
