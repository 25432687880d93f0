//! One step of the search for literals: an expression, and the path to a collection in its value.

use std::rc::Rc;

use crate::addr::PathStep;
use crate::analysis::site::bare;
use crate::config::{ModuleId, Repetition};
use crate::syntax::{Expression, ExpressionKind};

/// One step of a path into a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Selector {
    Named(Rc<str>),
    Position(usize),
    /// Every element, or one whose key is computed: `x[*]`, `x[var.key]`.
    Any,
    /// Any number of nested lists, as `flatten` goes through them.
    Nested,
    /// The value is used as a number or a bool, as in `count = x`. A list matters here only as the
    /// argument of a function such as `length`.
    Scalar,
}

/// The names that a `for`, a `dynamic` block or a block's `each` binds, innermost first.
pub type LoopVariables = Option<Rc<LoopVariable>>;

pub struct LoopVariable {
    pub name: Rc<str>,
    /// What the loop goes over. `None` for the key variable, since a key holds no collection.
    pub collection: Option<ElementSource>,
    /// The element is read as `NAME.value`, as with `each` and a `dynamic` block's iterator.
    pub has_key_and_value: bool,
    pub outer: LoopVariables,
}

/// An expression, and the path in its value to the collection whose elements make instances.
///
/// Following `local.app.zones` gives the expression of `local.app`, with the path `zones`.
#[derive(Clone)]
pub struct ElementSource {
    pub module: ModuleId,
    pub variables: LoopVariables,
    pub expression: Expression,
    pub path: Vec<Selector>,
}

impl ElementSource {
    pub fn new(module: ModuleId, expression: &Expression, path: &[Selector]) -> Self {
        Self { module, variables: None, expression: expression.clone(), path: path.to_vec() }
    }

    /// Another expression that sees the same module and loop variables.
    pub fn to(&self, expression: &Expression, path: &[Selector]) -> Self {
        Self { variables: self.variables.clone(), ..Self::new(self.module, expression, path) }
    }

    /// The same expression, with one more loop variable in scope.
    pub fn binding(
        &self,
        name: &Rc<str>,
        collection: Option<&Expression>,
        has_key_and_value: bool,
    ) -> Self {
        let collection = collection.map(|collection| self.to(collection, &[]));
        let variable = LoopVariable {
            name: name.clone(),
            collection,
            has_key_and_value,
            outer: self.variables.clone(),
        };
        Self { variables: Some(Rc::new(variable)), ..self.clone() }
    }

    /// Binds `each`, if the block that holds the expression has `for_each`.
    pub fn within(self, repetition: &Repetition) -> Self {
        match repetition {
            Repetition::ForEach(collection) => self.binding(&"each".into(), Some(collection), true),
            _ => self,
        }
    }
}

pub fn selector_of_step(step: PathStep) -> Selector {
    match step {
        PathStep::Attribute(name) | PathStep::Key(name) => Selector::Named(name),
        PathStep::Index(index) => Selector::Position(index),
    }
}

pub fn selector_of_key(key: &Expression) -> Selector {
    match &bare(key).kind {
        ExpressionKind::BareKey(name) | ExpressionKind::String(name) => {
            Selector::Named(name.clone())
        }
        _ => Selector::Any,
    }
}

/// The path that a splat reads: `subnets[*].tags.Name` gives `Any`, `tags`, `Name`.
pub fn splat_selectors(each: &Expression) -> Vec<Selector> {
    match &each.kind {
        ExpressionKind::Attribute { source, name } => {
            [splat_selectors(source), vec![Selector::Named(name.text.clone())]].concat()
        }
        ExpressionKind::Index { source, key, .. } => {
            [splat_selectors(source), vec![selector_of_key(key)]].concat()
        }
        _ => vec![Selector::Any],
    }
}
