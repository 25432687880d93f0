//! The provider releases that were measured, and which file holds each type.

use std::cell::RefCell;

use super::{Basis, manifest};
use crate::addr::Mode;

/// A line of `core/providers/manifest.txt`.
#[derive(Clone, Copy)]
pub struct Release {
    /// Without a host: `hashicorp/aws`.
    pub source: &'static str,
    pub version: &'static str,
    pub(super) folder: &'static str,
    pub(super) shards: u32,
    /// How many words of a type's name, after the provider's, choose its shard.
    pub(super) words: u32,
    /// `init` would install a later major version, unless a constraint forbids it.
    pub(super) is_outdated: bool,
}

/// Each provider's newest comes first.
pub const RELEASES: &[Release] = &manifest::releases::<{ manifest::count() }>();

impl Release {
    pub(super) const BLANK: Self =
        Self { source: "", version: "", folder: "", shards: 1, words: 1, is_outdated: false };

    /// The newest data for a provider's source, with or without a public registry's host.
    pub fn of(source: &str) -> Option<&'static Self> {
        Self::all_of(source).next()
    }

    /// A provider such as `google-beta` has none of its own, and gets those of `google`.
    pub(super) fn all_of(source: &str) -> impl Iterator<Item = &'static Self> {
        let source = canonical(source);
        let source = source.strip_suffix("-beta").map_or(source.clone(), str::to_owned);
        RELEASES.iter().filter(move |release| release.source == source)
    }

    /// One that the user measured. Verdicts name it for as long as they live, so it is kept for good.
    pub(super) fn of_user(source: &str, version: &str) -> &'static Self {
        thread_local!(static KEPT: RefCell<Vec<&'static Release>> = RefCell::default());
        KEPT.with_borrow_mut(|kept| {
            let known = kept.iter().find(|it| (it.source, it.version) == (source, version));
            known.copied().unwrap_or_else(|| {
                let (source, version) = (&*source.to_owned().leak(), &*version.to_owned().leak());
                let release = &*Box::leak(Box::new(Self { source, version, ..Self::BLANK }));
                kept.push(release);
                release
            })
        })
    }

    pub fn name(&self) -> &'static str {
        self.source.rsplit('/').next().unwrap_or(self.source)
    }

    pub(super) fn basis(&self) -> Basis {
        Basis::Measured { provider: self.source, version: self.version }
    }

    /// Goes by the FNV-1a hash of the first words, so that the types of a service arrive together.
    pub(super) fn shard_path(&self, type_name: &str) -> String {
        let service = type_name.split('_').skip(1).take(self.words as usize);
        let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let hash = service.flat_map(str::bytes).fold(0x811c_9dc5, mix);
        format!("{}/{}.bin", self.folder, hash % self.shards)
    }

    /// The file whose keys name every type.
    pub(super) fn names_path(&self) -> String {
        match self.shards {
            1 => self.shard_path(""),
            _ => format!("{}/names.bin", self.folder),
        }
    }
}

pub(super) fn without_public_host(source: &str) -> &str {
    let hosts = ["registry.terraform.io/", "registry.opentofu.org/"];
    hosts.iter().find_map(|host| source.strip_prefix(host)).unwrap_or(source)
}

/// OpenTofu's registry serves HashiCorp's providers under both namespaces.
pub(crate) fn canonical(source: &str) -> String {
    let source = without_public_host(source);
    source.strip_prefix("opentofu/").map_or(source.to_owned(), |name| format!("hashicorp/{name}"))
}

/// How a type is named inside a shard.
pub(super) fn key(mode: Mode, type_name: &str) -> String {
    match mode {
        Mode::Managed => type_name.to_owned(),
        Mode::Data => format!("data.{type_name}"),
        Mode::Ephemeral => format!("ephemeral.{type_name}"),
    }
}
