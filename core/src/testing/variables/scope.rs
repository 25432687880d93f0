//! What `var` and `run` stand for outside an assertion.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Variables, name_after};
use crate::config::{Config, Input, Module};
use crate::diag::Diagnostic;
use crate::eval::{Evaluator, Scope, body};
use crate::syntax::{Body, Expression, ExpressionKind, Traversal, references};
use crate::value::{Origin, Value};
use crate::{message, schema};

impl Variables<'_> {
    pub(super) fn input(
        &self,
        written: &Expression,
        root: Option<&Module>,
        found: &mut Vec<Diagnostic>,
    ) -> Input {
        let scope = TestScope::new(self, root, None);
        let mut evaluator = Evaluator::new(self.context, &scope);
        let mut value = evaluator.evaluate(written);
        if scope.refuse_unknowns(written, &mut evaluator) {
            value = Value::failed();
        }
        found.extend(evaluator.finish());
        Input { value, written: Some(written.clone()) }
    }

    /// The values of a test file's `provider` block.
    pub fn settings(&self, written: &Body, config: &Config, found: &mut Vec<Diagnostic>) -> Value {
        let scope = TestScope::new(self, Some(config.root()), Some(&config.inputs));
        let mut evaluator = Evaluator::new(self.context, &scope);
        let decoded = body::decode(&mut evaluator, written, &schema::Block::open());
        found.extend(evaluator.finish());
        decoded.value
    }

    /// A mock's values may call functions, but name nothing.
    pub fn without_names(&self, written: &Expression, found: &mut Vec<Diagnostic>) -> Value {
        let mut evaluator = Evaluator::new(self.context, &NoNames);
        let value = evaluator.evaluate(written);
        found.extend(evaluator.finish());
        value
    }
}

struct TestScope<'a> {
    variables: &'a Variables<'a>,
    /// The run's module, whose defaults OpenTofu lets a test read.
    root: Option<&'a Module>,
    /// The run's own values, which OpenTofu lets a `provider` block read.
    inputs: Option<&'a BTreeMap<Rc<str>, Input>>,
}

impl<'a> TestScope<'a> {
    fn new(
        variables: &'a Variables<'a>,
        root: Option<&'a Module>,
        inputs: Option<&'a BTreeMap<Rc<str>, Input>>,
    ) -> Self {
        Self { variables, root, inputs }
    }

    fn variable(&self, name: &str) -> Option<Value> {
        let Self { variables, root, inputs } = self;
        if !variables.is_per_run {
            let settled = variables.settled.get(name);
            let settled =
                settled.map(|it| it.as_ref().map_or_else(Value::failed, |it| it.value.clone()));
            return settled.or_else(|| variables.undeclared(name));
        }
        let own = inputs.and_then(|inputs| inputs.get(name)).map(|input| input.value.clone());
        let default = || (*root)?.variables.get(name)?.default.clone();
        own.or_else(|| variables.undeclared(name)).or_else(default)
    }

    /// Reports each output of an earlier plan that is unknown. Tells whether there was one.
    fn refuse_unknowns(&self, written: &Expression, evaluator: &mut Evaluator) -> bool {
        let before = evaluator.diagnostics().len();
        for reference in references(written).into_iter().filter(|it| &*it.root.text == "run") {
            let alone =
                Expression::new(ExpressionKind::Reference(reference.clone()), reference.span());
            let mut trial = Evaluator::new(self.variables.context, self);
            let value = trial.evaluate(&alone);
            if matches!(value.origin(), Some(Origin::AfterApply(_) | Origin::Failed))
                && trial.finish().is_empty()
            {
                let detail = message!("test-output-unknown", name = reference.to_string());
                let error = Diagnostic::error("Reference to unknown value", detail);
                evaluator.report(error.at(reference.span()));
            }
        }
        evaluator.diagnostics().len() > before
    }
}

impl Scope for TestScope<'_> {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let is_tofu = self.variables.is_per_run;
        let (value, title, detail) = if let Some(name) = name_after("var", reference) {
            let detail = match is_tofu {
                true => message!("test-variable-not-shared", name = name),
                false => message!("test-variable-unavailable", name = name),
            };
            (self.variable(name), "Reference to unavailable variable", detail)
        } else if let Some(name) = name_after("run", reference) {
            let detail = match is_tofu {
                true => message!("test-run-not-last", name = name),
                false => message!("test-run-unknown", name = name),
            };
            (self.variables.outputs_of(name), "Reference to unknown run block", detail)
        } else {
            let title = if is_tofu { "Unknown variable" } else { "Invalid reference" };
            return Err(Diagnostic::error(title, message!("test-reference")).at(reference.span()));
        };
        let title = if is_tofu { "Unsupported attribute" } else { title };
        let missing = || Diagnostic::error(title, detail).at(reference.span_of(1));
        value.map(|value| (value, 1)).ok_or_else(missing)
    }
}

/// Functions, and no names.
struct NoNames;

impl Scope for NoNames {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let is_empty_object = ["var", "run"].contains(&&*reference.root.text);
        let title = if is_empty_object { "Unsupported attribute" } else { "Unknown variable" };
        let detail = message!("variables-not-allowed", name = &reference.root.text);
        Err(Diagnostic::error(title, detail).at(reference.span()))
    }
}
