//! What is being followed: an expression, the names around it, and a way into its value.

use std::rc::Rc;

use crate::addr::PathStep;
use crate::analysis::site::bare;
use crate::config::{ModuleId, Repetition};
use crate::syntax::{Expression, Kind};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Way {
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
    pub collection: Option<Lead>,
    /// The element is the name's `value` attribute.
    pub is_pair: bool,
    pub outer: Names,
}

/// An expression, and the place in its value whose elements matter.
#[derive(Clone)]
pub struct Lead {
    pub module: ModuleId,
    pub names: Names,
    pub expression: Expression,
    pub path: Vec<Way>,
}

impl Lead {
    pub fn new(module: ModuleId, expression: &Expression, path: &[Way]) -> Self {
        Self { module, names: None, expression: expression.clone(), path: path.to_vec() }
    }

    pub fn to(&self, expression: &Expression, path: &[Way]) -> Self {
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

pub fn way_of_step(step: PathStep) -> Way {
    match step {
        PathStep::Attribute(name) | PathStep::Key(name) => Way::Named(name),
        PathStep::Index(index) => Way::Position(index),
    }
}

pub fn way_of_key(key: &Expression) -> Way {
    match &bare(key).kind {
        Kind::BareKey(name) | Kind::String(name) => Way::Named(name.clone()),
        _ => Way::Any,
    }
}

/// The way from a splat's source to what it picks from each element.
pub fn splat_ways(each: &Expression) -> Vec<Way> {
    match &each.kind {
        Kind::Attribute { source, name } => {
            [splat_ways(source), vec![Way::Named(name.text.clone())]].concat()
        }
        Kind::Index { source, key, .. } => [splat_ways(source), vec![way_of_key(key)]].concat(),
        _ => vec![Way::Any],
    }
}
