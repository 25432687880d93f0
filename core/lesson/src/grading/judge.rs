//! Judges answers to an exercise by what they do.

use std::cell::OnceCell;

use planground_api::{Snapshot, Workspace};
use planground_messages::{Message, message};

use super::check::{Check, Complaint, Edit, Variation};
use super::replay::{apply, first_error, plan};
use super::{Grader, Stop};
use crate::{Fence, Files, Run, Scene, Shortfall};

const SECONDS_PER_DAY: i64 = 86_400;

/// One exercise. It replays each set-up once, however many answers it is given.
pub(super) struct Judge<'a> {
    grader: &'a Grader<'a>,
    scene: &'a Scene,
    pub check: Check,
    /// By variation. Those without values for the set-up share the first.
    set_ups: Vec<OnceCell<Workspace>>,
}

/// The first thing that is wrong with an answer.
pub(super) struct Finding {
    pub line: usize,
    pub complaint: Complaint,
    is_hidden: bool,
}

impl Grader<'_> {
    /// `None` when the scene's current files solve the exercise.
    pub fn grade(&self, scene: &Scene, fence: &Fence) -> Result<Option<Shortfall>, Stop> {
        let finding = Judge::new(self, scene, fence)?.judge(&scene.current.files)?;
        Ok(finding.map(|Finding { line, complaint, is_hidden }| Shortfall {
            line,
            why: complaint.words,
            is_hidden,
        }))
    }
}

impl<'a> Judge<'a> {
    pub fn new(grader: &'a Grader<'a>, scene: &'a Scene, fence: &Fence) -> Result<Self, Stop> {
        let check = Check::read(fence)?;
        Ok(Self { grader, scene, set_ups: vec![OnceCell::new(); check.variations.len()], check })
    }

    pub fn judge(&self, files: &Files) -> Result<Option<Finding>, Stop> {
        for (position, variation) in self.check.variations.iter().enumerate() {
            let failed =
                |error| (variation.line, message!("lesson-plan-failed", error = error).into());
            let found = match self.plan(files, position)? {
                Ok(snapshot) => {
                    match first_error(&snapshot).filter(|_| !self.check.allows_errors) {
                        Some(error) => Some(failed(error)),
                        None => self.first_unmet(variation, &snapshot),
                    }
                }
                Err(error) => Some(failed(error)),
            };
            if let Some((line, complaint)) = found {
                return Ok(Some(Finding { line, complaint, is_hidden: variation.is_hidden() }));
            }
        }
        Ok(None)
    }

    /// The plan in the variation at `position`, or the error of the apply that comes `before` it.
    pub fn plan(&self, files: &Files, position: usize) -> Result<Result<Snapshot, Message>, Stop> {
        let Variation { variables, before, days_later, edits, .. } =
            &self.check.variations[position];
        let mut run = Run { files: files.clone(), ..self.scene.current.clone() };
        for Edit { file, from, to } in edits {
            if let Some(text) = run.files.get_mut(file) {
                *text = text.replacen(from, to, 1).into();
            }
        }
        let mut workspace = self.set_up(position)?;
        workspace.options.now += i64::from(*days_later) * SECONDS_PER_DAY;
        if before.is_some() {
            match apply(&plan(&run, before, workspace)?) {
                Ok(after) => workspace = after,
                Err(error) => return Ok(Err(error)),
            }
        }
        plan(&run, variables, workspace).map(Ok)
    }

    fn set_up(&self, position: usize) -> Result<Workspace, Stop> {
        let Variation { setup: values, is_fresh, .. } = &self.check.variations[position];
        if *is_fresh {
            return self.grader.set_up(&Scene::default(), &None);
        }
        let kept = &self.set_ups[if values.is_some() { position } else { 0 }];
        if let Some(workspace) = kept.get() {
            return Ok(workspace.clone());
        }
        let workspace = self.grader.set_up(self.scene, values)?;
        Ok(kept.get_or_init(|| workspace).clone())
    }

    fn first_unmet(
        &self,
        variation: &Variation,
        snapshot: &Snapshot,
    ) -> Option<(usize, Complaint)> {
        let facts = snapshot.facts();
        let mut assertions = self.check.assertions.iter().chain(&variation.assertions);
        assertions
            .find_map(|it| Some((it.line, it.doubt(&facts).or_else(|| it.complaint(&facts))?)))
    }
}
