//! Applies what a scene starts from, and plans against the result.

use planground_answers::File;
use planground_api::query::described;
use planground_api::{Assignment, Options, Snapshot, Workspace, files};
use planground_messages::{Message, message};

use super::{Grader, Stop};
use crate::{CLOCK, Mistake, Run, SEED, Scene};

const VALUES_FILE: &str = "<variation>.tfvars";

/// Values for root variables.
pub struct Values {
    pub line: usize,
    /// Each name, with its value as written.
    pub pairs: Vec<(String, String)>,
}

impl Grader<'_> {
    /// The workspace that a scene's applies leave.
    pub(super) fn set_up(&self, scene: &Scene, values: &Option<Values>) -> Result<Workspace, Stop> {
        let (dialect, seed) = (self.dialect, SEED.into());
        let options = Options { dialect, seed, now: CLOCK, ..Options::default() };
        let empty = Workspace::new(files([("", ""); 0]), options, self.provider_data.clone());
        scene.applied.iter().try_fold(empty, |workspace, run| {
            apply(&plan(run, values, workspace)?).map_err(|error| {
                let why = message!("lesson-setup-failed", error = error);
                Mistake { line: run.line, why }.into()
            })
        })
    }

    /// The plan that the page shows for a scene.
    pub(super) fn play(&self, scene: &Scene) -> Result<Snapshot, Stop> {
        plan(&scene.current, &None, self.set_up(scene, &None)?)
    }
}

pub fn plan(
    run: &Run,
    values: &Option<Values>,
    mut workspace: Workspace,
) -> Result<Snapshot, Stop> {
    let mut step = run.step();
    if let Some(Values { pairs, .. }) = values {
        let text: String =
            pairs.iter().map(|(name, value)| format!("{name} = {value}\n")).collect();
        step.files.push(File { path: VALUES_FILE.into(), text: text.into() });
    }
    workspace.set_step(&step);
    let varied = values.as_ref().map(|_| Assignment::File(VALUES_FILE.into()));
    workspace.options.variables.extend(varied);
    workspace.plan().map_err(Stop::Needs)
}

/// The workspace that applying leaves, or the first error.
pub fn apply(snapshot: &Snapshot) -> Result<Workspace, Message> {
    let applied = snapshot.apply();
    applied
        .diagnostics
        .first_error()
        .map_or_else(|| Ok(applied.workspace()), |it| Err(described(it)))
}

pub fn first_error(snapshot: &Snapshot) -> Option<Message> {
    snapshot.diagnostics().first_error().map(described)
}
