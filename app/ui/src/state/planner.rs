use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use planground_messages::message;
use planground_model::{left_out, steps, timeline};
use planground_protocol::{Outcome, Reply, Report, Request};

use super::{Engine, Failure, Workspace};

const LONGEST_FRAME: Duration = Duration::from_millis(500);

type Deferred = Box<dyn FnOnce(&Report)>;

/// Plans the workspace whenever it changes.
#[derive(Clone, Copy)]
pub struct Planner {
    /// The newest report, even if it is only of syntax errors.
    pub latest: RwSignal<Option<Arc<Report>>>,
    /// The newest report of a text that parsed: what the results show.
    pub shown: RwSignal<Arc<Report>>,
    /// A plan is under way.
    pub busy: RwSignal<bool>,
    /// Some plan has been painted. What can wait for that keeps its downloads out of the way.
    pub has_painted: RwSignal<bool>,
    planned_revision: StoredValue<u32>,
    held_revision: StoredValue<Option<u32>>,
    /// The revision and the completions that [`Self::plan_at_once`] has seen to.
    asked_ahead: StoredValue<Option<(u32, u32)>>,
    deferred: StoredValue<Vec<Deferred>, LocalStorage>,
    workspace: Workspace,
    engine: Engine,
}

impl Planner {
    pub fn provide() {
        let planner = Self {
            latest: RwSignal::default(),
            shown: RwSignal::default(),
            busy: RwSignal::default(),
            has_painted: RwSignal::default(),
            planned_revision: StoredValue::default(),
            held_revision: StoredValue::default(),
            asked_ahead: StoredValue::default(),
            deferred: StoredValue::new_local(Vec::new()),
            workspace: expect_context(),
            engine: expect_context(),
        };
        provide_context(planner);
        Effect::new(move |last_edition| {
            planner.workspace.project().track();
            let edition = planner.workspace.edition.get();
            if last_edition != Some(edition) {
                planner.latest.set(None);
                planner.shown.set(Arc::default());
                planner.deferred.write_value().clear();
            }
            if planner.held_revision.get_value() == Some(planner.workspace.revision()) {
                planner.engine.failure.set(Some(Failure::HeldBack));
            } else if planner.asked_ahead.get_value() != Some(planner.version()) {
                planner.plan();
            }
            edition
        });
    }

    /// Leaves the workspace unplanned until it changes, or the user insists.
    pub fn hold_back(self) {
        self.held_revision.set_value(Some(self.workspace.revision()));
    }

    /// For a keystroke: the worker then plans while the editor draws.
    pub fn plan_at_once(self) {
        self.asked_ahead.set_value(Some(self.version()));
        self.plan();
    }

    fn version(self) -> (u32, u32) {
        (self.workspace.revision(), self.workspace.completions.get_untracked())
    }

    pub fn plan(self) {
        let Self { workspace, engine, .. } = self;
        let (edition, revision) = (workspace.edition.get_untracked(), workspace.revision());
        self.busy.set(true);
        let project = left_out::completed(&workspace.project().read_untracked());
        engine.ask(Request::Plan(project), move |reply| {
            let is_sketch = matches!(&reply, Some(Reply::Plan(report)) if report.is_sketch);
            if is_sketch {
                after_paint(move || self.follow_sketch());
            } else if revision == workspace.revision() {
                self.busy.set(false);
            }
            match reply {
                // Nothing is open yet, as while a lesson loads. The request only started the engine.
                _ if revision == 0 => {}
                Some(Reply::Plan(report)) if edition == workspace.edition.get_untracked() => {
                    self.receive(report.into(), revision);
                }
                _ if revision == workspace.revision() => self.deferred.write_value().clear(),
                _ => {}
            }
        });
    }

    fn follow_sketch(self) {
        if self.has_painted.try_set(true).is_none() {
            self.plan();
        }
    }

    fn receive(self, report: Arc<Report>, revision: u32) {
        let has_files = !self.workspace.project().read_untracked().current.files.is_empty();
        if !report.is_sketch && has_files && !self.has_painted.get_untracked() {
            self.has_painted.set(true);
        }
        self.planned_revision.set_value(revision);
        if report.outcome != Outcome::Unparsed {
            self.shown.set(report.clone());
        }
        self.latest.set(Some(report.clone()));
        while !report.is_sketch && self.is_fresh() && !self.deferred.read_value().is_empty() {
            let action = self.deferred.write_value().remove(0);
            action(&report);
        }
    }

    /// Whether the latest report's offsets fit the text. Not reactive.
    pub fn is_fresh(self) -> bool {
        self.planned_revision.get_value() == self.workspace.revision()
    }

    /// Whether any text of this project has parsed yet.
    pub fn has_result(self) -> bool {
        **self.shown.read() != Report::default()
    }

    /// Whether the results are of an older text, and will stay so until something is mended.
    pub fn is_stale(self) -> bool {
        let unparsed = |report: &Arc<Report>| report.outcome == Outcome::Unparsed;
        self.latest.read().as_ref().is_some_and(unparsed) || self.engine.failure.get().is_some()
    }

    /// Acts on the report of the text as it is now, waiting for that report if need be.
    pub fn when_fresh(self, action: impl FnOnce(&Report) + 'static) {
        match self.latest.get_untracked().filter(|it| !it.is_sketch && self.is_fresh()) {
            Some(report) => action(&report),
            None if self.engine.failure.get_untracked().is_some() => {}
            None => self.deferred.write_value().push(Box::new(action)),
        }
    }

    pub fn apply(self) {
        self.when_fresh(move |report| {
            if !steps::can_apply(report) {
                return;
            }
            if timeline::apply_drops_history(&self.workspace.project().get_untracked()) {
                self.workspace.change_undoably(message!("ui-applied-from-earlier"), steps::apply);
            } else {
                self.workspace.change(steps::apply);
            }
        });
    }

    /// Removes the element at this position of [`Report::removables`], applying first if need be.
    pub fn remove(self, index: usize) {
        let drawn = self.shown.get_untracked();
        let Some(name) = drawn.removables.get(index).map(|element| element.name.clone()) else {
            return;
        };
        // The text may have changed since the control was drawn, so the element is found anew.
        let earlier = drawn.removables[..index].iter().filter(|other| other.name == name).count();
        let workspace = self.workspace;
        self.when_fresh(move |report| {
            let mut namesakes = report.removables.iter().filter(|other| other.name == name);
            let Some(element) = namesakes.nth(earlier) else { return };
            let project = workspace.project().get_untracked();
            if steps::must_apply_before_removing(&project, report, element) {
                workspace.change(steps::apply);
            }
            workspace
                .edit(message!("ui-removed", name = &name), std::slice::from_ref(&element.edit));
        });
    }
}

/// A frame that is out of sight paints nothing, so the wait has an end.
fn after_paint(then: impl Fn() + 'static) {
    let then = Rc::new(Cell::new(Some(then)));
    let once = move || then.take().iter().for_each(|then| then());
    set_timeout(once.clone(), LONGEST_FRAME);
    request_animation_frame(move || set_timeout(once, Duration::ZERO));
}
