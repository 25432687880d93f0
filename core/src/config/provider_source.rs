//! Which provider a local name stands for.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::{Module, Resource};

/// `[host/]namespace/name`, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProviderSource {
    /// `None` is the dialect's own registry.
    pub host: Option<Rc<str>>,
    pub namespace: Rc<str>,
    pub name: Rc<str>,
}

impl ProviderSource {
    /// What a local name means when `required_providers` does not say.
    pub fn implied(local_name: &str) -> Self {
        let (host, namespace) = match local_name {
            "terraform" => (Some("terraform.io".into()), "builtin"),
            _ => (None, "hashicorp"),
        };
        Self { host, namespace: namespace.into(), name: local_name.to_lowercase().into() }
    }
}

impl Display for ProviderSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(host) = &self.host {
            write!(f, "{host}/")?;
        }
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

impl Resource {
    /// The local name of its provider: as written, or the type up to its first underscore.
    pub fn provider_name(&self) -> &str {
        let type_name = &*self.address.type_name;
        match &self.provider {
            Some(reference) => &reference.name,
            None => type_name.split_once('_').map_or(type_name, |(prefix, _)| prefix),
        }
    }
}

impl Module {
    pub fn provider_source(&self, local_name: &str) -> ProviderSource {
        match self.required_providers.get(local_name) {
            Some(required) => required.source.clone(),
            None => ProviderSource::implied(local_name),
        }
    }
}
