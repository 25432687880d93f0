//! One version of a repository.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use planground_core::source::{MemoryFiles, path};

use crate::{Entry, FileError, Files};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What a [`Revision`] has at a path. An id, such as git's, is the same only for the same contents,
/// and spares reading them to see whether they changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stored {
    File {
        id: Option<String>,
    },
    /// A symbolic link, with its target as written.
    Link(String),
    /// A folder whose files are not listed, such as `.terraform`. They are read if a plan asks.
    Folder {
        id: Option<String>,
    },
}

/// A commit, a folder or a zip. All paths start at its top, and have forward slashes.
pub struct Revision {
    pub(super) entries: BTreeMap<String, Stored>,
    contents: Rc<dyn Files>,
    read: RefCell<HashMap<String, Rc<[u8]>>>,
}

impl Revision {
    /// `contents` reads the files among `entries`, by paths without links. It also answers for what
    /// is in a [`Stored::Folder`], and for what lies outside the top.
    pub fn new(entries: BTreeMap<String, Stored>, contents: Rc<dyn Files>) -> Self {
        Self { entries, contents, read: RefCell::default() }
    }

    pub fn in_memory(texts: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Self {
        let texts: Vec<_> =
            texts.into_iter().map(|(name, bytes)| (path::clean(name.as_ref()), bytes)).collect();
        let entries = texts.iter().map(|(name, _)| (name.clone(), Stored::File { id: None }));
        Self::new(entries.collect(), Rc::new(MemoryFiles::new(texts)))
    }

    /// Where the top lies, for `path.cwd`.
    pub(super) fn top(&self) -> String {
        self.contents.working_directory()
    }

    /// The same path without links.
    pub(super) fn real(&self, path: &str) -> String {
        let mut path = path::clean(path);
        for _ in 0..MOST_LINKS {
            let followed = prefixes(&path).find_map(|link| match self.entries.get(link)? {
                Stored::Link(target) => {
                    let target = path::join(folder_of(link), target);
                    Some(path::clean(&format!("{target}{}", &path[link.len()..])))
                }
                _ => None,
            });
            let Some(followed) = followed else { break };
            path = followed;
        }
        path
    }

    /// The id of the file at a real path, or of the unlisted folder that it is in.
    pub(super) fn id(&self, real: &str) -> Option<&str> {
        let mut around = prefixes(real).rev().filter_map(|prefix| self.entries.get(prefix));
        match around.next()? {
            Stored::File { id } | Stored::Folder { id } => id.as_deref(),
            Stored::Link(_) => None,
        }
    }

    /// Whether only the host knows what is at a real path.
    fn is_unlisted(&self, real: &str) -> bool {
        real.starts_with('/')
            || real.split('/').next() == Some("..")
            || prefixes(real).any(|it| matches!(self.entries.get(it), Some(Stored::Folder { .. })))
    }

    pub(super) fn has_file(&self, path: &str) -> bool {
        self.read(path).is_ok()
    }

    /// Reads each file once, so that all the plans of one comparison see the same texts.
    pub(super) fn read(&self, path: &str) -> Result<Rc<[u8]>, FileError> {
        if let Some(bytes) = self.read.borrow().get(path) {
            return Ok(bytes.clone());
        }
        let bytes = self.read_anew(path)?;
        self.read.borrow_mut().insert(path.to_owned(), bytes.clone());
        Ok(bytes)
    }

    pub(super) fn read_anew(&self, path: &str) -> Result<Rc<[u8]>, FileError> {
        let real = self.real(path);
        if self.is_unlisted(&real) || matches!(self.entries.get(&real), Some(Stored::File { .. })) {
            return self.contents.read(&real);
        }
        Err(if self.is_folder(&real) { FileError::IsFolder } else { FileError::Missing })
    }

    fn is_folder(&self, real: &str) -> bool {
        real == "." || self.below(real).next().is_some()
    }

    /// The entries at any depth in a folder, by their path from it.
    fn below(&self, real: &str) -> impl Iterator<Item = (&str, &Stored)> {
        let prefix = if real == "." { String::new() } else { format!("{real}/") };
        let rest = self.entries.range(prefix.clone()..);
        rest.map_while(move |(path, stored)| Some((path.strip_prefix(&prefix)?, stored)))
    }

    /// Links to folders are left out, since they could lead a search round in circles.
    pub(super) fn list(&self, folder: &str, is_module: bool) -> Result<Vec<Entry>, FileError> {
        let real = self.real(folder);
        match (self.is_unlisted(&real), is_module) {
            (true, true) => return self.contents.list_module(&real),
            (true, false) => return self.contents.list(&real),
            _ if !self.is_folder(&real) => return Err(FileError::Missing),
            _ => {}
        }
        let mut entries = Vec::<Entry>::new();
        for (inside, stored) in self.below(&real) {
            let (name, is_folder) = match (inside.split_once('/'), stored) {
                (Some((name, _)), _) => (name, true),
                (_, Stored::Link(_)) if self.is_folder(&self.real(&path::join(&real, inside))) => {
                    continue;
                }
                _ => (inside, matches!(stored, Stored::Folder { .. })),
            };
            if entries.last().is_none_or(|last| last.name != name) {
                entries.push(Entry { name: name.to_owned(), is_folder });
            }
        }
        entries.sort();
        entries.dedup();
        Ok(entries)
    }
}

/// `a`, `a/b` and `a/b/c`, of `a/b/c`.
pub(super) fn prefixes(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(move |(at, _)| &path[..at]).chain([path])
}

/// `.` for a file at the top.
pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(".", |(folder, _)| folder)
}

pub(super) fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Whether a path is a folder, or lies in it at any depth.
pub(super) fn is_within(path: &str, folder: &str) -> bool {
    folder == "."
        || path.strip_prefix(folder).is_some_and(|it| it.is_empty() || it.starts_with('/'))
}
