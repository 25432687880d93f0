//! What only the snapshot of a real plan can say.

use planground_answers::{Drift, Move, PlanFiles, RealPlan, SavingMoves};
use planground_core::addr::{Mode, Target};
use planground_core::analysis::instance_table::InstanceTable;
use planground_core::analysis::rewrite::{self, Saving};
use planground_core::plan::observed::differing_attributes;
use planground_core::plan::{Action, ResourceChange};

use crate::snapshot::parse_address;
use crate::{Message, Snapshot, message};

impl Snapshot {
    /// `None` for a simulation.
    pub fn plan_files(&self) -> Option<PlanFiles> {
        self.plan_files
    }

    /// `None` for a simulation.
    pub fn real_plan(&self) -> Option<RealPlan> {
        self.real_plan_within(&self.analyzer().instance_table(&self.prior.elements), None)
    }

    /// The moves that a real plan's values suggest, in all of it or at one address.
    pub fn saving_moves(&self, address: Option<&str>) -> Result<Vec<SavingMoves>, Message> {
        let target = address.map(parse_address).transpose()?;
        let table = self.analyzer().instance_table(&self.prior.elements);
        Ok(self.real_plan_within(&table, target.as_ref()).map_or(Vec::new(), |it| it.saving_moves))
    }

    #[inline(never)] // Named in app/worker/parts.txt.
    pub(crate) fn real_plan_within(
        &self,
        table: &InstanceTable,
        target: Option<&Target>,
    ) -> Option<RealPlan> {
        let (plan, files) = (&self.outcome.plan, self.plan_files?);
        let observed = plan.observed.as_ref()?;
        let is_wanted = |end: &Target| target.is_none_or(|it| crate::explain::covers(it, end));
        let concerns = |it: &rewrite::Move| is_wanted(&it.from) || is_wanted(&it.to);
        let reindexing = rewrite::saving_reindexing(plan, table);
        let saving_moves = [
            rewrite::saving_renames(plan, &concerns).map(|it| self.saving(it, true)),
            reindexing.filter(|it| it.moves.iter().any(concerns)).map(|it| self.saving(it, false)),
        ];
        let drift = observed.drift.iter();
        let drift = drift.filter(|it| target.is_none_or(|target| target.contains(&it.address)));
        let (tool, version) = (self.dialect().name(), &observed.version);
        Some(RealPlan {
            origin: match &observed.timestamp {
                Some(time) => {
                    message!("real-plan-origin-timed", tool = tool, version = version, time = time)
                }
                None => message!("real-plan-origin", tool = tool, version = version),
            },
            files,
            drift: drift.filter_map(drifted).collect(),
            saving_moves: saving_moves.into_iter().flatten().collect(),
        })
    }

    /// For a real plan, the simulation of its files from its state, which is what rewrites are
    /// proved against. Any other snapshot gives itself.
    pub fn simulation(&self) -> &Self {
        let simulate = || self.workspace.plan().ok().map(Box::new);
        match self.plan_files {
            Some(PlanFiles::Used) => {
                self.simulation.get_or_init(simulate).as_deref().unwrap_or(self)
            }
            _ => self,
        }
    }

    /// The instances for which [`Self::simulation`] has another action than this real plan.
    pub fn misjudged_by_simulation(&self) -> Vec<String> {
        let simulated = &self.simulation().outcome.plan;
        let action = |it: &ResourceChange| it.action.planned();
        let misjudged = self.outcome.plan.changes.iter().filter(|real| {
            self.plan_files.is_some()
                && real.deposed.is_none()
                && real.address.resource.mode == Mode::Managed
                && simulated.change(&real.address).map(action) != Some(action(real))
        });
        misjudged.map(|change| change.address.to_string()).collect()
    }

    /// Why a simulated rewrite proves little about this real plan, if it does.
    pub(crate) fn doubt_of_simulation(&self) -> Option<Message> {
        let first = self.misjudged_by_simulation().into_iter().next()?;
        Some(message!("real-plan-misjudged", first = first))
    }

    fn saving(&self, Saving { description, moves }: Saving, as_blocks: bool) -> SavingMoves {
        let moved = |it: &rewrite::Move| Move {
            from: it.from.to_string(),
            to: it.to.to_string(),
            command: it.command(self.dialect()),
        };
        let blocks = as_blocks.then(|| rewrite::moved_text(&moves)).flatten();
        SavingMoves { description, moves: moves.iter().map(moved).collect(), blocks }
    }
}

/// `None` for an object that only moved, or in which only null and empty changed places.
fn drifted(change: &ResourceChange) -> Option<Drift> {
    let sides = change.before.as_ref().zip(change.after.as_ref());
    let names =
        sides.map(|(before, after)| differing_attributes(before, after)).unwrap_or_default();
    let deleted = change.action == Action::Delete;
    (deleted || !names.is_empty()).then(|| Drift {
        address: change.address.to_string(),
        deleted,
        attributes: names.iter().map(ToString::to_string).collect(),
    })
}
