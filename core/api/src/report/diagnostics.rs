//! Errors and warnings, placed in the page's files and blocks.

use planground_answers::{Diagnostic, Edit, Outcome, Report, Severity};
use planground_core::Message;
use planground_core::addr::Target;
use planground_core::diag;
use planground_core::source::Sources;

use super::blocks::Blocks;
use crate::places::Places;
use crate::{Failure, Snapshot};

const MOST_INSTANCES: usize = 5;

impl Places {
    pub(crate) fn diagnostic(
        &self,
        sources: &Sources,
        diagnostic: &diag::Diagnostic,
    ) -> Diagnostic {
        let suggestion = diagnostic.suggestion.as_ref();
        Diagnostic {
            span: diagnostic.span.and_then(|span| self.span(sources, span)),
            line: diagnostic
                .span
                .map_or(0, |span| sources.get(span.file).line_of(span.start).0 as u32),
            instances: diagnostic
                .instances
                .iter()
                .take(MOST_INSTANCES)
                .map(Target::to_string)
                .collect(),
            instance_count: diagnostic.instances.len(),
            suggestion: suggestion.and_then(|it| {
                Some(Edit { span: self.span(sources, it.span)?, text: it.name.clone() })
            }),
            severity: if diagnostic.is_error() { Severity::Error } else { Severity::Warning },
            ..error(&diagnostic.title, diagnostic.detail.clone())
        }
    }
}

impl Snapshot {
    pub(crate) fn diagnostic(&self, diagnostic: &diag::Diagnostic) -> Diagnostic {
        self.places.diagnostic(self.outcome.sources(), diagnostic)
    }

    /// An error marks its block as failed.
    pub(super) fn placed_diagnostic(
        &self,
        diagnostic: &diag::Diagnostic,
        blocks: &mut Blocks,
    ) -> Diagnostic {
        let named = || blocks.find(diagnostic.instances.first()?);
        let block = match diagnostic.instances.first() {
            Some(Target::Resource(_)) => named(),
            _ => diagnostic.span.and_then(|span| blocks.around(span)).or_else(named),
        };
        if let Some(block) = block {
            blocks.list[block].failed |= diagnostic.is_error();
        }
        Diagnostic { block: block.map(|block| block as u32), ..self.diagnostic(diagnostic) }
    }
}

fn error(title: &str, detail: Message) -> Diagnostic {
    Diagnostic {
        severity: Severity::Error,
        title: title.to_owned(),
        detail,
        span: None,
        line: 0,
        block: None,
        instances: Vec::new(),
        instance_count: 0,
        suggestion: None,
    }
}

/// The report when nothing could be planned.
pub fn of_failure(Failure { title, detail }: Failure) -> Report {
    let diagnostics = vec![error(&title, detail)];
    Report { outcome: Outcome::Partial, diagnostics, ..Report::default() }
}
