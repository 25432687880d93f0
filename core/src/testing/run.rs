//! One `run` block: load, validate, plan, perhaps apply, and assert.

use std::rc::Rc;

use planground_answers::TestStatus;

use super::assertions::Assertions;
use super::expectations::Settled;
use super::file::{FileRunner, absent_targets};
use super::mocks::RunMocks;
use super::{RunResult, doubts, expectations, has_errors, providers, refresh, suite};
use crate::config::decode::Decoder;
use crate::config::test_file::Run;
use crate::config::{self, Module};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::engine::{Needs, in_order, replaceable};
use crate::functions::{Context, Phase};
use crate::graph::Selection;
use crate::plan::{self, Goal};
use crate::provider::Providers;
use crate::state::State;
use crate::value::Fingerprint;
use crate::walk::{Evaluation, LoadedProject};
use crate::{apply, message, render, validate};

type Loaded = (Rc<LoadedProject>, Rc<RunMocks>);

/// What a run has met so far.
#[derive(Default)]
struct Progress {
    found: Vec<Diagnostic>,
    expected: Settled,
    /// Whether even the instances that exist are a guess, so that a false assertion proves nothing.
    is_shapeless: bool,
}

impl FileRunner<'_> {
    /// Leaves the `result` skipped if the file has an error in something that the run needs.
    pub fn run(
        &mut self,
        run: &Run,
        position: usize,
        is_verbose: bool,
        result: &mut RunResult,
    ) -> Result<(), Needs> {
        let mut progress = Progress { found: run.faults.clone(), ..Progress::default() };
        let state = self.states.get(&run.state_key).cloned().unwrap_or_default();
        let prepared = self.prepare(run, position, &state, &mut progress.found)?;
        let evaluation = prepared.as_ref().and_then(|(project, mocks)| {
            let printed = is_verbose.then_some(&mut result.plan);
            self.execute(run, project, mocks, &state, printed, &mut progress)
        });
        let Progress { mut found, expected: Settled { missed, unreached }, is_shapeless } =
            progress;
        found.extend(self.random_strings.take_doubts());
        let mut status = match (has_errors(&found), found.iter().any(doubts::is_doubt)) {
            (true, _) => TestStatus::Error,
            (false, true) => TestStatus::Undecided,
            (false, false) if prepared.is_none() => TestStatus::Skip,
            (false, false) => TestStatus::Pass,
        };
        // The failure that was expected may be behind what could not be decided.
        if !missed.is_empty() && status != TestStatus::Undecided {
            let goes_on = run.applies && self.context.dialect.has(Difference::MissedFailureFails);
            status = status.max(if goes_on { TestStatus::Fail } else { TestStatus::Error });
            found.extend(missed);
        }
        result.findings = in_order(found).into_iter().map(Into::into).collect();
        if let Some(evaluation) = evaluation.filter(|_| status != TestStatus::Error) {
            let assertions =
                Assertions::new(&evaluation, &self.variables, run, is_shapeless, unreached);
            status = status.max(assertions.check_all(&mut result.findings));
            self.variables.keep_outputs(run, &evaluation);
        } else if status == TestStatus::Undecided {
            self.variables.guess_outputs(run);
        }
        result.status = status;
        Ok(())
    }

    fn prepare(
        &mut self,
        run: &Run,
        position: usize,
        state: &State,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Option<Loaded>, Needs> {
        let Context { sources, dialect, now, seed, .. } = self.context;
        let folder = match &run.module {
            None => ".".to_owned(),
            Some(module) => {
                let Some(folder) = suite::folder_of(module, sources) else {
                    let detail = message!("test-module-missing", name = &module.source);
                    found.push(doubts::doubt("Module", detail).at(module.span));
                    return Ok(None);
                };
                folder
            }
        };
        // Each run makes up values of its own, and is a minute after the last.
        let seed = seed ^ Fingerprint::of(&*self.file.path).and_count(position).number();
        let now = now.saturating_add(60 * position as i64);
        let context = Context::new(sources.clone(), *dialect, Phase::Plan, now, seed);
        let (file, variables) = (self.file, &mut self.variables);
        let mut is_blocked = false;
        let (config, mut loaded) = config::load_root(
            &context,
            &folder,
            &mut |decoder: &mut Decoder, root: &mut Rc<Module>| {
                providers::add_providers(file, run, Rc::make_mut(root), *dialect);
                is_blocked = variables.is_blocked(run, root);
                variables.inputs(decoder, run, root)
            },
        );
        if is_blocked {
            return Ok(None);
        }
        suite::allow_ephemeral_outputs(&context, &mut loaded);
        found.extend(absent_targets(&run.overrides, &config));
        let providers = Providers::new(self.shards, &context, &mut loaded);
        let project = LoadedProject::new(&context, config, providers, state, &mut loaded);
        let project = Rc::new(project.map_err(|needs| Needs(needs.into_iter().collect()))?);
        if !project.config.has_syntax_error {
            // It reports running out of work itself.
            let _ = validate::validate(&project, &mut loaded);
        }
        let (errors, warnings): (Vec<_>, Vec<_>) =
            loaded.into_iter().partition(Diagnostic::is_error);
        found.extend(errors);
        self.warnings.extend(warnings);
        if has_errors(found) {
            return Ok(None);
        }
        let mut of_file = Vec::new();
        let mocks = Rc::new(RunMocks::new(&project, self, run, found, &mut of_file));
        let is_sound = !has_errors(found) && !has_errors(&of_file);
        // Terraform configures a file's providers apart from its runs, and skips those runs.
        match dialect.has(Difference::TestNamesFromState) {
            true => found.append(&mut of_file),
            false => self.diagnostics.append(&mut of_file),
        }
        project.providers.start_test(mocks.clone());
        Ok(is_sound.then_some((project, mocks)))
    }

    /// The values that the assertions see, unless an error leaves none.
    fn execute(
        &mut self,
        run: &Run,
        project: &Rc<LoadedProject>,
        mocks: &RunMocks,
        state: &State,
        printed: Option<&mut Option<render::Document>>,
        progress: &mut Progress,
    ) -> Option<Evaluation> {
        let found = &mut progress.found;
        let goal = goal(project, run, found);
        let (plan, evaluation) = match run.options.is_refresh_only {
            true => refresh::plan(project, state, &goal.selection, found),
            false => plan::plan(project, state, &goal, found),
        };
        if let Some(printed) = printed.filter(|_| !has_errors(found)) {
            *printed = Some(render::plan(&plan, project.dialect));
        }
        progress.is_shapeless = doubts::of_plan(project, &plan, run, mocks, found);
        if !run.applies || run.options.is_refresh_only {
            progress.expected = expectations::settle(project, run, found);
            return Some(evaluation);
        }
        if has_errors(found) {
            expectations::explain_early(project, run, found);
            return None;
        }
        expectations::drop_checks(project, found);
        let (applied, evaluation) = apply::apply(project, state, &plan, &goal.selection, found);
        progress.expected = expectations::settle(project, run, found);
        self.local_files.update(&plan, &applied, mocks);
        self.states.insert(run.state_key.clone(), Rc::new(applied));
        evaluation
    }
}

fn goal(project: &LoadedProject, run: &Run, found: &mut Vec<Diagnostic>) -> Goal {
    let replace = run.options.replace.iter().cloned().map(replaceable);
    let replace =
        replace.filter_map(|it| it.map_err(|error| found.push(error.at(run.header))).ok());
    let selection = match &run.options.targets[..] {
        [] => Selection::default(),
        targets => Selection::targeting(&project.config, &project.graph, targets.to_vec()),
    };
    Goal { selection, replace: replace.collect(), destroy: false }
}
