//! Modules that have to be downloaded, and the record of those that were.

use serde::{Deserialize, Serialize};

use crate::Span;

/// A `module` block, as one path of calls reaches it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModuleCall {
    /// The names of the calls that lead here, joined by dots.
    pub key: String,
    /// As written.
    pub source: String,
    /// The constraint, as written.
    pub version: Option<String>,
    /// `None` for a path from the calling module.
    pub remote: Option<RemoteModule>,
    /// From the root module. `None` if it is not installed.
    pub folder: Option<String>,
    /// The block's keyword and label.
    pub span: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemoteModule {
    pub package: Package,
    /// What follows `//`, cleaned. Empty for the package's top.
    pub subfolder: String,
    /// The source in full, as the real tools record it.
    pub full_source: String,
}

/// What is downloaded as a whole.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Package {
    Registry {
        host: String,
        /// `NAMESPACE/NAME/SYSTEM`
        name: String,
        is_public: bool,
    },
    Git {
        url: String,
        reference: Option<String>,
        depth: Option<String>,
    },
    Http {
        url: String,
        /// Such as `zip` or `tar.gz`. Without one, the answer names another source.
        archive: Option<String>,
    },
    /// An absolute path.
    Folder(String),
    /// A bucket, Mercurial, or a subfolder that leaves its package.
    Unsupported,
}

impl Package {
    /// `OWNER/REPO`. The public registries take their modules from GitHub, by a fixed name.
    pub fn on_github(&self) -> Option<String> {
        match self {
            Self::Registry { name, is_public: true, .. } => {
                let (namespace, rest) = name.split_once('/')?;
                let (name, system) = rest.split_once('/')?;
                Some(format!("{namespace}/terraform-{system}-{name}"))
            }
            Self::Git { url, .. } => {
                let starts = ["https://github.com/", "ssh://git@github.com/"];
                let path = starts.iter().find_map(|start| url.strip_prefix(start))?;
                Some(path.trim_end_matches('/').trim_end_matches(".git").to_owned())
            }
            _ => None,
        }
    }
}

/// `.terraform/modules/modules.json`
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct ModuleManifest {
    pub modules: Vec<ModuleRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct ModuleRecord {
    /// As [`ModuleCall::key`].
    pub key: String,
    pub source: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub version: String,
    pub dir: String,
}

impl ModuleManifest {
    /// From the data directory.
    pub const PATH: &str = "modules/modules.json";

    /// One that cannot be read records nothing.
    pub fn parse(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).unwrap_or_default()
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn get(&self, key: &str) -> Option<&ModuleRecord> {
        self.modules.iter().find(|record| record.key == key)
    }

    /// Records that the call's package lies in `folder`. Only a registry's has a `version`.
    pub fn record(&mut self, call: &ModuleCall, version: &str, folder: &str) {
        let (source, dir) = match &call.remote {
            Some(it) if it.subfolder.is_empty() => (it.full_source.clone(), folder.to_owned()),
            Some(it) => (it.full_source.clone(), format!("{folder}/{}", it.subfolder)),
            None => (call.source.clone(), folder.to_owned()),
        };
        let (key, version) = (call.key.clone(), version.to_owned());
        self.modules.retain(|record| record.key != key);
        self.modules.push(ModuleRecord { key, source, version, dir });
    }
}
