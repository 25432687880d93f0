use leptos::prelude::*;
use planground_lesson::{Question, Shortfall};
use planground_messages::{Message, message};
use planground_model::lessons;
use planground_protocol::{Dialect, Exam, Reply, Request};

use super::{Engine, Lessons, Planner, Workspace};

/// Asks the engine to grade the current step and to answer its questions. A signal is `None` until
/// the reply arrives.
#[derive(Clone, Copy)]
pub struct Examiner {
    pub verdict: RwSignal<Option<Result<Option<Shortfall>, Message>>>,
    pub questions: RwSignal<Option<Result<Vec<Question>, Message>>>,
    /// Goes up whenever the step changes, so that a late reply about the last step is ignored.
    sitting: StoredValue<u32>,
    lessons: Lessons,
    workspace: Workspace,
    engine: Engine,
}

impl Examiner {
    /// It works for as long as the calling view lives.
    pub fn new() -> Self {
        let examiner = Self {
            verdict: RwSignal::default(),
            questions: RwSignal::default(),
            sitting: StoredValue::default(),
            lessons: expect_context(),
            workspace: expect_context(),
            engine: expect_context(),
        };
        let Self { workspace, lessons, .. } = examiner;
        let dialect = Memo::new(move |_| workspace.project().read().dialect);
        let planner = expect_context::<Planner>();
        let may_start = Memo::new(move |before| {
            let has_no_files = workspace.project().read().current.files.is_empty();
            before == Some(&true)
                || has_no_files
                || planner.has_painted.get()
                || examiner.engine.failure.get().is_some()
        });
        Effect::new(move || {
            if !may_start.get() {
                return;
            }
            lessons.open.track();
            workspace.edition.track();
            dialect.track();
            workspace.completions.track();
            *examiner.sitting.write_value() += 1;
            examiner.verdict.set(None);
            examiner.questions.set(None);
            examiner.ask_questions();
            examiner.grade();
        });
        // After the plan, so that grading never holds the results up.
        Effect::new(move || {
            if planner.latest.read().as_ref().is_some_and(|it| !it.is_sketch) && planner.is_fresh()
            {
                examiner.grade();
            }
        });
        examiner
    }

    fn dialect(self) -> Dialect {
        let chosen = self.workspace.project().read_untracked().dialect;
        self.lessons.open.get_untracked().map_or(chosen, |it| lessons::dialect(&it.lesson, chosen))
    }

    pub fn ask_questions(self) {
        let exam = self.lessons.with_step(|step, _| Exam {
            dialect: self.dialect(),
            scene: lessons::with_modules(&step.starter, &self.workspace.project().read_untracked()),
            fences: step.questions().cloned().collect::<Vec<_>>(),
        });
        let Some(exam) = exam.filter(|exam| !exam.fences.is_empty()) else { return };
        let sitting = self.sitting.get_value();
        self.engine.ask(Request::Questions(exam), move |reply| {
            if Some(sitting) == self.sitting.try_get_value() {
                self.questions.set(Some(match reply {
                    Some(Reply::Questions(answered)) => answered.map_err(lessons::explain),
                    _ => Err(message!("ui-lesson-no-engine")),
                }));
            }
        });
    }

    fn grade(self) {
        let exam = self.lessons.with_step(|step, _| {
            let fences = step.check.clone()?;
            let scene = lessons::attempt(&step.starter, &self.workspace.project().read_untracked());
            Some(Exam { dialect: self.dialect(), scene, fences })
        });
        let Some(exam) = exam.flatten() else { return };
        let revision = self.workspace.revision();
        self.engine.ask(Request::Grade(exam), move |reply| match reply {
            _ if self.sitting.is_disposed() || revision != self.workspace.revision() => {}
            Some(Reply::Grade(verdict)) => {
                if verdict == Ok(None) {
                    self.lessons.note_solved();
                }
                self.verdict.set(Some(verdict.map_err(lessons::explain)));
            }
            Some(_) => self.verdict.set(Some(Err(message!("ui-lesson-no-engine")))),
            // A newer request took its place, or the results say that the engine stopped.
            None => self.verdict.set(None),
        });
    }
}
