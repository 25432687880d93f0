//! How far a learner is in a lesson, and how that is kept in the browser's storage.

use planground_lesson::{Guess, Lesson, Step};
use planground_protocol::Project;
use serde::{Deserialize, Serialize};

use crate::drafts::{Refused, Storage};
use crate::stored::StoredProject;

const PREFIX: &str = "planground.lesson.v1.";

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
    /// How many hints have been shown.
    pub hints: usize,
    /// The answers so far, in the order of the step's questions.
    pub guesses: Vec<Guess>,
    /// The project, once the learner has changed it.
    #[serde(skip)]
    pub work: Option<Project>,
}

#[derive(Serialize, Deserialize)]
struct StoredStep {
    progress: StepProgress,
    work: Option<StoredProject>,
}

impl StepProgress {
    pub fn is_predicting(&self, step: &Step) -> bool {
        self.guesses.len() < step.questions().count()
    }

    pub fn is_done(&self, step: &Step) -> bool {
        self.seen && !self.is_predicting(step) && (self.solved || step.check.is_none())
    }
}

impl Progress {
    pub fn fresh(lesson: &Lesson) -> Self {
        Self { position: 0, steps: vec![StepProgress::default(); lesson.steps.len()] }
    }

    pub fn has_solved_all(&self, lesson: &Lesson) -> bool {
        lesson.steps.iter().zip(&self.steps).all(|(step, it)| it.solved || step.check.is_none())
    }
}

/// One lesson's progress in storage. Each step has its own key, so two tabs on different steps do
/// not overwrite each other.
pub struct Shelf<'a, S> {
    pub storage: S,
    pub identity: &'a str,
}

impl<S: Storage> Shelf<'_, S> {
    fn key(&self, part: &str) -> String {
        format!("{PREFIX}{}#{part}", self.identity)
    }

    /// Whatever is missing or unreadable counts as not begun.
    pub fn load(&self, lesson: &Lesson) -> Progress {
        let step = |position: usize| {
            let text = self.storage.get(&self.key(&position.to_string()))?;
            let StoredStep { progress, work } = serde_json::from_str(&text).ok()?;
            Some(StepProgress { work: work.and_then(StoredProject::open), ..progress })
        };
        let position = self.storage.get(&self.key("position")).and_then(|it| it.parse().ok());
        Progress {
            position: position.filter(|it| *it < lesson.steps.len()).unwrap_or(0),
            steps: (0..lesson.steps.len()).map(|it| step(it).unwrap_or_default()).collect(),
        }
    }

    /// Saves the step in view.
    pub fn save(&self, Progress { position, steps }: &Progress) -> Result<(), Refused> {
        let Some(progress) = steps.get(*position).cloned() else { return Ok(()) };
        let stored = StoredStep { work: progress.work.as_ref().map(StoredProject::new), progress };
        self.storage.set(&self.key(&position.to_string()), &crate::to_json(&stored))?;
        self.storage.set(&self.key("position"), &position.to_string())
    }

    pub fn clear(&self) {
        let prefix = self.key("");
        let keys = self.storage.keys().into_iter().filter(|key| key.starts_with(&prefix));
        keys.for_each(|key| self.storage.remove(&key));
    }
}
