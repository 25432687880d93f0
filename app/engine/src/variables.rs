//! Gives a request's `variables` to the engine as a `.tfvars.json` file, so that they keep their types.

use std::rc::Rc;

use planground_api::{Entry, FileError, Files};
use serde_json::{Map, Value};

/// Diagnostics name it. No folder lists it, so `fileset` does not see it.
pub const FILE: &str = "<variables>.json";

struct WithVariables {
    files: Rc<dyn Files>,
    json: Rc<[u8]>,
}

pub fn beside(files: Rc<dyn Files>, values: Map<String, Value>) -> Rc<dyn Files> {
    Rc::new(WithVariables { files, json: text(values) })
}

pub fn text(values: Map<String, Value>) -> Rc<[u8]> {
    format!("{:#}", Value::from(values)).into_bytes().into()
}

impl Files for WithVariables {
    fn read(&self, path: &str) -> Result<Rc<[u8]>, FileError> {
        if path == FILE { Ok(self.json.clone()) } else { self.files.read(path) }
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.files.list(folder)
    }

    fn working_directory(&self) -> String {
        self.files.working_directory()
    }
}
