//! Takes the runs of one file in order, and keeps their states and outputs.

use std::collections::BTreeMap;
use std::rc::Rc;

use planground_answers::TestStatus;

use super::local_files::LocalFiles;
use super::random_strings::RandomStrings;
use super::suite::Suite;
use super::variables::Variables;
use super::{FileResult, RunResult, has_errors};
use crate::addr::Target;
use crate::config::Config;
use crate::config::test_file::{Override, Run, TestFile};
use crate::diag::{Diagnostic, merge_repeats};
use crate::dialect::Difference;
use crate::engine::Needs;
use crate::functions::Context;
use crate::message;
use crate::provider::Shards;
use crate::state::State;

pub struct FileRunner<'a> {
    pub context: &'a Context,
    pub shards: &'a Shards,
    pub suite: &'a Suite<'a>,
    pub file: &'a TestFile,
    pub local_files: &'a LocalFiles,
    pub variables: Variables<'a>,
    pub random_strings: Rc<RandomStrings>,
    /// By `state_key`.
    pub states: BTreeMap<Rc<str>, Rc<State>>,
    /// About the file, not one of its runs.
    pub diagnostics: Vec<Diagnostic>,
    /// About the modules themselves, which every run would repeat.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> FileRunner<'a> {
    pub fn new(
        context: &'a Context,
        shards: &'a Shards,
        suite: &'a Suite<'a>,
        file: &'a TestFile,
        local_files: &'a LocalFiles,
    ) -> Self {
        let variables = Variables::new(context, file, suite.values_for(file));
        let (random_strings, states, diagnostics, warnings) = Default::default();
        Self {
            context,
            shards,
            suite,
            file,
            local_files,
            variables,
            random_strings,
            states,
            diagnostics,
            warnings,
        }
    }

    pub fn run_all(
        mut self,
        is_verbose: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<FileResult, Needs> {
        let file = self.file;
        if file.runs.iter().all(|run| run.module.is_none()) {
            self.diagnostics.extend(absent_targets(&file.overrides, &self.suite.config));
        }
        let mut runs: Vec<RunResult> = Vec::new();
        let mut stopped: Vec<&Run> = Vec::new();
        for (position, run) in file.runs.iter().enumerate() {
            self.context.budget.reset();
            self.variables.settle(&mut self.diagnostics);
            let mut result = RunResult {
                name: run.name.clone(),
                header: run.header,
                status: TestStatus::Skip,
                asserts: run.asserts.len(),
                findings: Vec::new(),
                plan: None,
            };
            if !stopped.iter().any(|earlier| waits_for(run, earlier)) {
                self.run(run, position, is_verbose, &mut result)?;
            }
            if matches!(result.status, TestStatus::Skip | TestStatus::Error) {
                stopped.push(run);
                self.variables.lose_outputs(run);
            }
            runs.push(result);
        }
        self.variables.finish(&mut self.diagnostics);
        let worst = runs.iter().map(|run| run.status).max();
        let status = match has_errors(&self.diagnostics) {
            true => TestStatus::Error,
            false if self.context.dialect.has(Difference::TestProgress) => {
                worst.unwrap_or(TestStatus::Pass)
            }
            false => worst.unwrap_or_default().max(TestStatus::Pass),
        };
        warnings.append(&mut self.warnings);
        let diagnostics = merge_repeats(self.diagnostics);
        Ok(FileResult { path: file.path.clone(), status, diagnostics, runs })
    }
}

fn waits_for(run: &Run, earlier: &Run) -> bool {
    !run.is_parallel || !earlier.is_parallel || run.state_key == earlier.state_key
}

/// An override with a misspelled target would silently do nothing.
pub fn absent_targets(overrides: &[Override], config: &Config) -> Vec<Diagnostic> {
    let may_exist = |target: &Target| match (config.find(target.module()), target) {
        (Some(id), Target::Resource(instance)) => {
            config.module(id).incomplete
                || config.module(id).resources.contains_key(&instance.resource)
        }
        (found, _) => found.is_some() || config.nodes.iter().any(|node| node.missing.is_some()),
    };
    let absent = overrides.iter().filter(|it| !may_exist(&it.target)).map(|it| {
        let detail = message!("test-override-absent", address = it.target.to_string());
        Diagnostic::warning("Invalid override target", detail).at(it.target_span)
    });
    absent.collect()
}
