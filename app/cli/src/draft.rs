//! Replaces a file in one step, so that nobody ever sees half of it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file's next text, complete on disk under a hidden name. Dropping it deletes it.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// A link stays a link, and a file keeps its permissions. A new one is its owner's alone.
    pub fn new(path: &Path, text: &str) -> io::Result<Self> {
        let existing = path.canonicalize().ok();
        let permissions = existing.as_deref().map(writable).transpose()?;
        let target = existing.map_or_else(|| std::path::absolute(path), Ok)?;
        let (folder, name) =
            target.parent().zip(target.file_name()).ok_or(ErrorKind::IsADirectory)?;
        let prefix = format!(".{}.planground.", name.display());
        // A run that was killed could not delete its draft.
        for entry in folder.read_dir()?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(&prefix) {
                let _ = std::fs::remove_file(entry.path());
            }
        }
        let mut file = NamedTempFile::with_prefix_in(prefix, folder)?;
        file.write_all(text.as_bytes())?;
        permissions.map_or(Ok(()), |it| file.as_file().set_permissions(it))?;
        file.as_file().sync_data()?;
        Ok(Self { file, target })
    }

    pub fn replace(self) -> io::Result<()> {
        self.file.persist(self.target).map(drop).map_err(|it| it.error)
    }
}

/// Renaming over a file needs no right to write it, so that right is checked here.
fn writable(path: &Path) -> io::Result<std::fs::Permissions> {
    let permissions = path.metadata()?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().write(true).open(path).and(Ok(permissions))
}

/// Waits for any other Planground that writes in a folder. Not every system can lock one.
pub fn lock(folder: &Path) -> Option<File> {
    File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}
