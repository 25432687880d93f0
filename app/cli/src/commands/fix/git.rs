//! A project's files as git's last commit has them.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use planground_api::{Entry, FileError, Files};

use super::views::real_path_in;
use crate::disk::is_module_file;
use crate::git;

/// `HEAD`, and how the working tree differs from it. All paths are real paths.
pub struct Commit {
    /// Abbreviated.
    pub id: String,
    top: PathBuf,
    /// Each committed file, with git's name for it.
    files: BTreeMap<PathBuf, String>,
    /// Edited, deleted or added since, whether git has been told or not. Ignored files are not here.
    changed: BTreeSet<PathBuf>,
}

impl Commit {
    pub fn last(top: &Path) -> Option<Self> {
        let id = git::line(top, &["rev-parse", "--short", "HEAD"]).ok()?;
        let listed = |words: &[&str]| -> Option<BTreeMap<_, _>> {
            Some(git::records(top, words).ok()?.into_iter().map(|it| (top.join(&it), it)).collect())
        };
        let files = listed(&["ls-tree", "-r", "-z", "--name-only", &id])?;
        let edited = listed(&["diff", "-z", "--name-only", "--no-renames", &id, "--"])?;
        let untracked = listed(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        let changed = edited.into_keys().chain(untracked.into_keys()).collect();
        Some(Self { id, top: top.to_owned(), files, changed })
    }

    /// The names of the committed files that lie directly in a folder.
    fn names_in(&self, folder: &Path) -> Vec<String> {
        let below = self.files.range(folder.to_owned()..).map(|(path, _)| path);
        let inside = below.take_while(|path| path.starts_with(folder));
        let direct = inside.filter(|path| path.parent() == Some(folder));
        direct.filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned())).collect()
    }

    pub fn has_module(&self, folder: &Path) -> bool {
        self.names_in(folder).iter().any(|name| is_module_file(name))
    }

    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        git::checked_out(&self.top, &format!("{}:{name}", self.id), name)
    }
}

/// What the commit lacks, such as ignored variable files and downloaded modules, is read from disk.
pub struct CommittedFiles {
    base: Rc<dyn Files>,
    commit: Rc<Commit>,
    /// Whether anything that was asked for is different in the working tree.
    pub differs: Cell<bool>,
    /// The real paths of the files that were read, and that the commit lacks.
    pub uncommitted: RefCell<BTreeSet<PathBuf>>,
}

impl CommittedFiles {
    pub fn new(base: Rc<dyn Files>, commit: Rc<Commit>) -> Self {
        Self { base, commit, differs: Cell::new(false), uncommitted: RefCell::default() }
    }

    /// Puts back the files that were deleted since the commit, and leaves out new `.tf` files.
    fn listing(
        &self,
        folder: &str,
        on_disk: Result<Vec<Entry>, FileError>,
    ) -> Result<Vec<Entry>, FileError> {
        let (folder, Commit { files, changed, .. }) = (real_path_in(self, folder), &*self.commit);
        let committed = self.commit.names_in(&folder);
        if committed.is_empty() || (on_disk.is_err() && folder.exists()) {
            return on_disk;
        }
        let on_disk = BTreeSet::from_iter(on_disk.unwrap_or_default());
        let is_new = |entry: &&Entry| {
            let path = folder.join(&entry.name);
            is_module_file(&entry.name) && changed.contains(&path) && !files.contains_key(&path)
        };
        let deleted = committed.into_iter().filter(|name| !folder.join(name).exists());
        let deleted = deleted.map(|name| Entry { name, is_folder: false });
        let entries = on_disk.iter().filter(|entry| !is_new(entry)).cloned().chain(deleted);
        let entries = BTreeSet::from_iter(entries);
        self.differs.set(self.differs.get() || entries != on_disk);
        Ok(entries.into_iter().collect())
    }
}

impl Files for CommittedFiles {
    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        let (real, on_disk) = (real_path_in(self, name), self.base.read(name));
        match self.commit.files.get(&real) {
            _ if on_disk == Err(FileError::OutsideProject) && real.exists() => {}
            Some(committed) if self.commit.changed.contains(&real) => {
                self.differs.set(true);
                return self.commit.read(committed);
            }
            None if on_disk.is_ok() => _ = self.uncommitted.borrow_mut().insert(real),
            _ => {}
        }
        on_disk
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.listing(folder, self.base.list(folder))
    }

    fn list_module(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.listing(folder, self.base.list_module(folder))
    }

    fn working_directory(&self) -> String {
        self.base.working_directory()
    }
}
