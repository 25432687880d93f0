//! Plans a project that carries its applied steps as texts, replaying each step once.

use std::rc::Rc;
use std::sync::Arc;

use planground_answers::{CheckedPlan, Outcome, Project, Report, Step, Totals};

use crate::rehearsal::{Reads, Watched};
use crate::{
    Dialect, Failure, Message, Needs, Options, ProviderData, RealPlan, Snapshot, State, Workspace,
    files,
};

/// Keeps what it has replayed, so that planning after a keystroke costs one plan.
#[derive(Default)]
pub struct Timeline {
    pub provider_data: ProviderData,
    /// The first report of any configuration is a sketch, for a host that downloads the engine in parts.
    pub sketches_first: bool,
    /// Where to note the files that are read, if anywhere.
    pub(crate) reads: Option<Reads>,
    origin: Option<(Origin, Workspace)>,
    /// Steps that the project has gone back from stay until they are replaced.
    applied: Vec<AppliedStep>,
    /// The last plan without a syntax error.
    last: Option<Snapshot>,
    /// Its step, and how many of `applied` it was planned after, while those are unchanged.
    last_step: Option<(Step, usize)>,
    /// The real plan that was read last, with its text.
    real_plan: Option<(Arc<str>, RealPlan)>,
    /// The project's real plan came with its files, so edits to those can be simulated.
    follows_edits: bool,
}

/// What the first step depends on: the dialect, seed, clock, and imported state or plan.
type Origin = (Dialect, u32, i64, Option<Arc<str>>, Option<Arc<Step>>);

struct AppliedStep {
    step: Step,
    totals: Totals,
    left: Workspace,
}

impl Timeline {
    /// The plan that questions are about: the last one without a syntax error.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.last.as_ref()
    }

    /// Plans the project's current step. After [`Needs`], add those files and ask again.
    pub fn plan(&mut self, project: &Project) -> Result<Report, Needs> {
        let first = match self.first_workspace(project) {
            Ok(first) => first,
            Err(failure) => return Ok(crate::report::of_failure(failure)),
        };
        self.replay(&project.applied, &first)?;
        let mut workspace = self.after(project.position(), &first);
        if project.fresh {
            workspace.start_from(State::default());
        }
        self.set_step(&mut workspace, &project.current);
        let snapshot = match self.real_plan_to_show(project) {
            Some(plan) => plan.snapshot(&workspace)?,
            None => workspace.plan()?,
        };
        let steps = self.applied.iter().take(project.applied.len()).map(|it| it.totals).collect();
        let unread_var_files = snapshot.unread_var_files(&project.current);
        let report = Report { steps, unread_var_files, ..snapshot.reported(self.sketches_first) };
        self.sketches_first &= !report.is_sketch;
        if report.outcome != Outcome::Unparsed {
            self.last = Some(snapshot);
            let is_replayable = !project.fresh || project.imported_state.is_none();
            self.last_step = (is_replayable && !report.is_observed)
                .then(|| (project.current.clone(), project.position()));
        }
        Ok(report)
    }

    /// Whether a text can serve as a project's real plan, and whether it is of these files.
    pub fn check_plan(&mut self, text: &Arc<str>, step: &Step) -> Result<CheckedPlan, Message> {
        let plan = self.read_plan(text)?;
        let options = Options { dialect: plan.dialect(), ..Options::default() };
        let mut workspace = Workspace::new(files([("", ""); 0]), options, ProviderData::default());
        workspace.set_step(step);
        Ok(CheckedPlan { dialect: plan.dialect(), is_of_files: plan.is_of(&workspace) })
    }

    fn read_plan(&mut self, text: &Arc<str>) -> Result<RealPlan, Message> {
        let plan = match &self.real_plan {
            Some((known, plan)) if Arc::ptr_eq(known, text) || known == text => plan.clone(),
            _ => RealPlan::parse(text.as_bytes())?,
        };
        self.real_plan = Some((text.clone(), plan.clone()));
        Ok(plan)
    }

    /// Once its files are edited, they are simulated from its state instead.
    fn real_plan_to_show(&mut self, project: &Project) -> Option<RealPlan> {
        let (planned, text) = project.planned_step.as_ref().zip(project.imported_state.as_ref())?;
        let is_as_planned =
            project.current == **planned && project.position() == 0 && !project.fresh;
        (is_as_planned || !self.follows_edits).then(|| self.read_plan(text).ok()).flatten()
    }

    fn first_workspace(&mut self, project: &Project) -> Result<Workspace, Failure> {
        let Project { dialect, seed, clock: now, ref imported_state, .. } = *project;
        let origin = (dialect, seed, now, imported_state.clone(), project.planned_step.clone());
        if let Some((_, first)) = self.origin.as_ref().filter(|(known, _)| *known == origin) {
            return Ok(first.clone());
        }
        let options = Options { dialect, seed: seed.into(), now, ..Options::default() };
        let mut first = Workspace::new(files([("", ""); 0]), options, self.provider_data.clone());
        if let Some((text, step)) = imported_state.as_ref().zip(project.planned_step.as_ref()) {
            let plan =
                self.read_plan(text).map_err(|it| Failure::new("Failed to load plan", it))?;
            first.set_step(step);
            let simulation = plan.simulation(&first);
            self.follows_edits = simulation.is_some();
            first = simulation.unwrap_or(first);
        } else if let Some(text) = imported_state {
            let refused = |reason| Failure::new("Failed to load state", reason);
            first.start_from(State::parse(text.as_bytes()).map_err(refused)?);
        }
        self.real_plan.take_if(|_| project.planned_step.is_none());
        (self.origin, self.applied, self.last_step) = (Some((origin, first.clone())), vec![], None);
        Ok(first)
    }

    fn set_step(&self, workspace: &mut Workspace, step: &Step) {
        workspace.set_step(step);
        if let Some(reads) = self.reads.clone() {
            workspace.files = Rc::new(Watched { files: workspace.files.clone(), reads });
        }
    }

    /// The workspace after this many steps.
    fn after(&self, count: usize, first: &Workspace) -> Workspace {
        count.checked_sub(1).map_or(first, |last| &self.applied[last].left).clone()
    }

    fn replay(&mut self, steps: &[Step], first: &Workspace) -> Result<(), Needs> {
        for (position, step) in steps.iter().enumerate() {
            if self.applied.get(position).is_some_and(|known| known.step == *step) {
                continue;
            }
            self.applied.truncate(position);
            self.last_step.take_if(|(_, after)| *after > position);
            // What is applied has mostly just been planned.
            let is_last =
                self.last_step.as_ref().is_some_and(|it| (&it.0, it.1) == (step, position));
            let applied = match self.last.as_ref().filter(|_| is_last) {
                Some(planned) => AppliedStep::new(step, planned),
                None => {
                    let mut workspace = self.after(position, first);
                    self.set_step(&mut workspace, step);
                    AppliedStep::new(step, &workspace.plan()?)
                }
            };
            self.applied.push(applied);
        }
        Ok(())
    }
}

impl AppliedStep {
    fn new(step: &Step, planned: &Snapshot) -> Self {
        let totals = if planned.has_errors() { Totals::default() } else { planned.totals() };
        Self { step: step.clone(), totals, left: planned.apply().workspace() }
    }
}
