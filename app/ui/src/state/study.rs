//! The learner's work on the open lesson.

use leptos::ev;
use leptos::prelude::*;
use planground_messages::message;
use planground_model::drafts::Refused;
use planground_model::lessons::{self, Handover, Progress, Shelf, Source, StepProgress};
use planground_protocol::{File, Project};

use super::browser::BrowserStorage;
use super::lessons::Solved;
use super::{Lessons, Loaded};

/// The ways in from the rest of the page. They come with a loaded lesson: calling them by name
/// would put all this into the first load.
pub(super) struct Study {
    pub begin: fn(Lessons, Loaded),
    pub fragment: fn(Lessons, &str) -> Option<String>,
}

pub(super) const STUDY: Study = Study { begin: Lessons::begin, fragment: Lessons::fragment };

/// What this tab knows of its own doings, so that it can tell them from another tab's.
#[derive(Default)]
pub(super) struct Desk {
    shelf: Shelf,
    /// The workspace's edition that holds the step, and its revision that was last saved.
    held: (u32, u32),
    /// The files of that revision.
    files: Vec<File>,
    /// That revision is another tab's work, so it is for that tab to call it solved.
    is_copy: bool,
    save_failed: bool,
}

impl Lessons {
    fn begin(self, mut loaded: Loaded) {
        let (shelf, progress) =
            Shelf::open(&BrowserStorage::find(), &loaded.identity, &loaded.lesson);
        match shelf.is_revised {
            true => self.notices.add(message!("ui-lesson-revised")),
            false => self.notices.dismiss(&message!("ui-lesson-revised")),
        }
        self.desk.write_value().shelf = shelf;
        let handover = loaded.handover.take();
        self.open.set(Some(loaded.into()));
        self.progress.set(progress);
        let dialect = handover.as_ref().map(|it| it.dialect);
        if let Some(handover) = handover {
            self.take_over(handover.progress);
        }
        self.go_to(self.progress.with_untracked(|it| it.position));
        if let Some(dialect) = dialect {
            self.workspace.change(|project| project.dialect = dialect);
            self.desk.write_value().held = self.version();
        }
    }

    /// Saves edits and follows other tabs, for as long as the calling view lives.
    pub fn keep_in_step(self) {
        Effect::new(move || {
            self.workspace.project().track();
            untrack(|| self.keep_work());
        });
        let listener = window_event_listener(ev::storage, move |_| self.follow_other_tab());
        on_cleanup(move || listener.remove());
    }

    /// Changes the progress in the step in view, and saves it.
    pub fn note(self, change: impl FnOnce(&mut StepProgress)) {
        self.note_at(self.progress.with_untracked(|it| it.position), change);
    }

    pub fn go_to(self, position: usize) {
        self.progress.write().position = position;
        self.note(|it| it.seen = true);
        self.show_step();
    }

    pub fn show_solution(self) {
        let files = self.with_step(|step, _| step.solution.as_ref().map(lessons::listed));
        let Some(files) = files.flatten() else { return };
        self.note(|it| it.saw_solution = true);
        let label = message!("ui-lesson-solution-shown");
        self.workspace.change_undoably(label, |project| project.current.files = files);
    }

    pub fn restore(self, files: Vec<File>) {
        let label = message!("ui-lesson-earlier-restored");
        self.workspace.change_undoably(label, |project| project.current.files = files);
    }

    /// The project that the verdict is about, if the results show another. Reactive.
    pub fn graded_instead(self) -> Option<Project> {
        let shown = self.workspace.project().read();
        self.with_step(|step, _| lessons::as_graded(&step.starter, &shown))
            .filter(|it| *it != *shown)
    }

    pub fn show_graded(self) {
        if let Some(graded) = untrack(|| self.graded_instead()) {
            self.workspace.change_undoably(message!("ui-lesson-state-restored"), |it| *it = graded);
        }
    }

    pub fn restart_step(self) {
        let Some(mut starter) = self.with_step(|step, _| lessons::project(&step.starter)) else {
            return;
        };
        starter.dialect = self.workspace.project().read_untracked().dialect;
        self.note(|it| {
            it.restart();
            it.seen = true;
        });
        self.workspace.change_undoably(message!("ui-lesson-restarted"), |it| *it = starter);
    }

    pub fn reset(self) {
        self.refresh();
        self.desk.write_value().shelf.clear(&BrowserStorage::find());
        self.progress.write().steps.iter_mut().for_each(StepProgress::restart);
        let steps = self.progress.get_untracked().steps.into_iter().enumerate();
        steps
            .filter(|(_, it)| it.saw_solution)
            .for_each(|(position, _)| self.note_at(position, |_| ()));
        self.go_to(0);
    }

    /// The fragment that opens this lesson and its progress on the playground's own page.
    fn fragment(self, home: &str) -> Option<String> {
        let loaded = self.open.get_untracked()?;
        let site: String = home.split_inclusive('/').take(3).collect();
        let source = match &loaded.source {
            Source::BuiltIn(_) => loaded.source.clone(),
            Source::Url(_) if loaded.identity.starts_with(&site) => {
                Source::Url(loaded.identity.clone())
            }
            _ => Source::Text(loaded.text.clone()),
        };
        let dialect = self.workspace.project().read_untracked().dialect;
        let progress = Handover { dialect, progress: self.progress.get_untracked() };
        let source = Source::Continued(source.into(), progress.pack(&loaded.lesson));
        Some(format!("#lesson={}", source.name()))
    }

    pub(super) fn note_solved(self) {
        let is_news = self.with_step(|_, it| !it.solved) == Some(true);
        let Some(loaded) = self.open.get_untracked() else { return };
        if !is_news || self.desk.read_value().is_copy {
            return;
        }
        self.note(|it| it.solved = true);
        let (step, complete) =
            self.progress.with_untracked(|it| (it.position + 1, it.has_solved_all(&loaded.lesson)));
        self.solved.set(self.with_step(|it, progress| Solved {
            step,
            title: it.title.clone(),
            complete,
            saw_solution: progress.saw_solution,
        }));
    }

    /// Starts from what the storage holds now, so that another tab's answers stay.
    fn note_at(self, position: usize, change: impl FnOnce(&mut StepProgress)) {
        let Some(loaded) = self.open.get_untracked() else { return };
        self.refresh();
        self.progress.update(|it| it.steps.get_mut(position).map_or((), change));
        let (storage, progress) = (BrowserStorage::find(), self.progress.read_untracked());
        let saved =
            self.desk.write_value().shelf.save(&storage, &loaded.lesson, &progress, position);
        self.report(saved);
    }

    fn refresh(self) {
        self.desk.write_value().shelf.refresh(&BrowserStorage::find(), &mut self.progress.write());
    }

    fn report(self, saved: Result<(), Refused>) {
        let failed_before =
            std::mem::replace(&mut self.desk.write_value().save_failed, saved.is_err());
        if saved.is_err() && !failed_before {
            self.notices.add(message!("ui-lesson-save-failed"));
        }
    }

    /// Work that this tab never showed is kept as earlier work before `known` replaces it.
    fn set_aside_unless(self, position: usize, known: &[File]) {
        let Some(loaded) = self.open.get_untracked() else { return };
        let work = self.progress.with_untracked(|it| it.steps.get(position)?.work.clone());
        if let Some(work) = work.filter(|work| work.current.files != known) {
            let storage = BrowserStorage::find();
            let saved =
                self.desk.read_value().shelf.set_aside(&storage, &loaded.lesson, position, work);
            self.report(saved);
            self.list_earlier_work();
        }
    }

    fn list_earlier_work(self) {
        let Some(loaded) = self.open.get_untracked() else { return };
        self.earlier.set(
            self.desk.read_value().shelf.earlier_work(&BrowserStorage::find(), &loaded.lesson),
        );
    }

    fn take_over(self, Progress { position, steps }: Progress) {
        let count = self.progress.read_untracked().steps.len();
        for (position, step) in steps.into_iter().enumerate().take(count) {
            if let Some(files) = step.files() {
                self.set_aside_unless(position, files);
            }
            self.note_at(position, |own| own.absorb(step));
        }
        self.progress.write().position = position.min(count.saturating_sub(1));
    }

    fn version(self) -> (u32, u32) {
        (self.workspace.edition.get_untracked(), self.workspace.revision())
    }

    fn show_step(self) {
        let project = self.with_step(|step, progress| {
            progress.work.clone().unwrap_or_else(|| lessons::project(&step.starter))
        });
        let (Some(mut project), Some(loaded)) = (project, self.open.get_untracked()) else {
            return;
        };
        let chosen = self.workspace.project().read_untracked().dialect;
        project.dialect = lessons::dialect(&loaded.lesson, chosen);
        let files = project.current.files.clone();
        self.workspace.open(project);
        let wanted = lessons::file_to_show(&loaded.lesson, self.progress.read_untracked().position);
        if let Some(path) = wanted.filter(|path| files.iter().any(|file| file.path == *path)) {
            self.workspace.file.set(path);
        }
        self.hold(files);
        self.list_earlier_work();
    }

    fn hold(self, files: Vec<File>) {
        let held = self.version();
        self.desk.update_value(|desk| (desk.held, desk.files, desk.is_copy) = (held, files, false));
    }

    fn keep_work(self) {
        let (now, held) = (self.version(), self.desk.read_value().held);
        if !self.is_open() || now == held {
            return;
        }
        if now.0 != held.0 {
            // Something else has been opened in the workspace.
            return self.open.set(None);
        }
        self.refresh();
        let known = self.desk.read_value().files.clone();
        self.set_aside_unless(self.progress.with_untracked(|it| it.position), &known);
        let project = self.workspace.project().get_untracked();
        self.hold(project.current.files.clone());
        self.note(|it| (it.seen, it.work) = (true, Some(project)));
    }

    fn follow_other_tab(self) {
        let work = || self.with_step(|_, it| it.work.clone());
        let before = work();
        self.refresh();
        if work() != before {
            self.show_step();
            self.desk.write_value().is_copy = true;
        }
    }
}
