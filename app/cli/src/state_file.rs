//! Reads state files, and writes the simulated one.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use planground_api::{DEFAULT_WORKSPACE, Dialect, Failure, STATE_BYTES, State, message};

use crate::draft::{self, Draft};

const NAME: &str = "planground.tfstate";
const REAL_NAME: &str = "terraform.tfstate";

/// Where the local backend keeps a workspace's state, from the root module.
pub fn real_path(workspace: &str) -> PathBuf {
    path_of(REAL_NAME, workspace)
}

/// Where `apply` keeps a workspace's simulated state, from the root module.
pub fn simulated_path(workspace: &str) -> PathBuf {
    path_of(NAME, workspace)
}

pub fn is_simulated(state: &Path) -> bool {
    state.ends_with(NAME)
}

fn path_of(name: &str, workspace: &str) -> PathBuf {
    match workspace {
        DEFAULT_WORKSPACE => name.into(),
        _ => [&format!("{name}.d"), workspace, name].iter().collect(),
    }
}

/// The workspace whose folder a state file lies in, if it does.
pub fn workspace_of(state: &Path) -> Option<String> {
    let folder = state.parent()?;
    let is_workspace = folder.parent()?.file_name()?.to_str()?.ends_with(".tfstate.d");
    Some(folder.file_name()?.to_str()?.to_owned()).filter(|_| is_workspace)
}

/// Reads a file that the user named.
pub fn read(path: &Path) -> Result<State, Failure> {
    parse(path, &std::fs::read(path).map_err(|error| unreadable(path, &error))?)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<State, Failure> {
    State::parse(bytes).map_err(|reason| {
        let detail =
            message!("cli-state-invalid", path = path.display().to_string(), reason = reason);
        Failure::new("Failed to load state", detail)
    })
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let detail = message!(
        "cli-state-unreadable",
        path = path.display().to_string(),
        reason = error.to_string()
    );
    Failure::new("Failed to load state", detail)
}

/// The file in which the simulated state of one workspace of a root module is kept.
#[derive(Clone)]
pub struct StateFile {
    folder: PathBuf,
    path: PathBuf,
}

impl StateFile {
    pub fn of_workspace(folder: &Path, workspace: &str) -> Self {
        Self { folder: folder.to_owned(), path: folder.join(simulated_path(workspace)) }
    }

    fn bytes(&self) -> Result<Option<Vec<u8>>, Failure> {
        match std::fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound && !self.path.is_symlink() => {
                Ok(None)
            }
            read => read.map(Some).map_err(|error| unreadable(&self.path, &error)),
        }
    }

    pub fn load(&self) -> Result<Option<State>, Failure> {
        self.bytes()?.map(|bytes| parse(&self.path, &bytes)).transpose()
    }

    /// Waits for any other apply in this folder, then checks that the file may be replaced.
    pub fn claim(self) -> Result<Claim, Failure> {
        let lock = draft::lock(&self.folder);
        if self.bytes()?.is_some_and(|bytes| !State::is_simulated(&bytes)) {
            let detail = message!("cli-state-foreign", path = self.path.display().to_string());
            return Err(Failure::new("Refusing to overwrite state", detail));
        }
        Ok(Claim { file: self, _lock: lock })
    }
}

/// The right to write a [`StateFile`].
pub struct Claim {
    file: StateFile,
    _lock: Option<File>,
}

impl Claim {
    pub fn path(&self) -> String {
        self.file.path.strip_prefix(".").unwrap_or(&self.file.path).display().to_string()
    }

    /// Leaves either the old file or the whole new one.
    pub fn save(&self, state: &State, dialect: Dialect) -> Result<(), Failure> {
        let Some(text) = state.to_readable_text(dialect) else {
            let detail = message!("cli-state-too-large", path = self.path(), limit = STATE_BYTES);
            return Err(Failure::new("Failed to save state", detail));
        };
        let write = || -> io::Result<()> {
            let folder = self.file.path.parent().unwrap_or(&self.file.folder);
            std::fs::create_dir_all(folder)?;
            Draft::new(&self.file.path, &text)?.replace()
        };
        write().map_err(|error| {
            let detail =
                message!("cli-state-unwritable", path = self.path(), reason = error.to_string());
            Failure::new("Failed to save state", detail)
        })
    }
}
