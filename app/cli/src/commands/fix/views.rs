//! A project's files as they were when `fix` first read them, or as a rewrite would leave them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use planground_api::{Entry, FileError, Files, Workspace};

/// New texts, by the real path of their file. Two roots may reach one file by different names.
pub type Texts = BTreeMap<PathBuf, Rc<[u8]>>;

/// An absolute path without links or `..`, also for a file that no longer exists.
pub fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let existing = path.ancestors().find_map(|part| Some((part, part.canonicalize().ok()?)));
    let Some((existing, mut real)) = existing else { return path };
    for part in path.components().skip(existing.components().count()) {
        match part {
            Component::ParentDir => _ = real.pop(),
            name => real.push(name),
        }
    }
    real
}

/// The real path of what a root module's files call `name`.
pub fn real_path_in(files: &dyn Files, name: &str) -> PathBuf {
    real_path(&Path::new(&files.working_directory()).join(name))
}

/// The real path of the folder that `init` downloads into.
pub fn data_dir(workspace: &Workspace) -> PathBuf {
    real_path_in(&*workspace.files, workspace.options.data_dir.as_deref().unwrap_or(".terraform"))
}

/// How the user would name a real path from the current folder: `../prod`.
pub fn shown_path(real: &Path) -> String {
    let here = real_path(Path::new("."));
    let shared = here.components().zip(real.components()).take_while(|(a, b)| a == b).count();
    let up = here.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(real.components().skip(shared));
    let parts: Vec<_> = parts.map(|part| part.as_os_str().to_string_lossy()).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

pub struct RewrittenFiles {
    pub base: Rc<dyn Files>,
    pub texts: Rc<Texts>,
}

impl Files for RewrittenFiles {
    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        let stored = self.base.read(name)?;
        Ok(self.texts.get(&real_path_in(self, name)).cloned().unwrap_or(stored))
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.base.list(folder)
    }

    fn list_module(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.base.list_module(folder)
    }

    fn working_directory(&self) -> String {
        self.base.working_directory()
    }
}

/// Reads each file once, so that all the plans of one proof see the same texts.
pub struct FrozenFiles {
    base: Rc<dyn Files>,
    read: RefCell<BTreeMap<String, Rc<[u8]>>>,
}

impl FrozenFiles {
    pub fn new(base: Rc<dyn Files>) -> Self {
        Self { base, read: RefCell::default() }
    }

    /// A file that has been saved or deleted since it was read.
    pub fn first_changed(&self) -> Option<String> {
        let read = self.read.borrow();
        let mut changed =
            read.iter().filter(|(name, was)| self.base.read(name).as_ref() != Ok(*was));
        changed.next().map(|(name, _)| name.clone())
    }
}

impl Files for FrozenFiles {
    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        if let Some(bytes) = self.read.borrow().get(name) {
            return Ok(bytes.clone());
        }
        let bytes = self.base.read(name)?;
        self.read.borrow_mut().insert(name.to_owned(), bytes.clone());
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.base.list(folder)
    }

    fn list_module(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.base.list_module(folder)
    }

    fn working_directory(&self) -> String {
        self.base.working_directory()
    }
}
