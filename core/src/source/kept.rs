//! Carries texts, and what was read from them, from one plan to the next.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{FileId, Source};

/// Clones share their contents.
#[derive(Clone, Default)]
pub struct KeptSources {
    /// The last file that was loaded under each id. Spans hold the id, so a file is reused only
    /// while as many are read before it as last time.
    files: Rc<RefCell<Vec<Option<Rc<Source>>>>>,
    /// By folder: what `config` made of its files, which this layer has no name for.
    modules: Rc<RefCell<BTreeMap<String, Rc<dyn Any>>>>,
}

impl KeptSources {
    pub(super) fn file(&self, id: FileId, path: &str, bytes: &[u8]) -> Option<Rc<Source>> {
        let kept = self.files.borrow().get(id.0 as usize)?.clone();
        kept.filter(|source| source.path == path && source.text.as_bytes() == bytes)
    }

    pub(super) fn keep_file(&self, source: &Rc<Source>) {
        let (mut files, position) = (self.files.borrow_mut(), source.id.0 as usize);
        let length = files.len().max(position + 1);
        files.resize(length, None);
        files[position] = Some(source.clone());
    }

    pub(crate) fn module(&self, folder: &str) -> Option<Rc<dyn Any>> {
        self.modules.borrow().get(folder).cloned()
    }

    pub(crate) fn keep_module(&self, folder: &str, module: Rc<dyn Any>) {
        self.modules.borrow_mut().insert(folder.to_owned(), module);
    }
}
