//! What a trace looks for in values.

use crate::addr::PathStep;
use crate::value::{Cause, Origin, Value};

#[derive(Clone, Debug)]
pub(super) enum Sought {
    /// The unknown of this origin.
    Origin(Origin),
    AnyUnknown,
    Secret,
}

impl Sought {
    /// The unknown in the innermost part of a value that a path reaches.
    pub fn at(mut value: &Value, path: &[PathStep]) -> Option<Self> {
        for step in path {
            let Some(part) = value.child(step) else { break };
            value = part;
        }
        value.origin().filter(|origin| origin.cause().is_some()).cloned().map(Self::Origin)
    }

    /// Whether the value itself is it.
    pub fn is(&self, value: &Value) -> bool {
        match self {
            Self::Origin(sought) => {
                value.as_unknown().is_some_and(|it| overlap(&it.origin, sought))
            }
            Self::AnyUnknown => !value.is_known(),
            Self::Secret => value.marks().secret(),
        }
    }

    pub fn is_in(&self, value: &Value) -> bool {
        match self {
            Self::Origin(_) if value.is_wholly_known() => false,
            Self::Origin(_) => self.is(value) || value.children().iter().any(|it| self.is_in(it)),
            Self::AnyUnknown => !value.is_wholly_known(),
            Self::Secret => value.deep_marks().secret(),
        }
    }

    /// The way to it inside a value: along `hint` as far as that is right, else the first.
    /// What the hint says beyond the end of the value is kept.
    pub fn locate(&self, mut value: &Value, mut hint: &[PathStep]) -> Vec<PathStep> {
        let mut path = Vec::new();
        while !self.is(value) {
            let hinted = hint.first().and_then(|step| Some((step.clone(), value.child(step)?)));
            let found =
                hinted.into_iter().chain(value.steps()).find(|(_, child)| self.is_in(child));
            let Some((step, child)) = found else { break };
            path.push(step);
            (value, hint) = (child, hint.get(1..).unwrap_or_default());
        }
        [&path, hint].concat()
    }
}

/// Reading into an unknown attribute makes the path of its origin longer.
fn overlap(a: &Origin, b: &Origin) -> bool {
    match (a.cause(), b.cause()) {
        (
            Some(Cause::Attribute { instance: a, path: short }),
            Some(Cause::Attribute { instance: b, path: long }),
        ) => a == b && short.0.iter().zip(&long.0).all(|(a, b)| a == b),
        _ => a == b,
    }
}
