//! What the real tools learn from their environment and not from a file or an option.

use super::{Files, path};

pub const DEFAULT_WORKSPACE: &str = "default";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Environment {
    /// The value of `terraform.workspace`.
    pub workspace: String,
    /// Where `init` keeps its records, from the root module: `TF_DATA_DIR`.
    pub data_dir: String,
    /// If set, a required root variable that is given no value is a symbol and no error. So are the
    /// variables named here, although they have a default.
    pub symbols: Option<Vec<String>>,
}

impl Environment {
    /// Without a `workspace`, it is the one that `terraform workspace select` last chose.
    pub fn new(files: &dyn Files, workspace: Option<&str>, data_dir: Option<&str>) -> Self {
        let data_dir = data_dir.unwrap_or(".terraform").to_owned();
        let selected = || {
            let bytes = files.read(&path::join(&data_dir, "environment")).ok()?;
            let text = String::from_utf8_lossy(&bytes);
            Some(text.trim_start_matches('\u{feff}').trim().to_owned())
        };
        let workspace = workspace.map(str::to_owned).or_else(selected).filter(|it| !it.is_empty());
        let workspace = workspace.unwrap_or_else(|| DEFAULT_WORKSPACE.to_owned());
        Self { workspace, data_dir, symbols: None }
    }

    /// The real tools allow what needs no escaping in a URL's path, since the name is put in paths.
    pub fn has_valid_workspace(&self) -> bool {
        let is_allowed = |it: char| it.is_ascii_alphanumeric() || "-_.~$&+=:@".contains(it);
        self.workspace.chars().all(is_allowed) && !matches!(&*self.workspace, "." | "..")
    }
}
