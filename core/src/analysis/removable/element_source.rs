//! What is being followed: an expression, the names around it, and a selector into its value.

use std::rc::Rc;

use crate::addr::PathStep;
use crate::analysis::site::bare;
use crate::config::{ModuleId, Repetition};
use crate::syntax::{Expression, ExpressionKind};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Selector {
    Named(Rc<str>),
    Position(usize),
    Any,
    /// Through lists at any depth, as `flatten` goes.
    Nested,
    /// Ends a path: only a number or a truth is wanted there, not elements.
    Scalar,
}

/// The names that a `for`, a `dynamic` block or a block's `each` binds, innermost first.
pub type Names = Option<Rc<Bound>>;

pub struct Bound {
    pub name: Rc<str>,
    /// `None` for a key, which holds no collection.
    pub collection: Option<ElementSource>,
    /// The element is the name's `value` attribute.
    pub is_pair: bool,
    pub outer: Names,
}

/// An expression, and the place in its value whose elements matter.
#[derive(Clone)]
pub struct ElementSource {
    pub module: ModuleId,
    pub names: Names,
    pub expression: Expression,
    pub path: Vec<Selector>,
}

impl ElementSource {
    pub fn new(module: ModuleId, expression: &Expression, path: &[Selector]) -> Self {
        Self { module, names: None, expression: expression.clone(), path: path.to_vec() }
    }

    pub fn to(&self, expression: &Expression, path: &[Selector]) -> Self {
        Self { names: self.names.clone(), ..Self::new(self.module, expression, path) }
    }

    pub fn binding(&self, name: &Rc<str>, collection: Option<&Expression>, is_pair: bool) -> Self {
        let collection = collection.map(|collection| self.to(collection, &[]));
        let bound = Bound { name: name.clone(), collection, is_pair, outer: self.names.clone() };
        Self { names: Some(Rc::new(bound)), ..self.clone() }
    }

    /// Inside a block that repeats so.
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

/// The selector from a splat's source to what it picks from each element.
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
