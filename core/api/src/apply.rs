//! The simulated apply.

use std::rc::Rc;

use planground_core::diag::{Diagnostic, merge_repeats};
use planground_core::render;

use crate::workspace::Prior;
use crate::{Diagnostics, Failure, Snapshot, State, Workspace, message};

/// How far the simulated clock moves with each apply.
const SECONDS_PER_APPLY: i64 = 60;

/// How many partial applies in a row keep their texts.
const MOST_EARLIER: usize = 8;

/// What an apply left.
pub struct Applied<'a> {
    snapshot: &'a Snapshot,
    pub state: State,
    /// Those of the plan, then those of the apply.
    pub diagnostics: Diagnostics,
}

impl Snapshot {
    /// A plan with errors changes nothing.
    pub fn apply(&self) -> Applied<'_> {
        let applied = self.outcome.apply();
        let all = merge_repeats([self.outcome.diagnostics.clone(), applied.diagnostics].concat());
        Applied {
            snapshot: self,
            state: State(applied.state.into()),
            diagnostics: self.listing(all),
        }
    }

    /// Applies all that the errors leave standing, and tells whether there were any.
    pub(crate) fn apply_despite_errors(&self) -> (Applied<'_>, bool) {
        let applied = self.outcome.apply_despite_errors();
        let has_failed = self.has_errors() || applied.diagnostics.iter().any(Diagnostic::is_error);
        let (state, diagnostics) = (State(applied.state.into()), Diagnostics::default());
        (Applied { snapshot: self, state, diagnostics }, has_failed)
    }
}

impl Applied<'_> {
    /// The same files and options, to be planned against the new state.
    pub fn workspace(&self) -> Workspace {
        let Snapshot { prior, outcome, .. } = self.snapshot;
        let mut workspace = self.snapshot.workspace.clone();
        workspace.applies += 1;
        workspace.options.now = workspace.options.now.saturating_add(SECONDS_PER_APPLY);
        let failure = self.diagnostics.first_error().map(|Failure { title, detail }| {
            let step = workspace.applies;
            let detail = message!("step-failed", step = step, title = &*title, reason = detail);
            Diagnostic::warning("Apply failed", detail)
        });
        // After a failure, only the stored values tell which element each instance stands for.
        let elements =
            failure.is_none().then(|| self.snapshot.analyzer().applied_elements(&prior.elements));
        let options = &outcome.options;
        let is_whole =
            failure.is_none() && options.targets.is_empty() && options.excludes.is_empty();
        let older = prior.earlier.iter().filter(|_| !is_whole);
        let earlier =
            [outcome].into_iter().filter(|it| failure.is_none() || !it.has_errors()).chain(older);
        let left = Prior {
            state: self.state.clone(),
            elements: elements.unwrap_or_default(),
            earlier: earlier.take(MOST_EARLIER).cloned().collect(),
            failures: prior.failures.iter().cloned().chain(failure).collect(),
        };
        workspace.applied.insert(outcome.sources().environment().workspace.clone(), Rc::new(left));
        workspace
    }

    /// The root module's outputs, each with its value as the real tools print it.
    pub fn outputs(&self) -> Vec<(String, String)> {
        let printed = self.state.0.outputs.iter().map(|(name, output)| match output.sensitive {
            true => (name.to_string(), "<sensitive>".to_owned()),
            false => (name.to_string(), render::value::console(&output.value)),
        });
        printed.collect()
    }
}
