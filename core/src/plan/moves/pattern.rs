//! One end of a move, as a pattern over absolute addresses.

use std::rc::Rc;

use crate::addr::{self, Key, ModuleInstance, ModuleStep, ResourceInstance, Target};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Call(Rc<str>),
    Resource(addr::Resource),
}

/// An address as a row of names with their keys, so that modules and resources move alike.
pub type Steps = Vec<(Name, Key)>;

pub fn steps_of(module: &ModuleInstance, instance: Option<&ResourceInstance>) -> Steps {
    let calls = module.steps().iter().map(|it| (Name::Call(it.name.clone()), it.key.clone()));
    calls.chain(instance.map(|it| (Name::Resource(it.resource.clone()), it.key.clone()))).collect()
}

pub fn steps_of_target(target: &Target) -> Steps {
    match target {
        Target::Module(module) => steps_of(module, None),
        Target::Resource(instance) => steps_of(&instance.module, Some(instance)),
    }
}

pub fn target_of(steps: &[(Name, Key)]) -> Target {
    let calls = steps.iter().filter_map(|(name, key)| match name {
        Name::Call(name) => Some(ModuleStep { name: name.clone(), key: key.clone() }),
        Name::Resource(_) => None,
    });
    let module = calls.collect();
    match steps.last() {
        Some((Name::Resource(resource), key)) => {
            let (resource, key) = (resource.clone(), key.clone());
            Target::Resource(ResourceInstance { module, resource, key })
        }
        _ => Target::Module(module),
    }
}

/// A key of `None` matches any: in the calls that lead to the declaring module, and at the end of
/// a move of a whole block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(pub Vec<(Name, Option<Key>)>);

impl Pattern {
    pub fn new(declared_in: &[Rc<str>], end: &Target, is_whole_block: bool) -> Self {
        let calls = declared_in.iter().map(|name| (Name::Call(name.clone()), None));
        let own = steps_of_target(end).into_iter().map(|(name, key)| (name, Some(key)));
        let mut steps: Vec<_> = calls.chain(own).collect();
        if is_whole_block && let Some((_, key)) = steps.last_mut() {
            *key = None;
        }
        Self(steps)
    }

    /// The one that matches only this address.
    pub fn exactly(address: &[(Name, Key)]) -> Self {
        Self(address.iter().map(|(name, key)| (name.clone(), Some(key.clone()))).collect())
    }

    pub fn names(&self) -> Vec<Name> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    pub fn last_key(&self) -> Option<&Key> {
        self.0.last().and_then(|(_, key)| key.as_ref())
    }

    /// Whether some address matches both in full.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.len() == other.0.len()
            && self.0.iter().zip(&other.0).all(|((name, key), (other_name, other_key))| {
                name == other_name && (key.is_none() || other_key.is_none() || key == other_key)
            })
    }

    /// Spells this pattern out, with the open keys of the address that `from` matched.
    pub fn filled(&self, from: &Self, address: &[(Name, Key)]) -> Steps {
        let open = from.0.iter().zip(address).filter(|((_, key), _)| key.is_none());
        let mut keys = open.map(|(_, (_, key))| key.clone());
        let fill = |(name, key): &(Name, Option<Key>)| {
            (name.clone(), key.clone().or_else(|| keys.next()).unwrap_or_default())
        };
        self.0.iter().map(fill).collect()
    }
}
