//! Where the page tells why objects change, and what the cascade picture holds.

mod drawing;
mod folding;

pub use drawing::json;
pub use folding::Folded;
use planground_protocol::{Action, Block, Causes, Effect, PlannedAction, Report, Row};

/// Where the causes stand among the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// First and open: no card can show the cascade.
    Leading,
    /// Last and closed: the cards tell the story.
    Trailing,
}

/// `None` while the plan only creates.
pub fn place(report: &Report) -> Option<Place> {
    let mut harmed = report.blocks.iter().filter(|block| first_collateral(block).is_some());
    let is_one_shift = harmed.next().is_some_and(has_shift) && harmed.next().is_none();
    if report.has_cascade && !is_one_shift {
        return Some(Place::Leading);
    }
    let totals = report.totals;
    (report.has_cascade || totals.change + totals.destroy + totals.forget > 0)
        .then_some(Place::Trailing)
}

pub fn first_collateral(block: &Block) -> Option<&Row> {
    block.rows.iter().find(|row| row.collateral)
}

/// Whether an element of the block goes to another index.
pub fn has_shift(block: &Block) -> bool {
    block.is_positional
        && block.rows.iter().zip(0..).any(|(row, own)| row.went_to.is_some_and(|to| to != own))
}

pub fn effects(causes: &Causes) -> impl Iterator<Item = &Effect> {
    causes.groups.iter().flat_map(|group| &group.effects)
}

pub fn effect_of<'a>(causes: &'a Causes, address: &str) -> Option<&'a Effect> {
    effects(causes).find(|effect| effect.addresses.iter().any(|it| it == address))
}

/// As a row would show it.
pub fn action(planned: PlannedAction, may_replace: bool) -> Action {
    match planned {
        PlannedAction::Create => Action::Create,
        PlannedAction::Read => Action::Read,
        PlannedAction::Update if may_replace => Action::UpdateOrReplace,
        PlannedAction::Update => Action::Update,
        PlannedAction::Replace => Action::Replace,
        PlannedAction::Delete => Action::Destroy,
        PlannedAction::Forget => Action::Forget,
    }
}
