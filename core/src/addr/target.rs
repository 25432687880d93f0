//! Addresses that people write: in `-target`, and in `moved`, `removed` and `import` blocks.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::{Key, Mode, ModuleInstance, ModuleStep, Resource, ResourceInstance};
use crate::{Message, message};

/// One piece of a written address: `.name` or `[key]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Name(Rc<str>),
    Key(Key),
}

/// A module or a resource. Without a last key, it stands for all of the block's instances.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    Module(ModuleInstance),
    Resource(ResourceInstance),
}

impl Target {
    pub fn from_parts(mut parts: &[Part]) -> Result<Self, Message> {
        let mut steps = Vec::new();
        while let [Part::Name(word), rest @ ..] = parts
            && &**word == "module"
        {
            let [Part::Name(name), rest @ ..] = rest else {
                return Err(message!("address-lacks-module-name"));
            };
            let (key, rest) = leading_key(rest);
            steps.push(ModuleStep { name: name.clone(), key });
            parts = rest;
        }
        let module: ModuleInstance = steps.into_iter().collect();
        let (mode, parts) = match parts {
            [] if !module.is_root() => return Ok(Self::Module(module)),
            [Part::Name(word), rest @ ..] if &**word == "data" => (Mode::Data, rest),
            [Part::Name(word), rest @ ..] if &**word == "ephemeral" => (Mode::Ephemeral, rest),
            [Part::Name(word), rest @ ..] if &**word == "resource" => (Mode::Managed, rest),
            _ => (Mode::Managed, parts),
        };
        let [Part::Name(type_name), Part::Name(name), rest @ ..] = parts else {
            return Err(message!("address-lacks-resource-name"));
        };
        let (key, []) = leading_key(rest) else {
            return Err(message!("address-too-long"));
        };
        let resource = Resource { mode, type_name: type_name.clone(), name: name.clone() };
        Ok(Self::Resource(ResourceInstance { module, resource, key }))
    }

    pub fn module(&self) -> &ModuleInstance {
        match self {
            Self::Module(module) | Self::Resource(ResourceInstance { module, .. }) => module,
        }
    }

    /// The key that the address ends with.
    pub fn key(&self) -> &Key {
        match self {
            Self::Module(module) => module.steps().last().map_or(&Key::None, |step| &step.key),
            Self::Resource(instance) => &instance.key,
        }
    }

    pub fn contains(&self, instance: &ResourceInstance) -> bool {
        let admits = |wanted: &Key, key: &Key| *wanted == Key::None || wanted == key;
        match self {
            Self::Resource(target) => {
                (&target.module, &target.resource) == (&instance.module, &instance.resource)
                    && admits(&target.key, &instance.key)
            }
            Self::Module(module) => module.steps().split_last().is_none_or(|(last, parents)| {
                let inside = instance.module.steps().strip_prefix(parents);
                inside
                    .and_then(<[_]>::first)
                    .is_some_and(|step| step.name == last.name && admits(&last.key, &step.key))
            }),
        }
    }
}

fn leading_key(parts: &[Part]) -> (Key, &[Part]) {
    match parts {
        [Part::Key(key), rest @ ..] => (key.clone(), rest),
        _ => (Key::None, parts),
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Module(module) => module.fmt(f),
            Self::Resource(instance) => instance.fmt(f),
        }
    }
}
