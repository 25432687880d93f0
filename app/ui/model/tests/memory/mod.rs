//! A stand-in for `localStorage`.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use planground_model::drafts::{Refused, Storage};

#[derive(Default)]
pub struct Memory {
    pub items: RefCell<BTreeMap<String, String>>,
    pub full: Cell<bool>,
}

impl Storage for Memory {
    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> Result<(), Refused> {
        if self.full.get() {
            return Err(Refused);
        }
        self.items.borrow_mut().insert(key.into(), value.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.items.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }
}
