//! The project's files, and places in them.

mod environment;
mod files;
mod kept;
pub mod path;

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;

pub use environment::{DEFAULT_WORKSPACE, Environment};
pub use files::{Entry, FileError, Files, MemoryFiles};
pub use kept::KeptSources;

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// A range of bytes in a source text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn encloses(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    /// What a map holds for the span around this one. Its spans must not nest.
    pub fn enclosing<T>(self, by_span: &BTreeMap<Self, T>) -> Option<&T> {
        let (outer, found) = by_span.range(..=Self { end: u32::MAX, ..self }).next_back()?;
        outer.encloses(self).then_some(found)
    }
}

/// A text that spans point into: a file exactly as saved, or a line typed at the console.
#[derive(Debug)]
pub struct Source {
    pub id: FileId,
    pub path: String,
    pub text: String,
    line_starts: Vec<usize>,
    /// What `syntax` made of it as a file, which this layer has no name for.
    pub(crate) parsed: OnceCell<Box<dyn Any>>,
}

impl Source {
    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The number, from 1, of the line that holds `offset`, and where that line starts.
    pub fn line_of(&self, offset: u32) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset as usize);
        (line, self.line_starts[line - 1])
    }
}

/// The host's files, and every text that has been read from them so far.
pub struct Sources {
    files: Rc<dyn Files>,
    environment: Environment,
    texts: RefCell<Vec<Rc<Source>>>,
    loaded: RefCell<HashMap<String, Rc<Source>>>,
    kept: KeptSources,
}

impl Sources {
    pub fn new(files: Rc<dyn Files>) -> Self {
        let environment = Environment::new(&*files, None, None);
        Self::in_environment(files, environment)
    }

    pub fn in_environment(files: Rc<dyn Files>, environment: Environment) -> Self {
        let (texts, loaded, kept) = Default::default();
        Self { files, environment, texts, loaded, kept }
    }

    /// Files that are as `kept` has them are then not parsed again.
    #[must_use]
    pub fn keeping(self, kept: &KeptSources) -> Self {
        Self { kept: kept.clone(), ..self }
    }

    pub(crate) fn kept(&self) -> &KeptSources {
        &self.kept
    }

    /// Other files, in the same surroundings.
    pub(crate) fn of_files(&self, files: Rc<dyn Files>) -> Self {
        Self::in_environment(files, self.environment.clone()).keeping(&self.kept)
    }

    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    /// Reads a file as text, once. `path` is relative to the root module.
    pub fn load(&self, path: &str) -> Result<Rc<Source>, FileError> {
        let path = path::clean(path);
        if let Some(source) = self.loaded.borrow().get(&path) {
            return Ok(source.clone());
        }
        let bytes = self.files.read(&path)?;
        let id = FileId(self.texts.borrow().len() as u32);
        let kept = self.kept.file(id, &path, &bytes);
        self.texts.borrow_mut().extend(kept.clone());
        let source = kept.map_or_else(|| self.add_file(&path, &bytes), Ok)?;
        self.loaded.borrow_mut().insert(path, source.clone());
        Ok(source)
    }

    fn add_file(&self, path: &str, bytes: &[u8]) -> Result<Rc<Source>, FileError> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(FileError::TooLarge);
        }
        let text = str::from_utf8(bytes).map_err(|error| FileError::NotUtf8 {
            line: bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count(),
        })?;
        let source = self.add(path, text);
        self.kept.keep_file(&source);
        Ok(source)
    }

    /// Registers a text that is no file, under a name such as `<console-input>`.
    pub fn add(&self, name: &str, text: &str) -> Rc<Source> {
        let mut texts = self.texts.borrow_mut();
        let after_newlines = text.match_indices('\n').map(|(at, _)| at + 1);
        let source = Rc::new(Source {
            id: FileId(texts.len() as u32),
            path: name.to_owned(),
            text: text.to_owned(),
            line_starts: std::iter::once(0).chain(after_newlines).collect(),
            parsed: OnceCell::new(),
        });
        texts.push(source.clone());
        source
    }

    /// The text behind an id that this collection gave out.
    pub fn get(&self, file: FileId) -> Rc<Source> {
        self.texts.borrow()[file.0 as usize].clone()
    }

    /// A file that has been loaded already.
    pub fn find(&self, path: &str) -> Option<Rc<Source>> {
        self.loaded.borrow().get(path).cloned()
    }

    pub fn snippet(&self, span: Span) -> String {
        self.get(span.file).slice(span).to_owned()
    }
}

impl Default for Sources {
    fn default() -> Self {
        Self::new(Rc::new(MemoryFiles::default()))
    }
}
