//! The names that an assertion can use.

use std::rc::Rc;

use super::{Assertions, root_use};
use crate::config::ModuleId;
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::eval::Scope;
use crate::graph::Item;
use crate::plan::storable;
use crate::syntax::Traversal;
use crate::testing::variables::name_after;
use crate::value::Value;
use crate::walk::{Place, PlaceScope};
use crate::{message, validate};

impl Assertions<'_> {
    /// As in a module, `try` does not hide a name that does not exist.
    pub(super) fn fault_in(&self, reference: &Traversal) -> Option<Diagnostic> {
        let fault = match self.of_test(reference) {
            Some(resolved) => resolved.err(),
            None => validate::check_reference(&self.evaluation.project, None, &root_use(reference))
                .err(),
        };
        fault.or_else(|| self.uninitialized(reference))
    }

    /// Something that a target or an expected failure kept the plan from evaluating.
    fn uninitialized(&self, reference: &Traversal) -> Option<Diagnostic> {
        let project = &self.evaluation.project;
        let node = project.graph.used(&project.config, &root_use(reference));
        let node = node.filter(|_| !self.run.applies)?;
        let (item, is_unreached) = (&project.graph[node].item, self.unreached.contains(&node));
        let is_left_out = || self.evaluation.value(Place::root().module, item).is_none();
        let title = match (item, project.dialect.has(Difference::UninitializedReferences)) {
            (Item::Variable(_), true) if is_left_out() => "Reference to uninitialized variable",
            (Item::Local(_), true) if is_unreached || is_left_out() => {
                "Reference to uninitialized local value"
            }
            (Item::Resource(_), true) if is_unreached => "Reference to uninitialized resource",
            (Item::Local(_), false) if is_unreached => "Unknown condition run",
            _ => return None,
        };
        Some(Diagnostic::error(title, message!("test-assertion-unreached")).at(reference.span()))
    }

    /// `None` for the names that the module itself could use.
    fn of_test(&self, reference: &Traversal) -> Option<Result<Value, Diagnostic>> {
        let project = &self.evaluation.project;
        let undeclared = |title, name: &Rc<str>, detail, declared: Vec<&str>| {
            let span = reference.steps.first().map_or(reference.span(), |step| step.span());
            Diagnostic::error(title, detail).at(reference.span_of(1)).suggest(name, span, declared)
        };
        if let Some(name) = name_after("output", reference) {
            let outputs = &project.config.root().outputs;
            if !outputs.contains_key(name) {
                let detail = message!("test-output-undeclared", name = name);
                let declared = outputs.keys().map(|it| &**it).collect();
                return Some(Err(undeclared(
                    "Reference to undeclared output value",
                    name,
                    detail,
                    declared,
                )));
            }
            let item = Item::Output(name.clone());
            let node = project.graph.find(ModuleId::ROOT, &item);
            let is_reached = node.is_none_or(|node| !self.unreached.contains(&node));
            let value = self.evaluation.value(Place::root().module, &item).filter(|_| is_reached);
            let value = value.cloned().unwrap_or_else(Value::failed);
            let is_stored = project.dialect.has(Difference::UnknownOutputsAssertedNull);
            return Some(Ok(if is_stored { storable(&value) } else { value }));
        }
        if let Some(name) = name_after("run", reference)
            && !project.dialect.has(Difference::TestNamesFromState)
        {
            return Some(self.variables.outputs_of(name).ok_or_else(|| {
                let detail = message!("test-run-unknown", name = name);
                undeclared("Reference to undeclared run block", name, detail, Vec::new())
            }));
        }
        self.named.get(name_after("var", reference)?).cloned().map(Ok)
    }
}

impl Scope for Assertions<'_> {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let project = &self.evaluation.project;
        let node = project.graph.used(&project.config, &root_use(reference));
        match self.of_test(reference) {
            None if node.is_some_and(|node| self.unreached.contains(&node)) => {
                Ok((Value::failed(), reference.steps.len()))
            }
            Some(resolved) => resolved.map(|value| (value, 1)),
            None => {
                PlaceScope { evaluation: self.evaluation, place: &Place::root() }.resolve(reference)
            }
        }
    }

    fn requires_provider(&self, name: &str) -> bool {
        self.evaluation.project.config.root().required_providers.contains_key(name)
    }
}
