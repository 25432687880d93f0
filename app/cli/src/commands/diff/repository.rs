//! A git commit or the working tree, as a revision.
//!
//! Each is what a checkout here would hold: ignored files, such as `terraform.tfvars` and the modules
//! that `init` installed, belong to every revision alike.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use planground_api::file_kinds::{is_tool_folder, is_values_file};
use planground_api::{Entry, FileError, Files, Revision, Stored};

use super::folder::{Entries, add_from_disk};
use crate::disk::DiskFiles;
use crate::git::{self, Blobs};

/// The id of every ignored file: both sides read the same one from disk.
const IGNORED: &str = "ignored";

pub struct Repository {
    top: PathBuf,
    disk: Rc<DiskFiles>,
    blobs: Rc<Blobs>,
    ignored: Entries,
}

#[derive(Clone)]
struct Blob {
    id: String,
    /// Of the repository or submodule that has it, and its path there.
    source: Rc<Blobs>,
    name: String,
    on_disk: OnDisk,
}

/// What is known of a committed file's counterpart in the working tree.
#[derive(Clone, Copy, PartialEq)]
enum OnDisk {
    /// The working tree is not part of the comparison.
    Irrelevant,
    Same,
    MayDiffer,
}

#[derive(Clone, Default)]
struct Tree {
    entries: Entries,
    blobs: BTreeMap<String, Blob>,
}

impl Repository {
    /// `top` is the top of the working tree, or else a bare repository.
    pub fn open(top: &Path, is_bare: bool) -> Result<Self, String> {
        let disk = Rc::new(DiskFiles::new(top).map_err(|error| error.to_string())?);
        let blobs = Rc::new(Blobs::of(top).map_err(|error| error.to_string())?);
        let words =
            ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
        let mut ignored = Entries::new();
        for name in if is_bare { Vec::new() } else { git::records(top, &words)? } {
            let Some(folder) = name.strip_suffix('/') else {
                add_from_disk(&mut ignored, &disk, &name, Some(IGNORED));
                continue;
            };
            ignored.insert(folder.to_owned(), Stored::Folder { id: None });
            // Git names a folder that holds nothing but ignored variable files in place of them.
            for file in
                disk.list(folder).unwrap_or_default().iter().filter(|it| is_values_file(&it.name))
            {
                add_from_disk(&mut ignored, &disk, &format!("{name}{}", file.name), Some(IGNORED));
            }
        }
        Ok(Self { top: top.to_owned(), disk, blobs, ignored })
    }

    pub fn commit(&self, id: &str) -> Result<Revision, String> {
        Ok(self.revision(self.tree(id)?))
    }

    /// A commit, and the working tree.
    pub fn commit_and_working_tree(&self, id: &str) -> Result<(Revision, Revision), String> {
        let mut committed = self.tree(id)?;
        committed.blobs.values_mut().for_each(|blob| blob.on_disk = OnDisk::Same);
        let mut working = committed.clone();
        let edited = git::records(&self.top, &["diff-index", "-z", "--name-only", id, "--"])?;
        let untracked =
            git::records(&self.top, &["ls-files", "-z", "--others", "--exclude-standard"])?;
        let names: Vec<_> =
            edited.iter().chain(&untracked).map(|it| it.trim_end_matches('/')).collect();
        for name in &names {
            // A submodule is named as a whole.
            let inside = committed.entries.range(format!("{name}/")..format!("{name}0"));
            for path in inside.map(|(path, _)| path.as_str()).chain([*name]) {
                working.entries.remove(path);
                working.blobs.remove(path);
                committed
                    .blobs
                    .get_mut(path)
                    .into_iter()
                    .for_each(|it| it.on_disk = OnDisk::MayDiffer);
            }
        }
        for name in names {
            let mut folders = name.match_indices('/').map(|(at, _)| &name[..at]);
            match folders.find(|folder| folder.rsplit('/').next().is_some_and(is_tool_folder)) {
                Some(folder) => {
                    _ = working.entries.insert(folder.to_owned(), Stored::Folder { id: None })
                }
                None => add_from_disk(&mut working.entries, &self.disk, name, None),
            }
        }
        Ok((self.revision(committed), self.revision(working)))
    }

    fn tree(&self, id: &str) -> Result<Tree, String> {
        let mut tree = Tree::default();
        tree.add(&self.blobs, id, "")?;
        Ok(tree)
    }

    fn revision(&self, Tree { mut entries, blobs }: Tree) -> Revision {
        for (name, stored) in &self.ignored {
            if entries.range(format!("{name}/")..format!("{name}0")).next().is_none() {
                entries.entry(name.clone()).or_insert_with(|| stored.clone());
            }
        }
        let absent = entries.iter().filter(|(_, it)| matches!(it, Stored::Folder { id: Some(_) }));
        let absent = absent.map(|(name, _)| format!("{name}/")).collect();
        Revision::new(entries, Rc::new(Contents { disk: self.disk.clone(), blobs, absent }))
    }
}

impl Tree {
    /// Adds the files of a commit, and of its submodules if they have been fetched.
    fn add(&mut self, source: &Rc<Blobs>, commit: &str, prefix: &str) -> Result<(), String> {
        for record in git::records(&source.top, &["ls-tree", "-r", "-z", "--full-tree", commit])? {
            let Some((about, name)) = record.split_once('\t') else { continue };
            let [mode, _, id] = about.split(' ').collect::<Vec<_>>()[..] else { continue };
            let path = format!("{prefix}{name}");
            let stored = match mode {
                "120000" => {
                    let target = source.read(id).unwrap_or_default();
                    Stored::Link(String::from_utf8_lossy(&target).into_owned())
                }
                "160000" => {
                    let folder = source.top.join(name);
                    let blobs =
                        folder.join(".git").exists().then(|| Blobs::of(&folder).ok()).flatten();
                    if blobs
                        .is_some_and(|it| self.add(&Rc::new(it), id, &format!("{path}/")).is_ok())
                    {
                        continue;
                    }
                    Stored::Folder { id: Some(id.to_owned()) }
                }
                _ => {
                    let (source, on_disk) = (source.clone(), OnDisk::Irrelevant);
                    let blob = Blob { id: id.to_owned(), source, name: name.to_owned(), on_disk };
                    self.blobs.insert(path.clone(), blob);
                    Stored::File { id: Some(id.to_owned()) }
                }
            };
            self.entries.insert(path, stored);
        }
        Ok(())
    }
}

struct Contents {
    disk: Rc<DiskFiles>,
    blobs: BTreeMap<String, Blob>,
    /// The folders of submodules whose commit is not here, each with a slash at its end.
    absent: Vec<String>,
}

impl Contents {
    fn disk_for(&self, path: &str) -> Result<&DiskFiles, FileError> {
        match self.absent.iter().find(|folder| format!("{path}/").starts_with(*folder)) {
            Some(folder) => {
                Err(FileError::Unreadable(format!("git submodule update --init {folder}")))
            }
            None => Ok(&self.disk),
        }
    }
}

impl Files for Contents {
    /// Beside the working tree, a file is as a checkout would write it. Otherwise converted line
    /// endings would change every template.
    fn read(&self, path: &str) -> Result<Rc<[u8]>, FileError> {
        let Some(Blob { id, source, name, on_disk }) = self.blobs.get(path) else {
            return self.disk_for(path)?.read(path);
        };
        match on_disk {
            OnDisk::Irrelevant => source.read(id),
            // A sparse checkout lacks it.
            OnDisk::Same => self.disk.read(path).or_else(|_| source.read(id)),
            OnDisk::MayDiffer => match source.read(id)? {
                raw if self.disk.read(path).as_ref() == Ok(&raw) => Ok(raw),
                _ => git::checked_out(&source.top, id, name),
            },
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.disk_for(folder)?.list(folder)
    }

    fn list_module(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.disk_for(folder)?.list_module(folder)
    }

    fn working_directory(&self) -> String {
        self.disk.working_directory()
    }
}
