//! Reads state files, and writes the simulated one.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use planground_core::diag::Diagnostic;
use planground_core::dialect::Dialect;
use planground_core::message;
use planground_core::state::{self, State};

const NAME: &str = "planground.tfstate";

/// Reads a file that the user named.
pub fn read(path: &Path) -> Result<State, Diagnostic> {
    parse(path, &std::fs::read(path).map_err(|error| unreadable(path, &error))?)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<State, Diagnostic> {
    State::parse(bytes).map_err(|reason| {
        let detail =
            message!("cli-state-invalid", path = path.display().to_string(), reason = reason);
        Diagnostic::error("Failed to load state", detail)
    })
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let detail = message!(
        "cli-state-unreadable",
        path = path.display().to_string(),
        reason = error.to_string()
    );
    Diagnostic::error("Failed to load state", detail)
}

/// The file in which a root module's simulated state is kept.
pub struct StateFile {
    folder: PathBuf,
    path: PathBuf,
}

impl StateFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), path: folder.join(NAME) }
    }

    fn bytes(&self) -> Result<Option<Vec<u8>>, Diagnostic> {
        match std::fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound && !self.path.is_symlink() => {
                Ok(None)
            }
            read => read.map(Some).map_err(|error| unreadable(&self.path, &error)),
        }
    }

    pub fn load(&self) -> Result<Option<State>, Diagnostic> {
        self.bytes()?.map(|bytes| parse(&self.path, &bytes)).transpose()
    }

    /// Waits for any other apply in this folder, then checks that the file may be replaced.
    pub fn claim(self) -> Result<Claim, Diagnostic> {
        // Not every system can lock a folder, and the write is atomic without it.
        let lock = File::open(&self.folder).ok().filter(|folder| folder.lock().is_ok());
        if self.bytes()?.is_some_and(|bytes| !state::is_ours(&bytes)) {
            let detail = message!("cli-state-foreign", path = self.path.display().to_string());
            return Err(Diagnostic::error("Refusing to overwrite state", detail));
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

    /// Leaves either the old file or the whole new one, readable by its owner alone.
    pub fn save(&self, state: &State, dialect: Dialect) -> Result<(), Diagnostic> {
        let write = || -> io::Result<()> {
            let mut draft =
                tempfile::NamedTempFile::with_prefix_in(format!(".{NAME}."), &self.file.folder)?;
            draft.write_all(state.to_text(dialect).as_bytes())?;
            draft.as_file().sync_data()?;
            draft.persist(&self.file.path)?;
            Ok(())
        };
        write().map_err(|error| {
            let detail =
                message!("cli-state-unwritable", path = self.path(), reason = error.to_string());
            Diagnostic::error("Failed to save state", detail)
        })
    }
}
