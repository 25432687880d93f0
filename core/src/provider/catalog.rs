//! The provider releases that were measured, and which file holds each type.

use super::quirks::{Plain, Quirks};
use super::{Basis, aws, utility};
use crate::addr::Mode;

pub struct Release {
    /// Without a host: `hashicorp/aws`.
    pub source: &'static str,
    pub version: &'static str,
    shards: u32,
    pub(super) quirks: &'static dyn Quirks,
}

pub const RELEASES: &[Release] = &[
    Release::new("hashicorp/aws", "6.46.0", 96, &aws::Aws),
    Release::new("hashicorp/local", "2.9.0", 1, &utility::Local),
    Release::new("hashicorp/null", "3.3.0", 1, &utility::Null),
    Release::new("hashicorp/random", "3.9.0", 1, &utility::Random),
    Release::new("hashicorp/time", "0.14.0", 1, &utility::Time),
    Release::new("hashicorp/tls", "4.3.0", 1, &utility::Tls),
    Release::new("terraform-provider-openstack/openstack", "1.31.0", 1, &Plain),
];

impl Release {
    const fn new(
        source: &'static str,
        version: &'static str,
        shards: u32,
        quirks: &'static dyn Quirks,
    ) -> Self {
        Self { source, version, shards, quirks }
    }

    /// The data for a provider's source, with or without a public registry's host.
    pub fn of(source: &str) -> Option<&'static Self> {
        let source = without_public_host(source);
        // OpenTofu's registry serves HashiCorp's providers under both namespaces.
        let is_twin = |release: &Self| {
            source
                .strip_prefix("opentofu/")
                .is_some_and(|name| release.source.strip_prefix("hashicorp/") == Some(name))
        };
        RELEASES.iter().find(|release| release.source == source || is_twin(release))
    }

    pub fn name(&self) -> &'static str {
        self.source.rsplit('/').next().unwrap_or(self.source)
    }

    pub(super) fn basis(&self) -> Basis {
        Basis::Measured { provider: self.source, version: self.version }
    }

    /// Goes by the FNV-1a hash of the second word, so that the types of a service arrive together.
    pub(super) fn shard_path(&self, type_name: &str) -> String {
        let service = type_name.split('_').nth(1).unwrap_or_default();
        let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        format!("{}/{}.bin", self.name(), service.bytes().fold(0x811c_9dc5, mix) % self.shards)
    }

    /// The file whose keys name every type.
    pub(super) fn names_path(&self) -> String {
        match self.shards {
            1 => self.shard_path(""),
            _ => format!("{}/names.bin", self.name()),
        }
    }
}

pub(super) fn without_public_host(source: &str) -> &str {
    let hosts = ["registry.terraform.io/", "registry.opentofu.org/"];
    hosts.iter().find_map(|host| source.strip_prefix(host)).unwrap_or(source)
}

/// How a type is named inside a shard.
pub(super) fn key(mode: Mode, type_name: &str) -> String {
    match mode {
        Mode::Managed => type_name.to_owned(),
        Mode::Data => format!("data.{type_name}"),
        Mode::Ephemeral => format!("ephemeral.{type_name}"),
    }
}
