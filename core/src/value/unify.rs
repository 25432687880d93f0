//! Which types convert to which, and the one type that several have in common.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::mem::discriminant;

use super::Type;

impl Type {
    /// Whether a value of this type might convert. It can still fail to, as `"a"` does to a number.
    pub fn converts_to(&self, wanted: &Type) -> bool {
        match (self, wanted) {
            (Self::Dynamic, _) | (_, Self::Dynamic) => true,
            (Self::String, other) | (other, Self::String) => other.is_primitive(),
            (Self::Bool, Self::Bool) | (Self::Number, Self::Number) => true,
            (Self::List(from) | Self::Set(from), Self::List(to) | Self::Set(to))
            | (Self::Map(from), Self::Map(to)) => from.converts_to(to),
            (Self::Tuple(_), Self::List(_) | Self::Set(_)) | (Self::Object(_), Self::Map(_)) => {
                let parts = self.parts();
                element_for(self, wanted).is_some_and(|to| parts.iter().all(|p| p.converts_to(&to)))
            }
            (Self::Tuple(from), Self::Tuple(to)) => {
                from.len() == to.len() && from.iter().zip(&**to).all(|(a, b)| a.converts_to(b))
            }
            (Self::Object(from), Self::Object(to)) => to.iter().all(|(name, ty)| {
                from.get(name).map_or(to.is_optional(name), |from| from.converts_to(ty))
            }),
            (Self::Map(from), Self::Object(to)) => {
                to.iter().all(|(name, ty)| to.is_optional(name) || from.converts_to(ty))
            }
            _ => false,
        }
    }
}

/// The type to which each part of `from` converts on its way into the collection `wanted`.
pub(super) fn element_for(from: &Type, wanted: &Type) -> Option<Type> {
    let (parts, element) = (from.parts(), wanted.element()?);
    if !element.is_dynamic() || parts.is_empty() {
        return Some(element.clone());
    }
    let common = unify(parts)?;
    // A map lets an untyped element take on the others' type later; a list or set does not.
    let undecided = common.is_dynamic() && !parts.iter().all(Type::is_dynamic);
    (!undecided || wanted.is_mapping()).then_some(common)
}

/// The type to which values of all these types can convert, if there is one.
pub fn unify(types: &[Type]) -> Option<Type> {
    unify_all(types.iter())
}

pub(super) fn unify_all<'a>(types: impl Iterator<Item = &'a Type>) -> Option<Type> {
    let mut types: Vec<_> = types.collect();
    types.dedup();
    if types.len() < 2 {
        return types.pop().cloned();
    }
    let mut seen = HashSet::new();
    types.retain(|ty| seen.insert(*ty));
    unify_distinct(&types)
}

fn unify_distinct(types: &[&Type]) -> Option<Type> {
    let typed: Vec<_> = types.iter().copied().filter(|ty| !ty.is_dynamic()).collect();
    let first = *typed.first()?;
    if !first.is_primitive() && typed.iter().all(|ty| discriminant(*ty) == discriminant(first)) {
        return if typed.len() < types.len() { Some(Type::Dynamic) } else { of_one_kind(&typed) };
    }
    let is_tuple = |ty: &&Type| matches!(ty, Type::Tuple(_));
    let is_object = |ty: &&Type| matches!(ty, Type::Object(_));
    let list_like = |ty: &&Type| is_tuple(ty) || matches!(ty, Type::List(_));
    if typed.iter().all(list_like) || typed.iter().all(|ty| ty.is_mapping()) {
        let (literals, rest): (Vec<&Type>, Vec<&Type>) =
            types.iter().partition(|ty| is_tuple(ty) || is_object(ty));
        let common = as_collection(&literals)
            .and_then(|collection| unify_all(rest.into_iter().chain([&collection])));
        if let Some(common) = common.filter(Type::is_collection) {
            return Some(common);
        }
    } else if typed.iter().any(is_tuple) && typed.iter().any(is_object) {
        return None;
    }
    most_general(types)
}

fn of_one_kind(types: &[&Type]) -> Option<Type> {
    let first = *types.first()?;
    let same_shape = |ty: &&Type| match (first, ty) {
        (Type::Object(a), Type::Object(b)) => a.names() == b.names(),
        _ => first.parts().len() == ty.parts().len(),
    };
    if types.iter().all(same_shape) {
        let column = |index| unify_all(types.iter().map(|ty| &ty.parts()[index]));
        let parts: Option<Vec<_>> = (0..first.parts().len()).map(column).collect();
        let common = first.with_parts(parts?);
        if accepts_all(&common, types) {
            return Some(common);
        }
    }
    as_collection(types)
}

/// Tuples as one list, or objects as one map.
fn as_collection(types: &[&Type]) -> Option<Type> {
    let element = unify_all(types.iter().flat_map(|ty| ty.parts()))?;
    let common = match types.first()? {
        Type::Tuple(_) => Type::list(element),
        Type::Object(_) => Type::map(element),
        _ => return None,
    };
    accepts_all(&common, types).then_some(common)
}

fn accepts_all(wanted: &Type, types: &[&Type]) -> bool {
    types.iter().all(|ty| *ty == wanted || ty.converts_to(wanted))
}

/// The best of the types themselves that takes all the others.
fn most_general(types: &[&Type]) -> Option<Type> {
    let fitting = types.iter().filter(|candidate| accepts_all(candidate, types));
    fitting.min_by(|a, b| preference(a, b)).map(|ty| (*ty).clone())
}

/// `Less` when `a` loses less of a value than `b` would.
fn preference(a: &Type, b: &Type) -> Ordering {
    let rank = |ty: &Type| match ty {
        Type::String | Type::List(_) | Type::Map(_) => 0,
        Type::Bool | Type::Number | Type::Tuple(_) | Type::Object(_) => 1,
        Type::Set(_) => 2,
        Type::Dynamic => 3,
    };
    if discriminant(a) != discriminant(b) || a.parts().len() != b.parts().len() {
        return rank(a).cmp(&rank(b));
    }
    let parts = a.parts().iter().zip(b.parts()).map(|(a, b)| preference(a, b));
    let mut verdicts = parts.filter(|verdict| verdict.is_ne());
    let first = verdicts.next().unwrap_or(Ordering::Equal);
    if verdicts.all(|verdict| verdict == first) { first } else { Ordering::Equal }
}
