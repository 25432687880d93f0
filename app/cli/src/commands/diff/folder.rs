//! Files on disk, as a revision.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::rc::Rc;

use planground_api::file_kinds::is_tool_folder;
use planground_api::{Files, Revision, Stored};
use walkdir::WalkDir;

use crate::disk::DiskFiles;

pub type Entries = BTreeMap<String, Stored>;

pub fn revision(folder: &Path) -> io::Result<Revision> {
    let (disk, mut entries) = (DiskFiles::new(folder)?, Entries::new());
    add_from_disk(&mut entries, &disk, ".", None);
    Ok(Revision::new(entries, Rc::new(disk)))
}

/// A path from `top` with forward slashes, if `path` lies in it.
pub fn name_in(top: &Path, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(top).ok()?.components();
    let parts: Vec<_> = parts.map(|part| part.as_os_str().to_string_lossy()).collect();
    Some(if parts.is_empty() { ".".to_owned() } else { parts.join("/") })
}

/// Adds a file, or all that is in a folder, if it is there. Each file gets this `id`.
pub fn add_from_disk(entries: &mut Entries, disk: &DiskFiles, name: &str, id: Option<&str>) {
    let top = disk.working_directory();
    let (top, id) = (Path::new(&top), id.map(str::to_owned));
    let mut walk = WalkDir::new(top.join(name)).follow_root_links(false).into_iter();
    while let Some(entry) = walk.next() {
        let Some((name, entry)) = entry.ok().and_then(|it| Some((name_in(top, it.path())?, it)))
        else {
            continue;
        };
        let stored = if entry.file_type().is_dir() {
            if name == "." || !is_tool_folder(&entry.file_name().to_string_lossy()) {
                continue;
            }
            walk.skip_current_dir();
            Stored::Folder { id: None }
        } else if entry.path_is_symlink() {
            link(entry.path(), top, disk)
        } else {
            Stored::File { id: id.clone() }
        };
        entries.insert(name, stored);
    }
}

/// A link that leaves the top is for [`DiskFiles`] to follow or refuse.
fn link(path: &Path, top: &Path, disk: &DiskFiles) -> Stored {
    let leaves = path.canonicalize().is_ok_and(|real| !real.starts_with(top));
    match path.read_link().ok().filter(|target| target.is_relative() && !leaves) {
        Some(target) => {
            Stored::Link(target.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
        }
        None if path.is_dir() => Stored::Folder { id: None },
        None => {
            // Listing a module admits the files that it links to.
            let _ = disk.list_module(&path.parent().unwrap_or(top).to_string_lossy());
            Stored::File { id: None }
        }
    }
}
