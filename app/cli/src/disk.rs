//! A project's files on disk.
//!
//! A configuration may read the root module's folder, the folders of the modules that it calls,
//! and whatever the user names on the command line. Links are followed only within those.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use planground_api::file_kinds::{is_module_file, is_values_file};
use planground_api::{Entry, FILE_BYTES, FileError, Files, HASHED_BYTES};

pub struct DiskFiles {
    root: PathBuf,
    /// Real paths of folders and single files.
    admitted: RefCell<Vec<PathBuf>>,
    /// What was read from pipes, which give their bytes only once.
    piped: RefCell<HashMap<String, Rc<[u8]>>>,
    has_refused: Cell<bool>,
}

impl DiskFiles {
    pub fn new(root_module: &Path) -> io::Result<Self> {
        root_module.read_dir()?;
        let root = root_module.canonicalize()?;
        // Roots often share one lock file by a link.
        let lock_file = root.join(".terraform.lock.hcl").canonicalize().ok();
        let lock_file = lock_file.filter(|real| real.to_string_lossy().ends_with(".lock.hcl"));
        let admitted = RefCell::new([root.clone()].into_iter().chain(lock_file).collect());
        Ok(Self { admitted, root, piped: RefCell::default(), has_refused: false.into() })
    }

    /// Reads a pipe that the user named, as in `-var-file=<(sops -d secrets.tfvars)`, and gives the
    /// name that it goes by. The angle brackets keep errors from quoting its lines.
    pub fn admit_pipe(&self, path: &Path) -> io::Result<String> {
        let (name, mut bytes) = (format!("<{}>", path.display()), Vec::new());
        File::open(path)?.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        self.piped.borrow_mut().insert(name.clone(), bytes.into());
        Ok(name)
    }

    /// Makes a file or folder part of the project.
    pub fn admit(&self, path: &Path) -> io::Result<()> {
        let real = path.canonicalize()?;
        if !self.is_admitted(&real) {
            self.admitted.borrow_mut().push(real);
        }
        Ok(())
    }

    /// Whether the configuration has asked for something outside the project.
    pub fn has_refused(&self) -> bool {
        self.has_refused.get()
    }

    fn is_admitted(&self, real: &Path) -> bool {
        self.admitted.borrow().iter().any(|admitted| real.starts_with(admitted))
    }

    /// A missing path is judged by its nearest folder, so that nothing outside can be probed.
    fn locate(&self, name: &str) -> Result<PathBuf, FileError> {
        let path = self.root.join(name);
        let real = path.ancestors().find_map(|part| part.canonicalize().ok());
        if real.is_some_and(|real| self.is_admitted(&real)) {
            return Ok(path);
        }
        self.has_refused.set(true);
        Err(FileError::OutsideProject)
    }
}

impl Files for DiskFiles {
    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        if let Some(bytes) = self.piped.borrow().get(name) {
            return Ok(bytes.clone());
        }
        let path = self.locate(name)?;
        let metadata = path.metadata().map_err(file_error)?;
        if metadata.is_dir() {
            Err(FileError::IsFolder)
        } else if !metadata.is_file() {
            // Reading a pipe or a device might never end.
            Err(file_error(ErrorKind::Unsupported.into()))
        } else if metadata.len() > HASHED_BYTES as u64 {
            Err(FileError::TooLarge)
        } else {
            std::fs::read(path).map(Rc::from).map_err(file_error)
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        let folder = self.locate(folder)?;
        let mut found = entries(&folder)?;
        // A link to a folder could lead a search round in circles.
        found.retain(|entry| !(entry.is_folder && folder.join(&entry.name).is_symlink()));
        Ok(found)
    }

    /// Teams link shared files into their modules, so a link to a file of the same kind counts too.
    fn list_module(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        let folder = self.root.join(folder);
        let found = entries(&folder)?;
        if found.iter().any(|entry| !entry.is_folder && is_module_file(&entry.name)) {
            self.admit(&folder).map_err(file_error)?;
        }
        let is_source = |name: &str| is_module_file(name) || is_values_file(name);
        let sources = found.iter().filter(|entry| !entry.is_folder && is_source(&entry.name));
        let links = sources.map(|entry| folder.join(&entry.name)).filter(|path| path.is_symlink());
        for target in links.filter_map(|link| link.canonicalize().ok()) {
            if is_source(&target.to_string_lossy()) {
                self.admit(&target).map_err(file_error)?;
            }
        }
        Ok(found)
    }

    fn working_directory(&self) -> String {
        self.root.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

fn entries(folder: &Path) -> Result<Vec<Entry>, FileError> {
    let mut entries = Vec::new();
    for entry in folder.read_dir().map_err(file_error)? {
        let entry = entry.map_err(file_error)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        entries.push(Entry { name, is_folder: entry.path().is_dir() });
    }
    entries.sort();
    Ok(entries)
}

fn file_error(error: io::Error) -> FileError {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => FileError::Missing,
        _ => FileError::Unreadable(error.to_string()),
    }
}
