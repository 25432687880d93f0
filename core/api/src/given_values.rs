//! Gives variable values to the engine as a `.tfvars.json` file, so that they keep their types.

use std::rc::Rc;

use crate::{Entry, FileError, Files};

/// Diagnostics name it. No folder lists it, so `fileset` does not see it.
pub const VALUES_FILE: &str = "<variables>.json";

pub struct WithValues {
    pub files: Rc<dyn Files>,
    pub json: Rc<[u8]>,
}

impl Files for WithValues {
    fn read(&self, path: &str) -> Result<Rc<[u8]>, FileError> {
        if path == VALUES_FILE { Ok(self.json.clone()) } else { self.files.read(path) }
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.files.list(folder)
    }

    fn list_module(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.files.list_module(folder)
    }

    fn working_directory(&self) -> String {
        self.files.working_directory()
    }

    fn host_path(&self, path: &str) -> Option<String> {
        self.files.host_path(path).filter(|_| path != VALUES_FILE)
    }
}
