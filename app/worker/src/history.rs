//! Replays the applied steps, each once.

use std::rc::Rc;
use std::sync::Arc;

use planground_core::analysis::instance_table::AppliedElements;
use planground_core::diag::Diagnostic;
use planground_core::engine::Needs;
use planground_core::provider::Shards;
use planground_core::state::State;
use planground_core::{Message, message};
use planground_protocol::{Dialect, Project, Step, Totals};

use crate::report::totals;
use crate::session::Session;

/// How far the simulated clock moves with each apply.
const SECONDS_PER_STEP: i64 = 60;

/// What a step is planned against.
pub struct Start {
    pub dialect: Dialect,
    pub seed: u32,
    pub now: i64,
    pub state: Rc<State>,
    pub memory: AppliedElements,
    /// One warning for each earlier step that could not be applied in full.
    pub failures: Vec<Diagnostic>,
    /// What the step before it did.
    totals: Totals,
}

#[derive(Default)]
pub struct History {
    /// The imported state's text, and the start of the first step.
    origin: Option<(Option<Arc<str>>, Rc<Start>)>,
    /// Each step with what it left. Steps that the project has gone back from stay until replaced.
    applied: Vec<(Step, Rc<Start>)>,
}

impl History {
    /// The start of the project's current step, or why its imported state is refused.
    pub fn replay(
        &mut self,
        project: &Project,
        shards: &Shards,
        last: Option<&Session>,
    ) -> Result<Result<Rc<Start>, Message>, Needs> {
        let mut start = match self.origin(project) {
            Ok(start) => start,
            refusal => return Ok(refusal),
        };
        let mut chosen = start.clone();
        for (position, step) in project.applied.iter().enumerate() {
            if self.applied.get(position).is_none_or(|(known, _)| known != step) {
                self.applied.truncate(position);
                // What is applied has mostly just been planned.
                let left = match last.filter(|it| Rc::ptr_eq(&it.start, &start) && it.step == *step)
                {
                    Some(planned) => apply(planned, position),
                    None => apply(&Session::plan(step, start, shards)?, position),
                };
                self.applied.push((step.clone(), Rc::new(left)));
            }
            start = self.applied[position].1.clone();
            if position < project.position() {
                chosen = start.clone();
            }
        }
        if project.fresh && project.imported_state.is_some() {
            let (memory, failures) = Default::default();
            chosen = Rc::new(Start { state: Rc::default(), memory, failures, ..*chosen });
        }
        Ok(Ok(chosen))
    }

    /// What each step of a project that was just replayed did.
    pub fn totals(&self, project: &Project) -> Vec<Totals> {
        self.applied.iter().take(project.applied.len()).map(|(_, left)| left.totals).collect()
    }

    fn origin(&mut self, project: &Project) -> Result<Rc<Start>, Message> {
        let Project { dialect, seed, clock: now, ref imported_state, .. } = *project;
        if let Some((imported, start)) = &self.origin
            && (start.dialect, start.seed, start.now, imported)
                == (dialect, seed, now, imported_state)
        {
            return Ok(start.clone());
        }
        let state = imported_state.as_deref().map(State::parse).transpose()?.unwrap_or_default();
        let (state, memory, failures) = (Rc::new(state), AppliedElements::default(), Vec::new());
        let start = Rc::new(Start {
            dialect,
            seed,
            now,
            state,
            memory,
            failures,
            totals: Totals::default(),
        });
        *self = Self { origin: Some((imported_state.clone(), start.clone())), applied: Vec::new() };
        Ok(start)
    }
}

fn apply(session: &Session, position: usize) -> Start {
    let Session { outcome, start, .. } = session;
    let applied = outcome.apply();
    let error = outcome.diagnostics.iter().chain(&applied.diagnostics).find(|it| it.is_error());
    let failure = error.map(|error| {
        let (step, reason) = (position + 1, error.detail.clone());
        let detail = message!("step-failed", step = step, title = &*error.title, reason = reason);
        Diagnostic::warning("Apply failed", detail)
    });
    // After a failure, only the stored values tell what each instance stands for.
    let memory = failure
        .is_none()
        .then(|| session.analyzer().instance_table(&start.memory).remember(&start.memory));
    Start {
        now: start.now.saturating_add(SECONDS_PER_STEP),
        state: Rc::new(applied.state),
        memory: memory.unwrap_or_default(),
        failures: start.failures.iter().cloned().chain(failure).collect(),
        totals: if outcome.has_errors() { Totals::default() } else { totals(&outcome.plan) },
        ..**start
    }
}
