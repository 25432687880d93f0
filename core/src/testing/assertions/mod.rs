//! `assert` blocks.

mod scope;

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use planground_answers::TestStatus;

use super::doubts::doubt;
use super::variables::{Variables, name_after};
use super::{Finding, has_errors};
use crate::config::test_file::Run;
use crate::config::{Condition, ModuleId};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::eval::Evaluator;
use crate::graph::{Counter, NodeId, Site, Use};
use crate::schema::Coverage;
use crate::syntax::{BinaryOperator, Expression, ExpressionKind, Traversal, references};
use crate::value::{Cause, Origin, Type, Value};
use crate::walk::{Evaluation, Rule, explanation};
use crate::{Message, message, render};

/// A longer value would bury the message.
const LONGEST_SHOWN: usize = 400;

/// The module's own names, with `output`, `run` and the test's variables.
pub struct Assertions<'a> {
    evaluation: &'a Evaluation,
    variables: &'a Variables<'a>,
    run: &'a Run,
    /// The variables that the assertions name.
    named: BTreeMap<Rc<str>, Value>,
    /// Even which instances exist is a guess, so a false condition proves nothing.
    is_shapeless: bool,
    /// What an expected failure would have kept the real tools from evaluating.
    unreached: HashSet<NodeId>,
}

impl<'a> Assertions<'a> {
    pub fn new(
        evaluation: &'a Evaluation,
        variables: &'a Variables<'a>,
        run: &'a Run,
        is_shapeless: bool,
        unreached: HashSet<NodeId>,
    ) -> Self {
        let all = run.assert_expressions().flat_map(references);
        let named = all.filter_map(|reference| name_after("var", reference)).filter_map(|name| {
            Some((name.clone(), variables.in_assertion(name, run, &evaluation.project.config)?))
        });
        Self { evaluation, variables, run, named: named.collect(), is_shapeless, unreached }
    }

    pub fn check_all(&self, findings: &mut Vec<Finding>) -> TestStatus {
        self.evaluation.context.budget.reset();
        let statuses = self.run.asserts.iter().map(|assert| {
            let mut found = Vec::new();
            let (status, verdict) = self.check(assert, &mut found);
            findings.extend(found.into_iter().map(Finding::from));
            let span = assert.condition.span;
            findings.extend(
                verdict.map(|it| Finding { diagnostic: it.at(span), values: self.values(assert) }),
            );
            status
        });
        statuses.max().unwrap_or(TestStatus::Pass)
    }

    fn check(
        &self,
        assert: &Condition,
        found: &mut Vec<Diagnostic>,
    ) -> (TestStatus, Option<Diagnostic>) {
        let Condition { condition, error_message, .. } = assert;
        let named = references(condition).into_iter().chain(references(error_message));
        found.extend(named.filter_map(|reference| self.fault_in(reference)));
        if has_errors(found) {
            return (TestStatus::Error, None);
        }
        let (result, text) = (self.evaluate(condition, found), self.evaluate(error_message, found));
        let explained = explanation(Rule::Assertion, &text, error_message.span, found);
        let undecided = |detail| (TestStatus::Undecided, Some(doubt("Assertion", detail)));
        let error = |title, detail| (TestStatus::Error, Some(Diagnostic::error(title, detail)));
        if has_errors(found) {
            if !self.is_shapeless {
                return (TestStatus::Error, None);
            }
            found.clear();
            return undecided(message!("test-assertion-shapeless"));
        }
        let verdict = result.convert(&Type::Bool).unwrap_or(Value::NULL);
        match (verdict.as_bool(), verdict.origin()) {
            (_, Some(Origin::AfterApply(_))) if !self.run.applies => {
                let is_tofu = self.evaluation.project.dialect.has(Difference::TestNamesFromState);
                let title =
                    if is_tofu { "Unknown condition run" } else { "Unknown condition value" };
                error(title, message!("test-assertion-unknown"))
            }
            (_, Some(origin)) => undecided(why_undecided(origin)),
            (None, None) => error("Invalid condition run", message!("rule-not-bool")),
            _ if self.rests_on_placeholder(condition, &verdict) => {
                undecided(message!("test-assertion-placeholder"))
            }
            _ if self.compares_untyped(condition) => undecided(message!("test-assertion-untyped")),
            (Some(true), None) => (TestStatus::Pass, None),
            _ if self.is_shapeless => undecided(message!("test-assertion-shapeless")),
            _ => (TestStatus::Fail, Some(Diagnostic::error("Test assertion failed", explained))),
        }
    }

    fn evaluate(&self, expression: &Expression, found: &mut Vec<Diagnostic>) -> Value {
        let mut evaluator = Evaluator::new(&self.evaluation.context, self);
        let value = evaluator.evaluate(expression);
        found.extend(evaluator.finish());
        value
    }

    /// `false && startswith(made_up, "a")` is false whatever the real value is.
    fn rests_on_placeholder(&self, condition: &Expression, verdict: &Value) -> bool {
        let mut evaluator = Evaluator::new(&self.evaluation.context, self);
        verdict.marks().made_up()
            && evaluator.without_placeholders(condition, verdict).is_none_or(|it| !it.is_known())
    }

    fn values(&self, assert: &Condition) -> Vec<(String, String)> {
        let mut values: Vec<(String, String)> = Vec::new();
        for reference in references(&assert.condition) {
            let alone =
                Expression::new(ExpressionKind::Reference(reference.clone()), reference.span());
            let (name, value) = (reference.to_string(), self.evaluate(&alone, &mut Vec::new()));
            if value.size() <= LONGEST_SHOWN
                && !value.has_failed()
                && !values.iter().any(|(other, _)| *other == name)
            {
                let text = render::value::console(&value);
                values.extend((text.len() <= LONGEST_SHOWN).then_some((name, text)));
            }
        }
        values
    }

    /// Without a schema it is not known whether an argument is a list, a set or a tuple, and `==`
    /// tells those apart.
    fn compares_untyped(&self, condition: &Expression) -> bool {
        let project = &self.evaluation.project;
        let is_untyped = |operand: &Expression| {
            let ExpressionKind::Reference(reference) = &operand.kind else { return false };
            let node = project.graph.used(&project.config, &root_use(reference));
            let kind = node.and_then(|node| project.resolved_type(node));
            kind.is_some_and(|it| it.resource_type.schema().coverage == Coverage::Open) && {
                let value = self.evaluate(operand, &mut Vec::new());
                value.as_items().is_some() || value.as_fields().is_some()
            }
        };
        let mut is_found = false;
        condition.walk(&mut |part| {
            if let ExpressionKind::Binary { operator, left, right } = &part.kind
                && matches!(operator, BinaryOperator::Equal | BinaryOperator::NotEqual)
                && ![left, right].iter().any(|it| it.kind == ExpressionKind::Null)
            {
                is_found |= is_untyped(left) || is_untyped(right);
            }
        });
        is_found
    }
}

fn root_use(reference: &Traversal) -> Use {
    let traversal = reference.clone();
    Use { traversal, module: ModuleId::ROOT, site: Site::Argument, counter: Counter::None }
}

fn why_undecided(origin: &Origin) -> Message {
    let name = match origin.cause() {
        Some(Cause::Attribute { instance, path }) => format!("{instance}{path}"),
        Some(Cause::Module(module)) => module.to_string(),
        Some(Cause::Function(name)) => format!("{name}()"),
        Some(Cause::Variable(name)) => name.to_string(),
        None => return message!("test-assertion-unreached"),
    };
    message!("test-assertion-not-simulated", name = name)
}
