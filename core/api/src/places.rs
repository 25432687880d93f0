//! Translates between the engine's places and those of answers.

use std::cell::RefCell;
use std::collections::HashMap;

use planground_answers::{Edit, Hunk, Range, Span};
use planground_core::analysis::TextEdit;
use planground_core::render;
use planground_core::source::{self, FileId, Sources};

use crate::Snapshot;
use crate::offsets::Offsets;

/// The host's path and the offsets of each text met so far. Not every text is a file.
#[derive(Default)]
pub struct Places(RefCell<HashMap<FileId, Option<(String, Offsets)>>>);

impl Places {
    /// `None` outside the project's files, as in a line typed at the console.
    pub(crate) fn span(&self, sources: &Sources, span: source::Span) -> Option<Span> {
        let mut places = self.0.borrow_mut();
        let place = places.entry(span.file).or_insert_with(|| {
            let source =
                sources.find(&sources.get(span.file).path).filter(|it| it.id == span.file)?;
            Some((sources.files().host_path(&source.path)?, Offsets::of(&source.text)))
        });
        let (file, offsets) = place.as_ref()?;
        let (from, to) = (offsets.in_editor(span.start), offsets.in_editor(span.end));
        Some(Span { file: file.clone(), from, to })
    }
}

impl Snapshot {
    pub(crate) fn span(&self, span: source::Span) -> Option<Span> {
        self.places.span(self.outcome.sources(), span)
    }

    pub(crate) fn range(&self, span: source::Span) -> Range {
        render::json::range_of(&self.outcome.sources().get(span.file), span)
    }

    pub(crate) fn edit(&self, edit: &TextEdit) -> Option<Edit> {
        Some(Edit { span: self.span(edit.span)?, text: edit.text.clone() })
    }

    /// All of them, or none.
    pub(crate) fn edits(&self, edits: &[TextEdit]) -> Option<Vec<Edit>> {
        edits.iter().map(|edit| self.edit(edit)).collect()
    }

    pub(crate) fn hunk(&self, edit: &TextEdit) -> Option<Hunk> {
        let replaced = self.outcome.sources().snippet(edit.span);
        Some(Hunk { edit: self.edit(edit)?, range: self.range(edit.span), replaced })
    }

    /// The engine's name, from the root module, for one of the host's files.
    pub(crate) fn engine_path(&self, file: &str) -> String {
        path_from(&self.workspace.files.host_path(".").unwrap_or_default(), file)
    }
}

/// The way from a folder to a file, both given from the project's top.
pub fn path_from(folder: &str, file: &str) -> String {
    let parts = |path| str::split(path, '/').filter(|part| !matches!(*part, "" | "."));
    let shared = parts(folder).zip(parts(file)).take_while(|(a, b)| a == b).count();
    let up = parts(folder).skip(shared).map(|_| "..");
    up.chain(parts(file).skip(shared)).collect::<Vec<_>>().join("/")
}
