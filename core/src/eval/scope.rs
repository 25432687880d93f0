//! What an evaluator asks of its surroundings, and what it tells them.

use crate::diag::Diagnostic;
use crate::message;
use crate::syntax::{Expression, Traversal};
use crate::value::Value;

/// Gives names their values.
pub trait Scope {
    /// The value of the root name and its first few steps, and how many steps those were.
    /// The evaluator follows the rest. `try` can hide an error returned from here.
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic>;

    fn allows_functions(&self) -> bool {
        true
    }

    /// Whether `required_providers` has this local name, which `provider::NAME::…` needs.
    fn requires_provider(&self, _name: &str) -> bool {
        false
    }
}

/// The scope of a variable's default or a tfvars file: no names and no functions.
pub struct Constants;

impl Scope for Constants {
    fn resolve(&self, reference: &Traversal) -> Result<(Value, usize), Diagnostic> {
        let detail = message!("variables-not-allowed", name = &reference.root.text);
        Err(Diagnostic::error("Variables not allowed", detail).at(reference.root.span))
    }

    fn allows_functions(&self) -> bool {
        false
    }
}

/// Watches an evaluation. It hears of parts before the whole, and of untaken branches too.
pub trait Observer {
    fn value(&mut self, _expression: &Expression, _value: &Value) {}

    /// The value of the root and the first `steps` steps of a reference.
    fn reference(&mut self, _reference: &Traversal, _steps: usize, _value: &Value) {}

    /// One round of the `for` expression or directive `expression`.
    fn iteration(&mut self, _expression: &Expression, _iteration: &Iteration) {}
}

/// Its values carry the marks of the collection, so that showing them reveals nothing.
#[derive(Clone, Debug)]
pub struct Iteration {
    pub key: Value,
    pub value: Value,
    /// What the `if` clause gave, if there is one.
    pub verdict: Option<Value>,
    /// The key of the result, if it is an object and the element passed the filter.
    pub result_key: Option<Value>,
    pub result: Option<Value>,
}
