//! `terraform test` and `terraform validate`.

use std::rc::Rc;

use planground_answers::{TestFile, TestFinding, TestReport, TestRun, TestStatus};
use planground_core::diag::Diagnostic;
use planground_core::{engine, testing};

use crate::places::Places;
use crate::{Diagnostics, Document, Needs, Snapshot, TestSelection, Workspace};

/// The results of a module's tests.
pub struct Tests(testing::Results);

pub struct Validation {
    pub diagnostics: Diagnostics,
    /// The providers that Planground has no schema for. Their arguments were taken as written.
    pub unchecked: Vec<String>,
}

impl Workspace {
    /// Runs the test files. Each starts from an empty state, whatever has been applied here.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn test(&self, selection: &TestSelection) -> Result<Tests, Needs> {
        self.test_watched(selection, &|_| ())
    }

    /// As [`Self::test`]. `on_file` hears the path of each file before it runs.
    pub fn test_watched(
        &self,
        selection: &TestSelection,
        on_file: &dyn Fn(&str),
    ) -> Result<Tests, Needs> {
        let (files, shards, options) =
            (self.files.clone(), &self.provider_data.0, self.unplanned());
        testing::test_watched(files, self.environment(), shards, &options, selection, on_file)
            .map(Tests)
    }

    /// Finds what is wrong whatever the variables and the state are; with `tests`, in those too.
    pub fn validate(&self, tests: Option<&TestSelection>) -> Result<Validation, Needs> {
        let sources = self.sources();
        let found = testing::validate(sources, &self.provider_data.0, &self.unplanned(), tests)?;
        Ok(Validation {
            diagnostics: Diagnostics::new(found.diagnostics, found.sources),
            unchecked: found.unchecked.into_iter().collect(),
        })
    }

    /// Reads the declarations of every module that is called. One that is not there is an error.
    pub fn check_modules(&self) -> Diagnostics {
        let sources = Rc::new(self.sources());
        Diagnostics::new(testing::check_modules(sources.clone(), &self.unplanned()), sources)
    }

    /// The options that do not say what to plan.
    fn unplanned(&self) -> engine::Options {
        let crate::Options { dialect, ref variables, seed, now, .. } = self.options;
        engine::Options { dialect, variables: variables.clone(), seed, now, ..Default::default() }
    }
}

impl Snapshot {
    /// Runs all the test files that were there when this was planned.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn test(&self) -> Result<Tests, Needs> {
        self.workspace.test(&TestSelection::default())
    }
}

impl Tests {
    /// With places for an editor.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn report(&self) -> TestReport {
        let places = Places::default();
        self.told(&places, |diagnostic| places.diagnostic(&self.0.sources, diagnostic))
    }

    /// With each error ready for a terminal or for JSON.
    pub fn listing(&self) -> TestReport<Diagnostics> {
        let listed = |it: &Diagnostic| Diagnostics::new(vec![it.clone()], self.0.sources.clone());
        self.told(&Places::default(), listed)
    }

    /// A run's printed plan, if [`TestSelection::is_verbose`] asked for it.
    pub fn plan(&self, path: &str, run: usize) -> Option<&Document> {
        self.0.files.iter().find(|file| file.path == path)?.runs.get(run)?.plan.as_ref()
    }

    /// [`crate::Options::now`], as in RFC 3339.
    pub fn timestamp(&self) -> &str {
        &self.0.timestamp
    }

    fn told<D>(&self, places: &Places, tell: impl Fn(&Diagnostic) -> D) -> TestReport<D> {
        let testing::Results { sources, diagnostics, files, .. } = &self.0;
        let finding = |it: &testing::Finding| TestFinding {
            diagnostic: tell(&it.diagnostic),
            values: it.values.clone(),
        };
        let run = |run: &testing::RunResult| TestRun {
            name: run.name.to_string(),
            span: places.span(sources, run.header),
            status: run.status,
            asserts: run.asserts,
            findings: run.findings.iter().map(&finding).collect(),
        };
        let file = |file: &testing::FileResult| TestFile {
            path: file.path.clone(),
            status: file.status,
            diagnostics: file.diagnostics.iter().map(&tell).collect(),
            runs: file.runs.iter().map(&run).collect(),
        };
        let least = match diagnostics.iter().any(Diagnostic::is_error) {
            true => TestStatus::Error,
            false => TestStatus::Pass,
        };
        TestReport {
            status: files.iter().map(|file| file.status).fold(least, Ord::max),
            diagnostics: diagnostics.iter().map(&tell).collect(),
            files: files.iter().map(file).collect(),
        }
    }
}
