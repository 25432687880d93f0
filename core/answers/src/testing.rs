//! The results of a module's tests.

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Span};

/// The real tools' statuses and one more, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TestStatus {
    /// An earlier error kept it from running.
    Skip,
    #[default]
    Pass,
    /// It rests on something that Planground does not simulate.
    Undecided,
    /// An assertion is false.
    Fail,
    Error,
}

impl TestStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Skip => "skip",
            Self::Pass => "pass",
            Self::Undecided => "undecided",
            Self::Fail => "fail",
            Self::Error => "error",
        }
    }
}

/// `D` is one error or warning, in the form that the host shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestReport<D = Diagnostic> {
    pub status: TestStatus,
    /// About the module or all its tests. After an error here, there are no `files`.
    pub diagnostics: Vec<D>,
    pub files: Vec<TestFile<D>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestFile<D = Diagnostic> {
    /// From the root module.
    pub path: String,
    pub status: TestStatus,
    pub diagnostics: Vec<D>,
    pub runs: Vec<TestRun<D>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestRun<D = Diagnostic> {
    pub name: String,
    /// `run "name"`.
    pub span: Option<Span>,
    pub status: TestStatus,
    /// How many `assert` blocks it has.
    pub asserts: usize,
    pub findings: Vec<TestFinding<D>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestFinding<D = Diagnostic> {
    pub diagnostic: D,
    /// For an assertion: each reference in its condition, and its value with secrets hidden.
    pub values: Vec<(String, String)>,
}

impl<D> TestReport<D> {
    pub fn runs(&self) -> impl Iterator<Item = &TestRun<D>> {
        self.files.iter().flat_map(|file| &file.runs)
    }

    pub fn count(&self, status: TestStatus) -> usize {
        self.runs().filter(|run| run.status == status).count()
    }
}

impl<D> TestFile<D> {
    pub fn count(&self, status: TestStatus) -> usize {
        self.runs.iter().filter(|run| run.status == status).count()
    }
}

/// Whether either tool would take a file of this name for a test.
pub fn is_test_file(name: &str) -> bool {
    let stem = name.strip_suffix(".hcl").or_else(|| name.strip_suffix(".json"));
    stem.is_some_and(|stem| stem.ends_with(".tftest") || stem.ends_with(".tofutest"))
}
