//! Equality and length, which can be known even of values that are not.

use std::cmp::Ordering;

use super::{Bound, Data, Number, Origin, Refinement, Type, Value};

impl Value {
    /// The language's `==`: a bool, unknown if the answer depends on an unknown.
    pub fn equals(&self, other: &Self) -> Self {
        let answer = match self.equality(other) {
            Some(equal) => Self::bool(equal),
            None => Self::unknown(Type::Bool, Self::origin_of([self, other])).not_null(),
        };
        answer.marked(self.deep_marks() | other.deep_marks())
    }

    /// The origin of an unknown computed from these values.
    pub fn origin_of<'a>(values: impl IntoIterator<Item = &'a Self>) -> Origin {
        let origins = values.into_iter().filter_map(Self::origin);
        Origin::strongest(origins).cloned().unwrap_or(Origin::Unset)
    }

    /// The answer of [`Self::equals`], if it is known.
    pub fn equality(&self, other: &Self) -> Option<bool> {
        match (&self.data, &other.data) {
            (Data::Unknown(_), Data::Unknown(_)) => None,
            // The real tools take a number that cannot be null to be finite.
            (Data::Unknown(_), Data::Number(n)) if n.is_infinite() && self.is_never_null() => {
                Some(false)
            }
            (Data::Unknown(_), _) => (!self.could_become(other)).then_some(false),
            (_, Data::Unknown(_)) => other.equality(self),
            (Data::Null(_), _) | (_, Data::Null(_)) => Some(self.is_null() && other.is_null()),
            _ if self.has_open_type() || other.has_open_type() => {
                let (a, b) = (self.ty(), other.ty());
                (!a.conforms_to(b) && !b.conforms_to(a)).then_some(false)
            }
            _ if self.ty() != other.ty() => Some(false),
            _ if self.is_wholly_known() && other.is_wholly_known() => Some(self.same_data(other)),
            (Data::Set(a), Data::Set(b)) => {
                a.iter().chain(b.iter()).all(Self::is_known).then_some(false)
            }
            (Data::Map(a), Data::Map(b)) if a.names() != b.names() => Some(false),
            _ if self.children().len() != other.children().len() => Some(false),
            _ => {
                let pairs = self.children().iter().zip(other.children());
                let mut answers = pairs.map(|(a, b)| a.equality(b));
                answers.find(|answer| *answer != Some(true)).unwrap_or(Some(true))
            }
        }
    }

    fn has_open_type(&self) -> bool {
        match &self.data {
            Data::Unknown(unknown) => unknown.ty.has_dynamic(),
            _ => !self.is_wholly_known() && self.children().iter().any(Self::has_open_type),
        }
    }

    /// Whether this unknown's type and refinement allow it to turn out as `known`.
    pub fn could_become(&self, known: &Self) -> bool {
        let Some(unknown) = self.as_unknown() else { return self.equality(known) != Some(false) };
        let Refinement { not_null, prefix, lower, upper, min_length, max_length } =
            &unknown.refinement;
        let within = |number: &Number, bound: &Option<Bound>, side: Ordering| {
            bound.as_ref().is_none_or(|bound| {
                number.compare(&bound.number) == side
                    || (bound.inclusive && *number == bound.number)
            })
        };
        match &known.data {
            Data::Null(_) => !not_null,
            _ if !known.ty().conforms_to(&unknown.ty) => false,
            Data::String(text) => prefix.as_ref().is_none_or(|start| text.starts_with(&**start)),
            Data::Number(n) => {
                within(n, lower, Ordering::Greater) && within(n, upper, Ordering::Less)
            }
            _ => {
                let (least, most) = known.length_range();
                most.is_none_or(|most| most >= *min_length)
                    && max_length.is_none_or(|max_length| least <= max_length)
            }
        }
    }

    /// Whether it is certain not to be null, now or once known.
    pub fn is_never_null(&self) -> bool {
        self.as_unknown().map_or(!self.is_null(), |unknown| unknown.refinement.not_null)
    }

    /// The least and the most elements that a collection of any kind can have.
    pub fn length_range(&self) -> (usize, Option<usize>) {
        let count = self.children().len();
        match &self.data {
            Data::Unknown(unknown) => match &unknown.ty {
                ty @ (Type::Tuple(_) | Type::Object(_)) => {
                    (ty.parts().len(), Some(ty.parts().len()))
                }
                _ => (unknown.refinement.min_length, unknown.refinement.max_length),
            },
            Data::Set(_) if !self.is_wholly_known() => (1, Some(count)),
            _ => (count, Some(count)),
        }
    }

    /// The number of elements of a collection of any kind, with the collection's own marks.
    pub fn length(&self) -> Self {
        let (least, most) = self.length_range();
        let refinement = Refinement {
            lower: Some(Bound::inclusive(least)),
            upper: Some(most.map_or(Bound::inclusive(i64::MAX), Bound::inclusive)),
            ..Refinement::not_null()
        };
        Self::refined(Type::Number, Self::origin_of([self]), refinement).marked(self.marks)
    }
}

impl Type {
    /// Whether this is `constraint` exactly, apart from where that says `any`.
    pub fn conforms_to(&self, constraint: &Self) -> bool {
        let same_shape = match (self, constraint) {
            (_, Self::Dynamic) => return true,
            (Self::Object(a), Self::Object(b)) => a.names() == b.names(),
            (a, b) => a.keyword() == b.keyword() && a.parts().len() == b.parts().len(),
        };
        same_shape && self.parts().iter().zip(constraint.parts()).all(|(a, b)| a.conforms_to(b))
    }
}
