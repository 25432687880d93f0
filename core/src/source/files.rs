//! How a host hands its files to the engine.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::path;
use crate::sort;
use crate::{Message, limits, message};

/// A project's files. Paths are relative to the root module, and may start with `../`.
pub trait Files {
    /// A host refuses a file of more than [`limits::HASHED_BYTES`], which nothing could use.
    fn read(&self, path: &str) -> Result<Rc<[u8]>, FileError>;

    /// What lies directly in a folder, sorted by name.
    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError>;

    /// Lists a folder that is about to be loaded as a module. A host may admit it to the project.
    fn list_module(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.list(folder)
    }

    /// The root module's absolute path: `path.cwd`.
    fn working_directory(&self) -> String;

    /// The name by which the host knows a file, if that is not its path from the root module.
    fn host_path(&self, path: &str) -> Option<String> {
        Some(path.to_owned())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub name: String,
    pub is_folder: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    Missing,
    IsFolder,
    OutsideProject,
    TooLarge,
    NotUtf8 { line: usize },
    Unreadable(String),
}

impl FileError {
    pub fn explain(&self, path: &str) -> Message {
        match self {
            Self::Missing => message!("file-missing", path = path),
            Self::IsFolder => message!("file-is-folder", path = path),
            Self::OutsideProject => message!("file-outside-project", path = path),
            Self::TooLarge => message!("limit-file-size", path = path, limit = limits::FILE_BYTES),
            Self::NotUtf8 { line } => message!("file-not-utf8", path = path, line = *line),
            Self::Unreadable(reason) => message!("file-unreadable", path = path, reason = reason),
        }
    }
}

/// Where a project held in memory pretends to lie.
const MOUNT: &str = "/project";

/// Files held in memory, keyed by their path in the project.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    contents: BTreeMap<String, Rc<[u8]>>,
    root_module: String,
}

impl MemoryFiles {
    pub fn new(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Self {
        let mut contents = BTreeMap::new();
        for (name, bytes) in files {
            contents.insert(path::join(MOUNT, name.as_ref()), bytes.as_ref().into());
        }
        Self { contents, root_module: String::new() }
    }

    /// Makes a folder of the project the root module.
    #[must_use]
    pub fn rooted_at(self, folder: &str) -> Self {
        Self { root_module: folder.to_owned(), ..self }
    }

    /// The path in the project of a file that the engine names from the root module.
    pub fn project_path(&self, name: &str) -> Option<String> {
        Some(self.locate(name).ok()?.get(MOUNT.len() + 1..)?.to_owned())
    }

    fn locate(&self, name: &str) -> Result<String, FileError> {
        let absolute = path::join(&self.working_directory(), name);
        match absolute.strip_prefix(MOUNT) {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => Ok(absolute),
            _ => Err(FileError::OutsideProject),
        }
    }
}

impl Files for MemoryFiles {
    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        match self.contents.get(&self.locate(name)?) {
            Some(bytes) => Ok(bytes.clone()),
            None => self.list(name).and(Err(FileError::IsFolder)),
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        let folder = self.locate(folder)?;
        let prefix = format!("{folder}/");
        let mut entries: Vec<Entry> = (self.contents.range(prefix.clone()..))
            .map_while(|(name, _)| name.strip_prefix(&prefix))
            .map(|inside| match inside.split_once('/') {
                Some((name, _)) => Entry { name: name.to_owned(), is_folder: true },
                None => Entry { name: inside.to_owned(), is_folder: false },
            })
            .collect();
        if entries.is_empty() && folder != MOUNT {
            return Err(FileError::Missing);
        }
        sort::ascending(&mut entries);
        entries.dedup();
        Ok(entries)
    }

    fn working_directory(&self) -> String {
        path::clean(&format!("{MOUNT}/{}", self.root_module))
    }

    fn host_path(&self, path: &str) -> Option<String> {
        self.project_path(path)
    }
}
