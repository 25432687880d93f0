//! Lessons in the page: where they come from, and how far the learner is.

mod handover;
mod progress;
mod shelf;
mod source;
mod step_keys;

pub use handover::Handover;
use planground_lesson::{CLOCK, Files, Lesson, Mistake, Node, Prose, Run, SEED, Scene, Tag};
use planground_messages::{Message, message};
use planground_protocol::{Dialect, File, Project, Step};
pub use progress::{Progress, StepProgress};
pub use shelf::{EarlierWork, Shelf};
pub use source::Source;

/// The lesson's own tool, if it names one.
pub fn dialect(lesson: &Lesson, chosen: Dialect) -> Dialect {
    lesson.tool.unwrap_or(chosen)
}

/// An exercise that starts from nothing gets an empty `main.tf` to write in.
pub fn project(scene: &Scene) -> Project {
    let (applied, mut current) =
        (scene.applied.iter().map(Run::step).collect(), scene.current.step());
    if current.files.is_empty() {
        current.files.push(File { path: "main.tf".into(), text: "".into() });
    }
    Project { seed: SEED, clock: CLOCK, applied, current, ..Project::default() }
}

pub fn listed(files: &Files) -> Vec<File> {
    files.iter().map(|(path, text)| File { path: path.clone(), text: text.clone() }).collect()
}

/// Whether a step has nothing to edit or plan.
pub fn is_only_prose(step: &planground_lesson::Step) -> bool {
    step.starter == Scene::default() && step.solution.is_none() && step.check.is_none()
}

/// The file that a step is about: the one to mend, or else the one that the lesson last changed.
pub fn file_to_show(lesson: &Lesson, position: usize) -> Option<String> {
    let steps = lesson.steps.get(..=position)?;
    let versions =
        steps.iter().flat_map(|it| [&it.starter.current.files].into_iter().chain(&it.solution));
    let versions: Vec<&Files> = versions.collect();
    let present = &steps[position].starter.current.files;
    versions.windows(2).rev().find_map(|pair| {
        let mut changed = listed(pair[1]);
        changed
            .retain(|it| present.contains_key(&it.path) && pair[0].get(&it.path) != Some(&it.text));
        (!changed.is_empty())
            .then(|| crate::files::first_to_show(&Step { files: changed, ..Step::default() }))
    })
}

/// The step's own state and options, with the learner's files. It is what the verdict is about,
/// and differs from `shown` once the learner has applied, or set a variable or an option.
pub fn as_graded(starter: &Scene, shown: &Project) -> Project {
    let mut graded = Project { dialect: shown.dialect, ..project(starter) };
    graded.current.files = shown.current.files.clone();
    graded
}

/// What is graded: the learner's files, without their applies, typed variables or plan options.
pub fn attempt(starter: &Scene, project: &Project) -> Scene {
    let files = project.current.files.iter().map(|file| (file.path.clone(), file.text.clone()));
    with_modules(starter, project).with_files(files.collect())
}

/// The scene, with the modules that the page has fetched for each of its steps.
pub fn with_modules(starter: &Scene, project: &Project) -> Scene {
    let mut scene = starter.clone();
    let applied = scene.applied.iter_mut().zip(&project.applied);
    for (run, step) in applied.chain([(&mut scene.current, &project.current)]) {
        let installed = step.files.iter().filter(|it| planground_lesson::is_installed(&it.path));
        run.files.extend(installed.map(|file| (file.path.clone(), file.text.clone())));
    }
    scene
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
