//! Lessons in the page: where they come from, and how far the learner is.

mod progress;
mod source;

use planground_lesson::{CLOCK, Files, Lesson, Mistake, Node, Prose, Run, SEED, Scene, Tag};
use planground_messages::{Message, message};
use planground_protocol::{Dialect, File, Project};
pub use progress::{Progress, Shelf, StepProgress};
pub use source::Source;

/// The lesson's own tool, if it names one.
pub fn dialect(lesson: &Lesson, chosen: Dialect) -> Dialect {
    lesson.tool.unwrap_or(chosen)
}

pub fn project(scene: &Scene) -> Project {
    let (applied, current) = (scene.applied.iter().map(Run::step).collect(), scene.current.step());
    Project { seed: SEED, clock: CLOCK, applied, current, ..Project::default() }
}

pub fn listed(files: &Files) -> Vec<File> {
    files.iter().map(|(path, text)| File { path: path.clone(), text: text.clone() }).collect()
}

/// What is graded: the learner's files, without their applies, typed variables or plan options.
pub fn attempt(starter: &Scene, project: &Project) -> Scene {
    let files = project.current.files.iter().map(|file| (file.path.clone(), file.text.clone()));
    starter.with_files(files.collect())
}

/// A line of plain text in which backticks mark code.
pub fn with_code(text: &str) -> Prose {
    let node = |(position, piece): (usize, &str)| match position % 2 {
        0 => Node::Text(piece.into()),
        _ => Node::Element(Tag::Code, vec![Node::Text(piece.into())]),
    };
    match text.matches('`').count() % 2 {
        0 => text.split('`').enumerate().map(node).collect(),
        _ => vec![Node::Text(text.into())],
    }
}

pub fn explain(Mistake { line, why }: Mistake) -> Message {
    message!("ui-lesson-mistake", line = line.to_string(), reason = why)
}
