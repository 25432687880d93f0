//! Diagnostics in the format of `terraform validate -json`.

use serde::Serialize;

use crate::{Range, Severity};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Diagnostic {
    pub severity: Severity,
    /// The real tool's title.
    pub summary: String,
    pub detail: String,
    pub code: String,
    /// The first instance in which it arose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    /// All of them, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub addresses: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snippet: Option<Snippet>,
    /// The valid name nearest to one that does not exist.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
}

/// The line that a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Snippet {
    /// Always null.
    pub context: Option<String>,
    pub code: String,
    pub start_line: usize,
    pub highlight_start_offset: usize,
    pub highlight_end_offset: usize,
    /// Always empty, since values may be secret.
    pub values: Vec<()>,
}

/// What the command line prints in place of an answer when it cannot start.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Refusal {
    pub errored: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// One line of `console --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ConsoleLine {
    /// Null after an error.
    pub text: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
}

/// The document of `validate --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Validation {
    pub format_version: &'static str,
    pub valid: bool,
    pub error_count: usize,
    pub warning_count: usize,
    pub diagnostics: Vec<Diagnostic>,
    /// Those that Planground has no schema for. Their arguments were taken as written.
    pub unchecked_providers: Vec<String>,
}
