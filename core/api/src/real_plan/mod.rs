//! Plans that the real tool made.

mod facts;

use std::rc::Rc;

use planground_answers::PlanFiles;
use planground_core::addr::{Key, Mode};
use planground_core::config::Config;
use planground_core::diag::Diagnostic;
use planground_core::plan::observed::{self, Observed};
use planground_core::plan::{Action, Plan, ResourceChange};

use crate::workspace::{Planned, Prior};
use crate::{Dialect, Message, Needs, Options, Snapshot, State, Workspace, files, message};

/// The output of `terraform show -json FILE` or `tofu show -json FILE`. Cloning it is cheap.
///
/// It holds secrets in the clear. Its [`Snapshot`] shows none, as any other.
#[derive(Clone)]
pub struct RealPlan {
    plan: Rc<Plan>,
    observed: Rc<Observed>,
}

impl RealPlan {
    /// A file of another kind is refused with the command that makes the right one.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn parse(file: &[u8]) -> Result<Self, Message> {
        let plan = observed::read(file)?;
        let observed = plan.observed.clone().ok_or(message!("real-plan-unrecognised"))?;
        Ok(Self { plan: plan.into(), observed })
    }

    /// Of the tool that made it, as far as it shows.
    pub fn dialect(&self) -> Dialect {
        self.observed.dialect
    }

    /// Whether the workspace's files declare the blocks that this plan was made of.
    pub fn is_of(&self, workspace: &Workspace) -> bool {
        self.observed.outline.is_of(&workspace.config())
    }

    /// The workspace with this plan's state and variable values, if [it is of its files](Self::is_of).
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn simulation(&self, workspace: &Workspace) -> Option<Workspace> {
        let config = Some(workspace.config()).filter(|it| self.observed.outline.is_of(it))?;
        let mut workspace = workspace.clone();
        workspace.start_from(State(self.observed.state(&self.plan, true).into()));
        workspace.give_values(&self.observed.variables_file(&config));
        Some(workspace)
    }

    /// Every action and value in it is the plan's. The workspace's files add source places and
    /// hints, if they are the plan's configuration.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub fn snapshot(&self, workspace: &Workspace) -> Result<Snapshot, Needs> {
        let simulated = self.simulation(workspace).map(|it| it.outcome()).transpose()?;
        let simulated = simulated.filter(|(.., outcome)| self.has_instances_of(&outcome.plan));
        let files = match &simulated {
            Some(_) => PlanFiles::Used,
            None if declares_nothing(&workspace.config()) => PlanFiles::Absent,
            None => PlanFiles::Different,
        };
        let (workspace, prior, mut outcome) = match simulated {
            Some(simulated) => simulated,
            None => self.without_files(workspace)?,
        };
        outcome.plan = Plan::clone(&self.plan);
        let failure = || Diagnostic::error("Planning failed", message!("real-plan-errored"));
        outcome.diagnostics = self.observed.is_errored.then(failure).into_iter().collect();
        Ok(Snapshot { plan_files: Some(files), ..Snapshot::new(workspace, prior, outcome) })
    }

    fn without_files(&self, workspace: &Workspace) -> Result<Planned, Needs> {
        let options = Options { dialect: workspace.options.dialect, ..Options::default() };
        let empty = Workspace::new(files([("", ""); 0]), options, workspace.provider_data.clone());
        let (empty, _, outcome) = empty.outcome()?;
        let state = State(self.observed.state(&self.plan, false).into());
        Ok((empty, Rc::new(Prior { state, ..Prior::default() }), outcome))
    }

    /// A list that was edited since the plan was made would give its instances the wrong names.
    fn has_instances_of(&self, simulated: &Plan) -> bool {
        if self.observed.is_partial() || self.plan.is_destroy {
            return true;
        }
        let stays = |it: &ResourceChange| !matches!(it.action, Action::Delete | Action::Forget);
        // Only a count that rests on no guess is held against the files.
        let is_certain = simulated
            .expansions
            .iter()
            .all(|it| it.value.as_ref().is_none_or(|it| it.is_known() && !it.marks().assumed()));
        let mut managed = simulated.changes.iter().filter(|it| {
            it.address.resource.mode == Mode::Managed
                && it.deposed.is_none()
                && (it.address.key != Key::None || !it.address.module.is_root())
        });
        !is_certain
            || managed.all(|it| stays(it) == self.plan.change(&it.address).is_some_and(stays))
    }
}

fn declares_nothing(config: &Config) -> bool {
    config.root().resources.is_empty() && config.root().calls.is_empty()
}
