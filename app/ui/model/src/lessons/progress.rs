//! How far a learner is in a lesson.

use planground_lesson::{Guess, Lesson, Step};
use planground_protocol::{File, Project};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The step in view.
    pub position: usize,
    pub steps: Vec<StepProgress>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepProgress {
    pub seen: bool,
    pub solved: bool,
    pub saw_solution: bool,
    /// How many are uncovered.
    pub hints: usize,
    /// For the step's first questions.
    pub guesses: Vec<Guess>,
    /// The project, once the learner has changed it.
    #[serde(skip)]
    pub work: Option<Project>,
}

impl StepProgress {
    pub fn is_predicting(&self, step: &Step) -> bool {
        self.guesses.len() < step.questions().count()
    }

    pub fn is_done(&self, step: &Step) -> bool {
        self.seen && !self.is_predicting(step) && (self.solved || step.check.is_none())
    }

    pub fn files(&self) -> Option<&[File]> {
        self.work.as_ref().map(|work| &work.current.files[..])
    }

    /// A solution that was seen stays seen: Undo or the clipboard can bring it back.
    pub fn restart(&mut self) {
        *self = Self { saw_solution: self.saw_solution, ..Self::default() };
    }

    /// Adds what was done on another site. Its work takes the place of the work here.
    pub fn absorb(&mut self, other: Self) {
        self.seen |= other.seen;
        self.solved |= other.solved;
        self.saw_solution |= other.saw_solution;
        self.hints = self.hints.max(other.hints);
        self.guesses.extend(other.guesses.into_iter().skip(self.guesses.len()));
        self.work = other.work.or(self.work.take());
    }
}

impl Progress {
    pub fn fresh(lesson: &Lesson) -> Self {
        Self { position: 0, steps: vec![StepProgress::default(); lesson.steps.len()] }
    }

    pub fn has_solved_all(&self, lesson: &Lesson) -> bool {
        lesson.steps.iter().zip(&self.steps).all(|(step, it)| it.solved || step.check.is_none())
    }

    /// The positions of the steps that are not done.
    pub fn remaining(&self, lesson: &Lesson) -> Vec<usize> {
        let steps = lesson.steps.iter().zip(&self.steps).enumerate();
        steps.filter(|(_, (step, it))| !it.is_done(step)).map(|(position, _)| position).collect()
    }
}
