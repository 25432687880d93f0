//! Changes to the user's text, made by span so that comments and layout stay.

use std::collections::HashMap;
use std::rc::Rc;

use crate::source::{Entry, FileError, FileId, Files, Sources, Span, path};

/// Replaces a span with a text. Edits that come together all refer to the unedited text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

impl TextEdit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// A project's files as some edits would leave them, so that a rewrite can be tried by planning.
pub struct EditedFiles {
    sources: Rc<Sources>,
    /// By path from the root module.
    pub texts: HashMap<String, String>,
}

impl EditedFiles {
    /// `None` if two edits overlap.
    pub fn new(sources: &Rc<Sources>, edits: &[TextEdit]) -> Option<Self> {
        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let edit_file = |file: FileId, edits: &[&TextEdit]| {
            let source = sources.get(file);
            let (mut text, mut done) = (String::new(), 0);
            for edit in edits {
                text.extend([source.text.get(done..edit.span.start as usize)?, &edit.text]);
                done = edit.span.end as usize;
            }
            Some((source.path.clone(), text + source.text.get(done..)?))
        };
        let by_file = edits.chunk_by(|a, b| a.span.file == b.span.file);
        let texts = by_file.map(|edits| edit_file(edits[0].span.file, edits));
        Some(Self { sources: sources.clone(), texts: texts.collect::<Option<_>>()? })
    }
}

impl Files for EditedFiles {
    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        match self.texts.get(&path::clean(name)) {
            Some(text) => Ok(text.as_bytes().into()),
            None => self.sources.files().read(name),
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.sources.files().list(folder)
    }

    fn working_directory(&self) -> String {
        self.sources.files().working_directory()
    }
}
