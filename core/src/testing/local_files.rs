//! Lets a test read back what its `local_file` resources would have written.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::addr::Mode;
use crate::plan::{Action, Plan};
use crate::source::{Entry, FileError, Files, path};
use crate::state::{Attributes, State};
use crate::value::Value;

pub struct LocalFiles {
    below: Rc<dyn Files>,
    /// By absolute path. `None` once the resource is destroyed.
    written: RefCell<HashMap<String, Option<Rc<[u8]>>>>,
}

impl LocalFiles {
    pub fn over(below: Rc<dyn Files>) -> Self {
        Self { below, written: RefCell::default() }
    }

    pub fn clear(&self) {
        self.written.borrow_mut().clear();
    }

    /// Takes in an applied plan. A mocked resource writes nothing.
    pub fn update(&self, plan: &Plan, state: &State, mocks: &super::mocks::RunMocks) {
        let files = plan.changes.iter().filter(|change| {
            let resource = &change.address.resource;
            resource.mode == Mode::Managed
                && change.action != Action::NoOp
                && ["local_file", "local_sensitive_file"].contains(&&*resource.type_name)
                && mocks.mock_of(&change.address).is_none()
        });
        let mut written = self.written.borrow_mut();
        for before in files.clone().filter_map(|change| change.before.as_ref()) {
            written.extend(self.path_of(before).map(|path| (path, None)));
        }
        for object in files.filter_map(|it| state.instances.get(&it.address)?.current.as_ref()) {
            let Attributes::Typed { value, .. } = &object.attributes else { continue };
            let content = value.get("content").filter(|it| !it.marks().assumed());
            if let Some((path, text)) = self.path_of(value).zip(content.and_then(Value::as_str)) {
                written.insert(path, Some(text.as_bytes().into()));
            }
        }
    }

    fn path_of(&self, object: &Value) -> Option<String> {
        Some(path::join(&self.working_directory(), object.get("filename")?.as_str()?))
    }
}

impl Files for LocalFiles {
    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        match self.written.borrow().get(&path::join(&self.working_directory(), name)) {
            Some(written) => written.clone().ok_or(FileError::Missing),
            None => self.below.read(name),
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.below.list(folder)
    }

    fn list_module(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.below.list_module(folder)
    }

    fn working_directory(&self) -> String {
        self.below.working_directory()
    }

    fn host_path(&self, path: &str) -> Option<String> {
        self.below.host_path(path)
    }
}
