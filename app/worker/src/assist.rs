//! The console, and help in the editor.

use planground_core::engine::{Needs, Place};
use planground_core::source::Sources;
use planground_core::{analysis, syntax};
use planground_protocol::{
    Completion, CompletionKind, Completions, Cursor, Diagnostic, Evaluated, File, Hover, Signature,
};

use crate::offsets::Offsets;
use crate::session::Session;
use crate::shown;

impl Session {
    /// A scope that no longer exists stands for the root module.
    pub fn console(&self, scope: &str, line: &str) -> Result<Evaluated, Vec<Diagnostic>> {
        let place = self.address(scope).and_then(|scope| self.outcome.evaluation.place_of(&scope));
        let (value, diagnostics) = self.outcome.console(&place.unwrap_or_else(Place::root), line);
        match diagnostics.iter().any(|diagnostic| diagnostic.is_error()) {
            true => Err(diagnostics.iter().map(|it| self.diagnostic(it)).collect()),
            false => Ok(shown::evaluated(&value)),
        }
    }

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
            kind: match item.kind {
                analysis::CompletionKind::Reference => CompletionKind::Reference,
                analysis::CompletionKind::Attribute => CompletionKind::Attribute,
                analysis::CompletionKind::Function => CompletionKind::Function,
                analysis::CompletionKind::Keyword => CompletionKind::Keyword,
                analysis::CompletionKind::Type => CompletionKind::Type,
            },
            detail: item.detail,
            note: item.note,
        });
        Ok(Completions { from: offsets.in_editor(found.from as u32), items: items.collect() })
    }
}

pub fn signature(session: Option<&Session>, Cursor { file, offset }: &Cursor) -> Option<Signature> {
    let dialect = session.map(|session| session.outcome.dialect()).unwrap_or_default();
    let offset = Offsets::of(&file.text).in_engine(&file.text, *offset);
    let found = analysis::signature(dialect, &file.text, offset)?;
    Some(Signature { name: found.name, parameters: found.parameters, active: found.active })
}

pub fn format(file: &File) -> Option<String> {
    syntax::format(&Sources::default().add(&file.path, &file.text)).ok()
}
