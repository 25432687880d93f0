//! Plays a scene's applies, and plans against what they leave.

use std::rc::Rc;

use planground_core::config::Assignment;
use planground_core::diag::Diagnostic;
use planground_core::engine::{self, Options, Outcome};
use planground_core::source::MemoryFiles;
use planground_core::state::State;
use planground_messages::{Message, message};

use super::{Grader, Stop};
use crate::{CLOCK, Mistake, Run, SEED, Scene};

/// As in the page, which shows the same scene.
const SECONDS_PER_APPLY: i64 = 60;
const VALUES_FILE: &str = "<variation>.tfvars";

/// Values for root variables, as the text of a tfvars file.
pub type Values = Option<String>;

#[derive(Clone)]
pub struct Stage {
    state: Rc<State>,
    now: i64,
}

impl Grader<'_> {
    pub(super) fn plan(&self, run: &Run, values: &Values, on: &Stage) -> Result<Outcome, Stop> {
        let texts = run.files.iter().map(|(path, text)| (path.as_str(), &**text));
        let files = MemoryFiles::new(texts.chain(values.as_deref().map(|it| (VALUES_FILE, it))));
        // The page gives a project's values in this way too.
        let given = run.variables.clone().into_iter();
        let given = given.map(|(name, text)| Assignment::Environment { name, text });
        let varied = values.as_ref().map(|_| Assignment::File(VALUES_FILE.into()));
        let options = Options {
            dialect: self.dialect,
            variables: given.chain(varied).collect(),
            targets: run.targets.clone(),
            excludes: run.excludes.clone(),
            replace: run.replacements.clone(),
            destroy: run.destroy,
            seed: SEED.into(),
            now: on.now,
        };
        engine::plan(Rc::new(files), &on.state, self.shards, &options).map_err(Stop::Needs)
    }

    pub(super) fn set_up(&self, scene: &Scene, values: &Values) -> Result<Stage, Stop> {
        let empty = Stage { state: Rc::default(), now: CLOCK };
        scene.applied.iter().try_fold(empty, |stage, run| {
            Stage::after(&self.plan(run, values, &stage)?).map_err(|error| {
                let why = message!("lesson-setup-failed", error = error);
                Mistake { line: run.line, why }.into()
            })
        })
    }

    /// The plan that the page shows for a scene.
    pub(super) fn play(&self, scene: &Scene) -> Result<Outcome, Stop> {
        self.plan(&scene.current, &None, &self.set_up(scene, &None)?)
    }
}

impl Stage {
    /// What applying leaves, or the first error.
    pub fn after(outcome: &Outcome) -> Result<Self, Message> {
        let applied = outcome.apply();
        let now = outcome.options.now + SECONDS_PER_APPLY;
        let error = first_error(outcome.diagnostics.iter().chain(&applied.diagnostics));
        error.map_or(Ok(Self { state: Rc::new(applied.state), now }), Err)
    }
}

pub fn first_error<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Option<Message> {
    diagnostics.into_iter().find(|it| it.is_error()).map(explained)
}

pub fn explained(error: &Diagnostic) -> Message {
    message!("lesson-error", title = &*error.title, reason = error.detail.clone())
}
