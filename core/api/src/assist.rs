//! Help in the editor.

use planground_answers::{Completion, Completions, Cursor, Dialect, File, Hover, Signature};
use planground_core::engine::Needs;
use planground_core::source::{FileError, Sources};
use planground_core::{analysis, syntax};

use crate::offsets::Offsets;
use crate::{Diagnostics, Failure, Snapshot, files, shown};

impl Snapshot {
    /// What lies at an offset of a file, counted as in a [`planground_answers::Span`].
    pub fn hover(&self, file: &str, offset: u32) -> Option<Hover> {
        let source = self.outcome.sources().find(&self.engine_path(file))?;
        let offset = Offsets::of(&source.text).in_engine(&source.text, offset);
        let hover = analysis::hover(&self.outcome, &source.path, offset)?;
        let values =
            hover.values.into_iter().map(|(address, value)| (address, shown::evaluated(&value)));
        Some(Hover {
            span: self.span(hover.span)?,
            values: values.collect(),
            more: hover.more,
            notes: hover.notes,
        })
    }

    /// What may be typed at the cursor.
    pub fn complete(&self, Cursor { file, offset }: &Cursor) -> Result<Completions, Needs> {
        let offsets = Offsets::of(&file.text);
        let offset = offsets.in_engine(&file.text, *offset);
        let found =
            analysis::complete(&self.outcome, &self.engine_path(&file.path), &file.text, offset);
        if !found.needs.is_empty() {
            return Err(Needs(found.needs));
        }
        let items = found.items.into_iter().map(|item| Completion {
            label: item.label,
            kind: item.kind,
            detail: item.detail,
            note: item.note,
        });
        Ok(Completions { from: offsets.in_editor(found.from as u32), items: items.collect() })
    }
}

/// The function call that the cursor is in.
pub fn signature(dialect: Dialect, Cursor { file, offset }: &Cursor) -> Option<Signature> {
    let offset = Offsets::of(&file.text).in_engine(&file.text, *offset);
    let found = analysis::signature(dialect, &file.text, offset)?;
    Some(Signature { name: found.name, parameters: found.parameters, active: found.active })
}

/// As `terraform fmt` would write it, unless it has a syntax error.
pub fn format(file: &File) -> Option<String> {
    syntax::format(&Sources::default().add(&file.path, &file.text)).ok()
}

/// As [`format()`], for any bytes, and with what is wrong with them.
pub fn format_file(name: &str, bytes: &[u8]) -> Result<String, Diagnostics> {
    // The name may lead out of the project, so the checks on reading are made under another.
    let sources = Sources::new(files([("text", bytes)]));
    let unreadable = |error: FileError| Failure::new("Failed to read file", error.explain(name));
    let text = sources.load("text").map_err(unreadable)?;
    let formatted = syntax::format(&sources.add(name, &text.text));
    formatted.map_err(|errors| Diagnostics::new(errors, sources.into()))
}
