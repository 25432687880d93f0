//! Plan options for a row, and the blocks that tell Planground what it cannot know.

use planground_answers::{Addition, AddressOption, Offers, PlanFiles};
use planground_core::addr::{Mode, Path, ResourceInstance, Target};
use planground_core::analysis::instance_table::Subject;
use planground_core::analysis::unknown::{Obstacle, UnknownKeys};
use planground_core::dialect::Difference;
use planground_core::provider::{Basis, ResourceType};
use planground_core::schema::Effect;
use planground_core::value::Cause;
use planground_core::{Argument, message};

use crate::Snapshot;

const MOCKS_FILE: &str = "mocks.tfmock.hcl";
const MARKS_FILE: &str = "marks.tfschema.hcl";

impl Snapshot {
    /// What can be done about the row with this address.
    pub fn offers(&self, address: &str) -> Option<Offers> {
        // An option would have a real plan simulated, which takes its files.
        let can_simulate = self.plan_files.is_none_or(|files| files == PlanFiles::Used);
        let target = self.address(address).filter(|_| can_simulate)?;
        let analyzer = self.analyzer();
        let table = analyzer.instance_table(&self.prior.elements);
        let mut offers = Offers { options: vec![AddressOption::Target], additions: Vec::new() };
        if self.outcome.dialect().has(Difference::Exclude) {
            offers.options.push(AddressOption::Exclude);
        }
        match &table[table.find(&target)?].subject {
            Subject::Change(change) => {
                let stays = change.before.is_some() && change.after.is_some();
                if stays && change.address.resource.mode == Mode::Managed {
                    offers.options.push(AddressOption::Replace);
                }
                offers.additions = self.marks(&change.address, &change.basis).unwrap_or_default();
            }
            Subject::Read(read) if can_be_mocked(&read.address, &read.basis) => {
                offers.additions.extend(self.mock(&read.address, &[]));
            }
            _ => {}
        }
        Some(offers)
    }

    /// The skeleton for the look-up that a block's keys wait for.
    #[inline(never)] // Named in app/worker/parts.txt.
    pub(crate) fn mock_for_keys(&self, keys: &UnknownKeys) -> Option<Addition> {
        let mut waits = keys.unknown.iter().filter_map(|key| match &key.waits_for {
            Cause::Attribute { instance, path } => Some((instance, path.clone())),
            _ => None,
        });
        let (first, path) = waits.next().filter(|_| keys.obstacle == Obstacle::NotSimulated)?;
        let more = waits.filter(|(instance, _)| *instance == first).map(|(_, path)| path);
        self.mock(first, &[path].into_iter().chain(more).collect::<Vec<_>>())
    }

    fn mock(&self, instance: &ResourceInstance, wanted: &[Path]) -> Option<Addition> {
        let unread = || Some(self.resource_type(instance)?.mock_skeleton(instance, wanted));
        Some(Addition {
            label: message!("offer-mock", address = Target::Resource(instance.clone()).to_string()),
            file_name: MOCKS_FILE.into(),
            text: self.analyzer().mock_of_uses(instance).or_else(unread)?,
            is_skeleton: true,
        })
    }

    /// The two answers to "update or replace?".
    fn marks(&self, instance: &ResourceInstance, basis: &Basis) -> Option<Vec<Addition>> {
        let name = undecided_argument(basis)?;
        let resource_type = self.resource_type(instance)?;
        let mark = |label, effect| Addition {
            label,
            file_name: MARKS_FILE.into(),
            text: resource_type.mark_block(name, effect),
            is_skeleton: false,
        };
        Some(vec![
            mark(message!("offer-mark-replace", name = name), Effect::Replace),
            mark(message!("offer-mark-update", name = name), Effect::Update),
        ])
    }

    fn resource_type(&self, instance: &ResourceInstance) -> Option<&ResourceType> {
        let project = &self.outcome.evaluation.project;
        Some(
            &project
                .resolved_type(project.graph.block_of(&project.config, instance)?)?
                .resource_type,
        )
    }
}

fn can_be_mocked(address: &ResourceInstance, basis: &Basis) -> bool {
    address.resource.mode == Mode::Data
        && matches!(basis, Basis::Assumed(assumption) if assumption.code != "basis-mocked")
}

/// The argument of which nothing says whether changing it updates or replaces.
fn undecided_argument(basis: &Basis) -> Option<&str> {
    let Basis::Assumed(assumption) = basis else { return None };
    match &assumption.arguments[..] {
        [(_, Argument::Text(name))] if assumption.code == "basis-undecided" => Some(name),
        _ => None,
    }
}
