//! Errors and warnings, for a person or a program.

use std::borrow::Cow;
use std::rc::Rc;

use planground_answers::json;
use planground_core::diag::Diagnostic;
use planground_core::render;
use planground_core::source::Sources;

use crate::{Catalog, Document, Message, Snapshot};

/// An error without a place: a host's own, or one of [`Diagnostics`] in short.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub title: Cow<'static, str>,
    pub detail: Message,
}

impl Failure {
    pub fn new(title: impl Into<Cow<'static, str>>, detail: Message) -> Self {
        Self { title: title.into(), detail }
    }

    pub(crate) fn first_of(diagnostics: &[Diagnostic]) -> Option<Self> {
        let error = diagnostics.iter().find(|it| it.is_error())?;
        Some(Self::new(error.title.clone(), error.detail.clone()))
    }
}

/// Errors and warnings, with the texts that they point into.
#[derive(Clone, Default)]
pub struct Diagnostics {
    pub(crate) list: Vec<Diagnostic>,
    sources: Rc<Sources>,
}

impl Diagnostics {
    pub(crate) fn new(list: Vec<Diagnostic>, sources: Rc<Sources>) -> Self {
        Self { list, sources }
    }

    pub fn first_error(&self) -> Option<Failure> {
        Failure::first_of(&self.list)
    }

    pub fn has_errors(&self) -> bool {
        self.list.iter().any(Diagnostic::is_error)
    }

    pub fn has_code(&self, code: &str) -> bool {
        self.list.iter().any(|diagnostic| diagnostic.detail.code == code)
    }

    pub fn push(&mut self, Failure { title, detail }: Failure) {
        self.list.push(Diagnostic::error(title, detail));
    }

    pub fn warn(&mut self, title: &'static str, detail: Message) {
        self.list.push(Diagnostic::warning(title, detail));
    }

    #[must_use]
    pub fn without(mut self, titles: &[&str]) -> Self {
        self.list.retain(|diagnostic| !titles.contains(&&*diagnostic.title));
        self
    }

    #[must_use]
    pub fn only_errors(mut self) -> Self {
        self.list.retain(Diagnostic::is_error);
        self
    }

    /// As a terminal shows them, each with its line.
    pub fn text(&self) -> Document {
        render::diagnostics(&self.list, &self.sources)
    }

    pub fn json(&self, catalog: &Catalog) -> Vec<json::Diagnostic> {
        render::json::diagnostics_document(&self.list, &self.sources, catalog)
    }
}

impl From<Failure> for Diagnostics {
    fn from(failure: Failure) -> Self {
        let mut diagnostics = Self::default();
        diagnostics.push(failure);
        diagnostics
    }
}

impl Snapshot {
    pub(crate) fn listing(&self, list: Vec<Diagnostic>) -> Diagnostics {
        Diagnostics { list, sources: self.outcome.evaluation.project.sources.clone() }
    }
}
