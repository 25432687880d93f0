use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planground_lesson::Step;
use planground_messages::{Message, message};
use planground_model::lessons::{self, Progress, Shelf, Source, StepProgress};

use super::browser::BrowserStorage;
use super::library::Loaded;
use super::{Examiner, Notices, Words, Workspace};
use crate::on_demand;

/// The open lesson. While there is one, the workspace holds its step, and is saved as progress.
#[derive(Clone, Copy)]
pub struct Lessons {
    pub open: RwSignal<Option<Arc<Loaded>>>,
    pub loading: RwSignal<bool>,
    pub progress: RwSignal<Progress>,
    /// The exercise that was last solved for the first time.
    pub solved: RwSignal<Option<Solved>>,
    /// The workspace's edition that holds the step, and its revision that was last saved.
    held: StoredValue<(u32, u32)>,
    /// Goes up with each load, so that a slow download cannot replace something opened after it.
    requests: StoredValue<u32>,
    save_failed: StoredValue<bool>,
    workspace: Workspace,
    notices: Notices,
    words: Words,
}

#[derive(Clone, PartialEq)]
pub struct Solved {
    /// From 1.
    pub step: usize,
    pub title: String,
    /// Every exercise of the lesson is solved.
    pub complete: bool,
    pub saw_solution: bool,
}

impl Lessons {
    pub fn provide() {
        let lessons = Self {
            open: RwSignal::default(),
            loading: RwSignal::default(),
            progress: RwSignal::default(),
            solved: RwSignal::default(),
            held: StoredValue::default(),
            requests: StoredValue::default(),
            save_failed: StoredValue::default(),
            workspace: expect_context(),
            notices: expect_context(),
            words: expect_context(),
        };
        provide_context(lessons);
        Effect::new(move || {
            lessons.workspace.project().track();
            lessons.keep_work();
        });
        Effect::new(move || lessons.follow_language());
        Examiner::provide();
    }

    /// Loads a lesson and calls `then` with it or with the error, unless something else has been
    /// opened in the meantime.
    pub fn load(
        self,
        source: Result<Source, Message>,
        then: impl FnOnce(Result<Loaded, Message>) + 'static,
    ) {
        *self.requests.write_value() += 1;
        let request = self.requests.get_value();
        self.loading.set(true);
        spawn_local(async move {
            let loaded = async {
                (on_demand::parts().await?.load_lesson)(source?, self.words.wanted()).await
            }
            .await;
            if self.requests.try_get_value() == Some(request) {
                self.loading.set(false);
                then(loaded);
            }
        });
    }

    pub fn start(self, loaded: Loaded) {
        let progress = shelf(&loaded).load(&loaded.lesson);
        self.open.set(Some(loaded.into()));
        self.progress.set(progress);
        self.show_step();
    }

    pub fn close(self) {
        *self.requests.write_value() += 1;
        self.loading.set(false);
        self.open.set(None);
    }

    pub fn is_open(self) -> bool {
        self.open.read_untracked().is_some()
    }

    /// Reads the step in view, and the progress in it. Not reactive.
    pub fn with_step<T>(self, read: impl FnOnce(&Step, &StepProgress) -> T) -> Option<T> {
        let (loaded, progress) = (self.open.get_untracked()?, self.progress.read_untracked());
        let position = progress.position;
        Some(read(loaded.lesson.steps.get(position)?, progress.steps.get(position)?))
    }

    /// Changes the progress in the step in view, and saves it.
    pub fn note(self, change: impl FnOnce(&mut StepProgress)) {
        let Some(loaded) = self.open.get_untracked() else { return };
        self.progress.update(|it| it.steps.get_mut(it.position).map_or((), change));
        let failed = shelf(&loaded).save(&self.progress.read_untracked()).is_err();
        if failed && !self.save_failed.get_value() {
            self.notices.add(message!("ui-lesson-save-failed"));
        }
        self.save_failed.set_value(failed);
    }

    pub fn go_to(self, position: usize) {
        self.progress.write().position = position;
        self.show_step();
    }

    pub fn show_solution(self) {
        let files = self.with_step(|step, _| step.solution.as_ref().map(lessons::listed));
        let Some(files) = files.flatten() else { return };
        self.note(|it| it.saw_solution = true);
        let label = message!("ui-lesson-solution-shown");
        self.workspace.change_undoably(label, |project| project.current.files = files);
    }

    pub fn restart_step(self) {
        let Some(mut starter) = self.with_step(|step, _| lessons::project(&step.starter)) else {
            return;
        };
        starter.dialect = self.workspace.project().read_untracked().dialect;
        self.note(|it| *it = StepProgress { seen: true, ..StepProgress::default() });
        self.workspace.change_undoably(message!("ui-lesson-restarted"), |it| *it = starter);
    }

    pub fn reset(self) {
        let Some(loaded) = self.open.get_untracked() else { return };
        shelf(&loaded).clear();
        self.progress.set(Progress::fresh(&loaded.lesson));
        self.show_step();
    }

    pub(super) fn note_solved(self) {
        let first_time =
            self.with_step(|step, it| (!it.solved).then(|| (step.title.clone(), it.saw_solution)));
        let (Some(Some((title, saw_solution))), Some(loaded)) =
            (first_time, self.open.get_untracked())
        else {
            return;
        };
        self.note(|it| it.solved = true);
        let (step, complete) =
            self.progress.with_untracked(|it| (it.position + 1, it.has_solved_all(&loaded.lesson)));
        self.solved.set(Some(Solved { step, title, complete, saw_solution }));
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
        self.workspace.open(project);
        self.held.set_value((self.workspace.edition.get_untracked(), self.workspace.revision()));
        self.note(|it| it.seen = true);
    }

    fn keep_work(self) {
        let now = (self.workspace.edition.get_untracked(), self.workspace.revision());
        let held = self.held.get_value();
        if !self.is_open() || now == held {
            return;
        }
        if now.0 != held.0 {
            // Something else has been opened in the workspace.
            return self.open.set(None);
        }
        self.held.set_value(now);
        let project = self.workspace.project().get_untracked();
        self.note(|it| it.work = Some(project));
    }

    /// A built-in lesson changes language with the page.
    fn follow_language(self) {
        self.words.language.track();
        let Some(loaded) = self.open.get() else { return };
        if matches!(loaded.source, Source::BuiltIn(_))
            && loaded.language != self.words.wanted()
            && !self.loading.get_untracked()
        {
            self.load(Ok(loaded.source.clone()), move |translated| match translated {
                Ok(translated) => self.open.set(Some(translated.into())),
                Err(reason) => self.notices.add(reason),
            });
        }
    }
}

fn shelf(loaded: &Loaded) -> Shelf<'_, BrowserStorage> {
    Shelf { storage: BrowserStorage::find(), identity: &loaded.identity }
}
