//! Which provider a local name stands for.

use std::fmt::{self, Display};
use std::rc::Rc;

use super::{Module, ProviderConfig, ProviderReference, Resource};
use crate::dialect::Dialect;

/// Both serve the same providers and modules under the same names.
pub(super) const DEFAULT_REGISTRIES: [&str; 2] =
    [Dialect::Terraform.registry(), Dialect::OpenTofu.registry()];

/// Letters, digits and single dashes between them.
pub(super) fn is_provider_name(name: &str) -> bool {
    name.split('-').all(|word| !word.is_empty() && word.chars().all(char::is_alphanumeric))
}

/// `[host/]namespace/name`, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProviderSource {
    /// `None` is the dialect's own registry.
    pub host: Option<Rc<str>>,
    pub namespace: Rc<str>,
    pub name: Rc<str>,
}

impl ProviderSource {
    /// On failure, the real tools' title for the part that is wrong.
    pub fn parse(source: &str) -> Result<Self, &'static str> {
        let source = source.to_lowercase();
        let parts: Vec<&str> = source.split('/').collect();
        let (host, namespace, name) = match parts[..] {
            _ if parts.contains(&"") => return Err("Invalid provider source string"),
            [name] => (None, "hashicorp", name),
            [namespace, name] => (None, namespace, name),
            [host, namespace, name] => (Some(host), namespace, name),
            _ => return Err("Invalid provider source string"),
        };
        let is_host = |host: &str| host.chars().all(|c| c.is_alphanumeric() || "-.:".contains(c));
        if !is_provider_name(name) || (parts.len() > 1 && name.starts_with("terraform-")) {
            Err("Invalid provider type")
        } else if !is_provider_name(namespace) {
            Err("Invalid provider namespace")
        } else if !host.is_none_or(is_host) {
            Err("Invalid provider source hostname")
        } else {
            let host = host.filter(|host| !DEFAULT_REGISTRIES.contains(host)).map(Rc::from);
            Ok(Self { host, namespace: namespace.into(), name: name.into() })
        }
    }

    /// With its host, as state files have it.
    pub fn in_full(&self, dialect: Dialect) -> String {
        let host = self.host.as_deref().unwrap_or(dialect.registry());
        format!("{host}/{}/{}", self.namespace, self.name)
    }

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

/// `aws` or `aws.west`.
pub(super) fn full_name(name: &str, alias: Option<&str>) -> String {
    alias.map_or_else(|| name.to_owned(), |alias| format!("{name}.{alias}"))
}

impl ProviderConfig {
    pub fn full_name(&self) -> String {
        full_name(&self.name, self.alias.as_deref())
    }
}

impl ProviderReference {
    /// The name of the configuration, without any key.
    pub fn full_name(&self) -> String {
        full_name(&self.name, self.alias.as_deref())
    }
}
