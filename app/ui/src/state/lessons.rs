use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use planground_lesson::Step;
use planground_messages::Message;
use planground_model::lessons::{EarlierWork, Progress, Source, StepProgress};

use super::library::Loaded;
use super::study::Desk;
use super::{Notices, Words, Workspace};
use crate::on_demand;

/// The open lesson. While there is one, the workspace holds its step, and is saved as progress.
/// What the learner does in it is in `study.rs`, which the first load leaves out.
#[derive(Clone, Copy)]
pub struct Lessons {
    pub open: RwSignal<Option<Arc<Loaded>>>,
    pub loading: RwSignal<bool>,
    pub progress: RwSignal<Progress>,
    pub earlier: RwSignal<Vec<EarlierWork>>,
    /// The exercise that was last solved for the first time.
    pub solved: RwSignal<Option<Solved>>,
    /// Counts what has been asked for, so that a slow download opens over nothing newer.
    requests: StoredValue<u32>,
    pub(super) desk: StoredValue<Desk>,
    pub(super) workspace: Workspace,
    pub(super) notices: Notices,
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
            earlier: RwSignal::default(),
            requests: StoredValue::default(),
            desk: StoredValue::default(),
            workspace: expect_context(),
            notices: expect_context(),
            words: expect_context(),
        };
        provide_context(lessons);
        Effect::new(move || lessons.follow_language());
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
                (on_demand::LESSON.get().await?.load_lesson)(source?, self.words.wanted()).await
            }
            .await;
            if self.requests.try_get_value() == Some(request) {
                self.loading.set(false);
                then(loaded);
            }
        });
    }

    /// Opens what [`Self::load`] gave.
    pub fn start(self, loaded: Loaded) {
        (loaded.study.begin)(self, loaded);
    }

    /// The fragment that goes on with the open lesson at `home`, the playground's own page.
    pub fn link(self, home: &str) -> Option<String> {
        (self.open.get_untracked()?.study.fragment)(self, home)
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
