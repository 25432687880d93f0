//! The unknown or secret that a trace follows, and how to find it inside a value.

use crate::addr::PathStep;
use crate::value::{Cause, Origin, Value};

#[derive(Clone, Debug)]
pub(super) enum Traced {
    /// An unknown value with this origin, such as `aws_vpc.main.id`.
    Origin(Origin),
    AnyUnknown,
    Secret,
}

impl Traced {
    /// The unknown in the innermost part of a value that a path reaches.
    pub fn at(mut value: &Value, path: &[PathStep]) -> Option<Self> {
        for step in path {
            let Some(part) = value.child(step) else { break };
            value = part;
        }
        value.origin().filter(|origin| origin.cause().is_some()).cloned().map(Self::Origin)
    }

    /// Whether the value as a whole, and not just a part of it, is the traced one.
    pub fn is(&self, value: &Value) -> bool {
        match self {
            Self::Origin(traced) => {
                value.as_unknown().is_some_and(|it| overlap(&it.origin, traced))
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

    /// The path to the traced part of a value. It follows `hint` where that leads to such a part,
    /// and else takes the first one.
    /// Steps of the hint that lead on into the unknown are kept.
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

/// Whether one origin lies within the other, as `x.y.tags["a"]` lies within `x.y.tags`.
fn overlap(a: &Origin, b: &Origin) -> bool {
    match (a.cause(), b.cause()) {
        (
            Some(Cause::Attribute { instance: a, path: short }),
            Some(Cause::Attribute { instance: b, path: long }),
        ) => a == b && short.0.iter().zip(&long.0).all(|(a, b)| a == b),
        _ => a == b,
    }
}
