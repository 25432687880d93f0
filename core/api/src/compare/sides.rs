//! The two revisions, how they differ, and each as one root module sees it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use planground_core::source::path;

use super::revision::{Revision, Stored, is_within};
use crate::file_kinds::is_tool_folder;
use crate::places::path_from;
use crate::{Entry, FileError, Files};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Base,
    Head,
}

pub struct Sides {
    base: Revision,
    head: Revision,
    /// Files that neither has, and that both read by these very names.
    pub given: BTreeMap<String, Rc<[u8]>>,
    /// The paths that were added, removed or edited.
    pub changed: BTreeSet<String>,
    /// Modules that were downloaded for one side, by their folder.
    installed: RefCell<Vec<(Side, String, Revision)>>,
}

/// The paths, from the top, that a root module has asked for.
#[derive(Default)]
pub struct Seen {
    pub files: BTreeSet<String>,
    pub folders: BTreeSet<String>,
    pub modules: BTreeSet<String>,
}

impl Sides {
    pub fn new(base: Revision, head: Revision, given: BTreeMap<String, Rc<[u8]>>) -> Self {
        let mut sides =
            Self { base, head, given, changed: BTreeSet::new(), installed: RefCell::default() };
        let paths: BTreeSet<_> = sides.paths().collect();
        let own = paths.into_iter().filter(|path| !path.split('/').any(is_tool_folder));
        let changed = own.filter(|path| !sides.is_same_entry(path));
        sides.changed = changed.map(str::to_owned).collect();
        sides
    }

    pub fn get(&self, side: Side) -> &Revision {
        if side == Side::Base { &self.base } else { &self.head }
    }

    /// Those of the base, then those of the head.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.base.entries.keys().chain(self.head.entries.keys()).map(String::as_str)
    }

    fn is_same_entry(&self, path: &str) -> bool {
        match (self.base.entries.get(path), self.head.entries.get(path)) {
            (Some(Stored::File { id: Some(before) }), Some(Stored::File { id: Some(after) })) => {
                before == after
            }
            (Some(Stored::File { .. }), Some(Stored::File { .. })) => {
                self.base.read_anew(path) == self.head.read_anew(path)
            }
            (before, after) => before == after,
        }
    }

    pub fn file_differs(&self, path: &str) -> bool {
        let (before, after) = (self.base.real(path), self.head.real(path));
        match before == after && self.head.entries.contains_key(&after) {
            true => self.changed.contains(&after),
            false => self.read(Side::Base, path) != self.read(Side::Head, path),
        }
    }

    /// Whether a plan that has asked for these would get anything else from the other side.
    pub fn differ_in(&self, seen: &Seen) -> bool {
        // A submodule that is not checked out has no files to compare, but it has an id.
        let has_other_id = |folder: &String| {
            let id = |side: &'_ Revision| side.id(&side.real(folder)).map(str::to_owned);
            id(&self.base).zip(id(&self.head)).is_some_and(|(before, after)| before != after)
        };
        seen.files.iter().any(|path| self.file_differs(path))
            || seen.folders.iter().any(|it| self.base.list(it, false) != self.head.list(it, false))
            || seen.modules.iter().any(has_other_id)
    }

    pub fn install(&self, side: Side, folder: String, modules: Revision) {
        let mut installed = self.installed.borrow_mut();
        installed.retain(|it| (it.0, &it.1) != (side, &folder));
        installed.push((side, folder, modules));
    }

    /// What `init` installed serves both sides: a call finds its module by source and version.
    fn ask<T>(
        &self,
        side: Side,
        path: &str,
        ask: impl Fn(&Revision) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let installed = self.installed.borrow();
        if let Some((.., modules)) =
            installed.iter().find(|it| it.0 == side && is_within(path, &it.1))
        {
            return ask(modules);
        }
        match ask(self.get(side)) {
            Err(FileError::Missing) if path.split('/').any(|part| part == ".terraform") => {
                ask(if side == Side::Base { &self.head } else { &self.base })
            }
            answer => answer,
        }
    }

    pub fn read(&self, side: Side, path: &str) -> Result<Rc<[u8]>, FileError> {
        self.ask(side, path, |revision| revision.read(path))
    }
}

#[derive(Clone)]
pub struct RootFiles {
    pub sides: Rc<Sides>,
    pub side: Side,
    pub root: String,
    pub seen: Rc<RefCell<Seen>>,
    /// Texts that a patch gives, by real path.
    pub patched: BTreeMap<String, Rc<[u8]>>,
}

impl RootFiles {
    pub fn new(sides: &Rc<Sides>, side: Side, root: &str, seen: &Rc<RefCell<Seen>>) -> Self {
        let (sides, root, seen) = (sides.clone(), root.to_owned(), seen.clone());
        Self { sides, side, root, seen, patched: BTreeMap::new() }
    }

    fn top_path(&self, name: &str) -> String {
        let path = path::join(&self.root, name);
        if !path.starts_with('/') {
            return path;
        }
        let top = self.sides.head.top();
        if is_within(&path, &top) { path::clean(&path_from(&top, &path)) } else { path }
    }
}

impl Files for RootFiles {
    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        if let Some(bytes) = self.sides.given.get(name) {
            return Ok(bytes.clone());
        }
        let path = self.top_path(name);
        let stored = self.sides.read(self.side, &path);
        let patched = self.patched.get(&self.sides.get(self.side).real(&path)).cloned();
        self.seen.borrow_mut().files.insert(path);
        patched.map_or(stored, Ok)
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        let path = self.top_path(folder);
        self.seen.borrow_mut().folders.insert(path.clone());
        self.sides.ask(self.side, &path, |revision| revision.list(&path, false))
    }

    fn list_module(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        let path = self.top_path(folder);
        self.seen.borrow_mut().modules.insert(path.clone());
        self.sides.ask(self.side, &path, |revision| revision.list(&path, true))
    }

    /// The same on both sides, or `path.cwd` would make a change.
    fn working_directory(&self) -> String {
        path::join(&self.sides.head.top(), &self.root)
    }

    fn host_path(&self, name: &str) -> Option<String> {
        Some(self.top_path(name))
    }
}
