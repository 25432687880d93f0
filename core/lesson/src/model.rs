//! A lesson once it is read, and what grading says of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use planground_answers::{Dialect, File};
use planground_messages::Message;
use serde::{Deserialize, Serialize};

use crate::Prose;

/// Every lesson runs with this seed and clock, so that all its readers see the same plans.
pub const SEED: u32 = 1;
pub const CLOCK: i64 = 1_800_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub title: String,
    /// The only tool that it is about.
    pub tool: Option<Dialect>,
    /// At least one.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub title: String,
    pub line: usize,
    pub parts: Vec<Part>,
    pub hints: Vec<Prose>,
    pub starter: Scene,
    /// All files, the untouched ones too.
    pub solution: Option<Files>,
    pub check: Option<Fence>,
    /// Only for verifying the lesson, so the page is not sent them.
    #[serde(skip)]
    pub wrong_answers: Vec<WrongAnswer>,
    /// Lines that the starter's plan prints.
    pub stated: Vec<Fence>,
    /// Assertions about the starter's plan.
    pub expected: Vec<Fence>,
}

/// Files that the check must refuse.
#[derive(Clone, Debug, PartialEq)]
pub struct WrongAnswer {
    pub line: usize,
    pub files: Files,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Prose(Prose),
    Question(Fence),
}

/// A fence's text, and the lesson's line on which that starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fence {
    pub line: usize,
    pub text: String,
}

/// Texts by path.
pub type Files = BTreeMap<String, Arc<str>>;

/// What to plan, and the applies that make its state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub applied: Vec<Run>,
    pub current: Run,
}

/// One version of the files, with the options that it is planned or applied with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// Where the lesson asks for it.
    pub line: usize,
    pub files: Files,
    pub variables: BTreeMap<String, String>,
    pub targets: Vec<String>,
    pub excludes: Vec<String>,
    pub replacements: Vec<String>,
    pub destroy: bool,
}

/// A fault of the lesson itself, not of the learner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub line: usize,
    pub why: Message,
}

/// The first thing that keeps an exercise from being solved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortfall {
    /// The line of the `assert`, variation or check.
    pub line: usize,
    pub why: Message,
    /// It shows only with inputs other than those that the learner sees.
    pub is_hidden: bool,
}

/// A question, with the answer that the engine gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    pub explanation: Option<String>,
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Typed(String),
    /// `right` holds positions in `choices`.
    Chosen {
        choices: Vec<String>,
        right: BTreeSet<usize>,
        is_multiple: bool,
    },
}

/// What a learner answers. Choices go by position, which a translation keeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    pub typed: String,
    pub chosen: BTreeSet<usize>,
}

/// Whether `init` put a file there, and not the lesson's author or a learner.
pub fn is_installed(path: &str) -> bool {
    path.starts_with(".terraform/")
}

impl Step {
    /// Adds installed modules to every version of its files.
    pub fn install(&mut self, modules: &Files) {
        let runs = self.starter.applied.iter_mut().chain([&mut self.starter.current]);
        let wrong = self.wrong_answers.iter_mut().map(|it| &mut it.files);
        for files in runs.map(|run| &mut run.files).chain(&mut self.solution).chain(wrong) {
            files.extend(modules.clone());
        }
    }

    pub fn questions(&self) -> impl Iterator<Item = &Fence> {
        self.parts.iter().filter_map(|part| match part {
            Part::Question(fence) => Some(fence),
            Part::Prose(_) => None,
        })
    }
}

impl Run {
    /// As the page and the engine take it.
    pub fn step(&self) -> planground_answers::Step {
        let Self { files, variables, targets, excludes, replacements, destroy, .. } = self.clone();
        planground_answers::Step {
            files: files.into_iter().map(|(path, text)| File { path, text }).collect(),
            variables,
            targets,
            excludes,
            replacements,
            destroy,
            ..Default::default()
        }
    }
}

impl Scene {
    /// The same set-up and options, with other files to plan.
    #[must_use]
    pub fn with_files(&self, files: Files) -> Self {
        Self { applied: self.applied.clone(), current: Run { files, ..self.current.clone() } }
    }
}

impl Answer {
    /// Spaces and quotes around a typed answer do not count.
    pub fn accepts(&self, guess: &Guess) -> bool {
        match self {
            Self::Typed(right) => bare(right) == bare(&guess.typed),
            Self::Chosen { right, .. } => *right == guess.chosen,
        }
    }
}

fn bare(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}
