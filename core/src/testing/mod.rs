//! Runs `.tftest.hcl` files as `terraform test` and `tofu test` do.
//!
//! Nothing real is made, so nothing is torn down. What rests on a value that Planground does not
//! simulate is [`TestStatus::Undecided`], and never passes.

mod assertions;
mod doubts;
mod expectations;
mod file;
mod local_files;
mod mocks;
mod providers;
mod random_strings;
mod refresh;
mod run;
mod suite;
mod validation;
mod variables;

use std::rc::Rc;

use planground_answers::TestStatus;
pub use suite::{DEFAULT_DIRECTORY, Selection};
pub use validation::{Validation, check_modules, validate};

use self::file::FileRunner;
use self::local_files::LocalFiles;
use self::suite::Suite;
use crate::diag::Diagnostic;
use crate::engine::{Needs, Options, in_order};
use crate::functions::timestamp::Timestamp;
use crate::functions::{Context, Phase};
use crate::provider::Shards;
use crate::render::Document;
use crate::source::{Environment, Files, Sources, Span};

pub struct Results {
    pub sources: Rc<Sources>,
    /// [`Options::now`], as in RFC 3339.
    pub timestamp: String,
    /// About the module or the suite as a whole. After an error here, no file is run.
    pub diagnostics: Vec<Diagnostic>,
    pub files: Vec<FileResult>,
}

pub struct FileResult {
    pub path: String,
    pub status: TestStatus,
    pub diagnostics: Vec<Diagnostic>,
    pub runs: Vec<RunResult>,
}

pub struct RunResult {
    pub name: Rc<str>,
    pub header: Span,
    pub status: TestStatus,
    pub asserts: usize,
    pub findings: Vec<Finding>,
    /// Only if [`Selection::is_verbose`].
    pub plan: Option<Document>,
}

pub struct Finding {
    pub diagnostic: Diagnostic,
    /// For an assertion: each reference in its condition, and its value with secrets hidden.
    pub values: Vec<(String, String)>,
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, values: Vec::new() }
    }
}

/// Of the `options`, only the dialect, variables, seed and clock count.
pub fn test(
    files: Rc<dyn Files>,
    environment: Environment,
    shards: &Shards,
    options: &Options,
    selection: &Selection,
) -> Result<Results, Needs> {
    test_watched(files, environment, shards, options, selection, &|_| ())
}

/// As [`test()`]. `on_file` hears the path of each file before it runs.
pub fn test_watched(
    files: Rc<dyn Files>,
    environment: Environment,
    shards: &Shards,
    options: &Options,
    selection: &Selection,
    on_file: &dyn Fn(&str),
) -> Result<Results, Needs> {
    let local_files = Rc::new(LocalFiles::over(files));
    let sources = Rc::new(Sources::in_environment(local_files.clone(), environment));
    // In a test file, `timestamp()` and `uuid()` have their values at once.
    let context =
        Context::new(sources.clone(), options.dialect, Phase::Apply, options.now, options.seed);
    let (suite, mut diagnostics) = Suite::read(&context, &options.variables, selection);
    let mut files = Vec::new();
    if !has_errors(&diagnostics) {
        for file in suite.chosen(selection, &mut diagnostics) {
            on_file(&file.path);
            local_files.clear();
            let runner = FileRunner::new(&context, shards, &suite, file, &local_files);
            files.push(runner.run_all(selection.is_verbose, &mut diagnostics)?);
        }
    }
    let timestamp = Timestamp::at_unix(options.now).to_string();
    Ok(Results { sources, timestamp, diagnostics: in_order(diagnostics), files })
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}
