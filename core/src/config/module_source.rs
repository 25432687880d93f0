//! What a module's `source` names, and where `init` has put the ones that it downloads.

use planground_answers::{ModuleManifest, ModuleRecord};

use super::Constraint;
use super::provider_source::DEFAULT_REGISTRIES;
use crate::sort;
use crate::source::{Sources, path};

#[derive(Debug, PartialEq, Eq)]
pub enum ModuleSource {
    /// A path from the calling module's folder.
    Local(String),
    /// The only kind that has versions.
    Registry,
    /// A repository, an archive, a bucket or an absolute path.
    Remote,
}

impl ModuleSource {
    /// `None` for text such as `modules/network`, which lacks its `./`.
    pub fn parse(source: &str) -> Option<Self> {
        let slashed = source.replace('\\', "/");
        if slashed.starts_with("./") || slashed.starts_with("../") {
            return Some(Self::Local(slashed));
        }
        let is_remote = ["/", "git@", "github.com/", "bitbucket.org/"]
            .iter()
            .any(|start| source.starts_with(start))
            || ["::", "://", ".amazonaws.com/", "googleapis.com/"]
                .iter()
                .any(|it| source.contains(it));
        if is_remote {
            return Some(Self::Remote);
        }
        let package = source.split_once("//").map_or(source, |(package, _)| package);
        let is_name = |part: &&str| {
            !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        match &package.split('/').collect::<Vec<_>>()[..] {
            names @ [_, _, _] => names.iter().all(is_name),
            [host, names @ ..] if names.len() == 3 => {
                host.contains('.') && names.iter().all(is_name)
            }
            _ => false,
        }
        .then_some(Self::Registry)
    }
}

/// The record that `init` keeps of the modules that it has installed.
#[derive(Debug, Default)]
pub struct Installed(ModuleManifest);

impl Installed {
    /// Without a readable record nothing is installed, and each call that needs it says so.
    pub fn read(sources: &Sources) -> Self {
        let manifest = path::join(&sources.environment().data_dir, ModuleManifest::PATH);
        sources.files().read(&manifest).map(|bytes| Self::parse(&bytes)).unwrap_or_default()
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    fn parse(bytes: &[u8]) -> Self {
        Self(ModuleManifest::parse(bytes))
    }

    /// The folder that holds the module. Any call's copy will do, so a renamed call still plans.
    pub fn folder(&self, key: &str, source: &str, version: Option<&Constraint>) -> Option<String> {
        let wanted = comparable(source);
        let fits = |record: &&ModuleRecord| {
            comparable(&record.source) == wanted
                && version.is_none_or(|it| it.allows(&record.version))
        };
        let record = self.0.modules.iter().filter(fits).min_by_key(|record| record.key != key)?;
        Some(path::clean(&record.dir.replace('\\', "/")))
    }

    /// What `init` last installed for this call: a version, or else a source.
    pub fn held_for(&self, key: &str, source: &str) -> Option<&str> {
        let record = self.0.get(key)?;
        let is_same_source = comparable(&record.source) == comparable(source);
        let held = if is_same_source { &record.version } else { &record.source };
        Some(held.as_str()).filter(|held| !held.is_empty())
    }
}

/// `init` records a source in full, `github.com/a/b` as `git::https://github.com/a/b.git`, with its
/// subfolder cleaned, and sometimes with its query sorted and escaped.
fn comparable(source: &str) -> (String, Vec<(String, String)>) {
    let (source, query) = source.split_once('?').unwrap_or((source, ""));
    let source = source.split_once("::").map_or(source, |(_, rest)| rest);
    let source = source.split_once("://").map_or(source, |(_, rest)| rest);
    let hostless = DEFAULT_REGISTRIES.iter().find_map(|host| source.strip_prefix(host));
    let source = hostless.unwrap_or(source).replace(':', "/");
    let parts: Vec<_> = source.split('/').map(|part| part.trim_end_matches(".git")).collect();
    let mut query: Vec<_> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    sort::ascending(&mut query);
    (path::clean(parts.join("/").trim_start_matches('/')), query)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_are_told_apart() {
        let local = ModuleSource::Local("../shared/dns".to_owned());
        assert_eq!(ModuleSource::parse("..\\shared\\dns"), Some(local));
        for source in ["acme/vpc/aws", "acme/iam/aws//modules/role", "tf.example.com/acme/vpc/aws"]
        {
            assert_eq!(ModuleSource::parse(source), Some(ModuleSource::Registry), "{source}");
        }
        for source in ["github.com/acme/vpc/x", "git::ssh://example.com/a?ref=v1", "/opt/vpc"] {
            assert_eq!(ModuleSource::parse(source), Some(ModuleSource::Remote), "{source}");
        }
        for source in ["", ".", "vpc", "modules/vpc", "a/b/c/d"] {
            assert_eq!(ModuleSource::parse(source), None, "{source}");
        }
    }

    #[test]
    fn shorthands_match_what_init_records() {
        for (written, recorded) in [
            ("acme/vpc/aws", "registry.terraform.io/acme/vpc/aws"),
            ("github.com/acme/vpc//sub?ref=v1", "git::https://github.com/acme/vpc.git//sub?ref=v1"),
            ("git@github.com:acme/vpc.git", "git::ssh://git@github.com/acme/vpc.git"),
            ("git@host:a.git?ref=feature/x", "git::ssh://git@host/a.git?ref=feature%2Fx"),
            ("git@host:a.git?ref=v1&depth=1", "git::ssh://git@host/a.git?depth=1&ref=v1"),
            ("git::https://host/a.git//sub/?ref=v1", "git::https://host/a.git//sub?ref=v1"),
            ("git::https://host/a.git//./x/../sub", "git::https://host/a.git//sub"),
            ("git::https://host/a.git//?ref=v1", "git::https://host/a.git?ref=v1"),
        ] {
            assert_eq!(comparable(written), comparable(recorded));
        }
        assert_ne!(comparable("github.com/a/b?ref=v1"), comparable("github.com/a/b?ref=v2"));
        assert_ne!(comparable("github.com/a/b?ref=x.git"), comparable("github.com/a/b?ref=x"));
    }
}
