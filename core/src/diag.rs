//! Errors and warnings, as data.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::Message;
use crate::addr::Target;
use crate::limits::Exceeded;
use crate::sort;
use crate::source::Span;

const LIMIT_TITLE: &str = "Planground limit reached";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

/// Boxed, so that a `Result` that may hold one stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Report>);

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub severity: Severity,
    /// The real tool's title, to the letter: it is what people search for.
    pub title: Cow<'static, str>,
    /// Our explanation. Its code is the diagnostic's stable code.
    pub detail: Message,
    pub span: Option<Span>,
    /// The resource or module instances in which it arose.
    pub instances: Vec<Target>,
    pub suggestion: Option<Suggestion>,
}

/// The valid name nearest to one that does not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub name: String,
    /// The text that `name` would replace, without any quotes around it.
    pub span: Span,
}

impl Diagnostic {
    pub fn new(severity: Severity, title: impl Into<Cow<'static, str>>, detail: Message) -> Self {
        let title = title.into();
        let instances = Vec::new();
        Self(Box::new(Report { severity, title, detail, span: None, instances, suggestion: None }))
    }

    pub fn error(title: impl Into<Cow<'static, str>>, detail: Message) -> Self {
        Self::new(Severity::Error, title, detail)
    }

    pub fn warning(title: impl Into<Cow<'static, str>>, detail: Message) -> Self {
        Self::new(Severity::Warning, title, detail)
    }

    pub fn limit(exceeded: Exceeded) -> Self {
        Self::error(LIMIT_TITLE, exceeded.explain())
    }

    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    #[must_use]
    pub fn in_instance(mut self, instance: Target) -> Self {
        self.instances.push(instance);
        self
    }

    /// Offers the candidate nearest to the name `given` at `span`, if any is near enough.
    #[must_use]
    pub fn suggest<'a>(
        mut self,
        given: &str,
        span: Span,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        self.suggestion =
            nearest(given, candidates).map(|name| Suggestion { name: name.to_owned(), span });
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn is_limit(&self) -> bool {
        self.title == LIMIT_TITLE
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Report {
        &mut self.0
    }
}

/// The candidate that `given` is most likely a misspelling of.
pub fn nearest<'a>(given: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    if given.len() > LONGEST_NAME {
        return None;
    }
    let tolerance = (given.chars().count() / 3).max(2);
    let distance = |candidate: &str| {
        let edits = strsim::osa_distance(given, candidate);
        let shortened = given.len() >= 3 && candidate.contains(given);
        if shortened { edits.min(tolerance) } else { edits }
    };
    candidates
        .into_iter()
        .filter(|candidate| *candidate != given && candidate.len() <= LONGEST_NAME)
        .map(|candidate| (distance(candidate), candidate))
        .filter(|(edits, _)| *edits <= tolerance)
        .min_by_key(|(edits, candidate)| (*edits, candidate.len().abs_diff(given.len())))
        .map(|(_, candidate)| candidate)
}

/// Lists the same trouble at the same place once, with every instance in which it arose.
pub fn merge_repeats(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut merged: Vec<Diagnostic> = Vec::new();
    let mut positions = HashMap::new();
    for mut diagnostic in diagnostics {
        // Without a place, only the explanation tells two troubles apart.
        let detail = diagnostic.span.is_none().then(|| diagnostic.detail.clone());
        let identity = (diagnostic.span, diagnostic.title.clone(), diagnostic.detail.code.clone());
        match positions.entry((identity, detail)) {
            Entry::Occupied(first) => {
                let first: &mut Diagnostic = &mut merged[*first.get()];
                first.instances.append(&mut diagnostic.instances);
            }
            Entry::Vacant(position) => {
                position.insert(merged.len());
                merged.push(diagnostic);
            }
        }
    }
    for diagnostic in &mut merged {
        sort::ascending(&mut diagnostic.instances);
        diagnostic.instances.dedup();
    }
    merged
}
