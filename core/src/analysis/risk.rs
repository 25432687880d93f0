//! What removing each element of a list would destroy, found by planning its removal.

use std::collections::HashSet;
use std::rc::Rc;

use super::instance_table::AppliedElements;
use super::{Analyzer, EditedFiles, Literal, Removable};
use crate::addr::ResourceInstance;
use crate::engine::Outcome;
use crate::plan::Action;
use crate::state::State;

/// Each element costs a plan, so a host asks for one at a time, while nobody types.
pub struct RiskMap {
    /// The lists that feed a `count`, or `for_each` keys made of positions.
    pub lists: Vec<Literal>,
    /// The state once the configuration as it stands is applied.
    applied: Rc<State>,
    /// Instances that change in every plan, as with `timestamp()`. No removal is to blame for those.
    always_changing: HashSet<ResourceInstance>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Risk {
    pub destroyed: Vec<ResourceInstance>,
    pub replaced: Vec<ResourceInstance>,
    pub updated: Vec<ResourceInstance>,
    /// The title of the error that the plan would end in.
    pub error: Option<String>,
}

fn plan_edited(
    outcome: &Outcome,
    removed: Option<&Removable>,
    state: &Rc<State>,
) -> Option<Outcome> {
    let edits = Vec::from_iter(removed.map(|element| element.edit.clone()));
    outcome.replan_whole(
        Rc::new(EditedFiles::new(&outcome.evaluation.project.sources, &edits)?),
        state,
    )
}

impl RiskMap {
    /// `None` if no list is at risk, or the configuration has errors.
    pub fn new(outcome: &Outcome) -> Option<Self> {
        let analyzer = Analyzer::new(outcome);
        let table = analyzer.instance_table(&AppliedElements::default());
        let positional = table.groups.iter().filter(|group| group.is_positional);
        let positional: HashSet<_> =
            positional.filter_map(|it| Some(analyzer.block(&it.block)?.node)).collect();
        let mut lists = analyzer.feeding_literals();
        lists.retain(|list| list.feeds.iter().any(|block| positional.contains(block)));
        if lists.is_empty() {
            return None;
        }
        let current = plan_edited(outcome, None, &outcome.prior).filter(|it| !it.has_errors())?;
        let applied = Rc::new(current.apply().state);
        let changes = plan_edited(outcome, None, &applied)?.plan.changes.into_iter();
        let always_changing =
            changes.filter(|it| it.action != Action::NoOp).map(|it| it.address).collect();
        Some(Self { lists, applied, always_changing })
    }

    /// `outcome` is the one that the map was made from.
    pub fn risk(&self, outcome: &Outcome, element: &Removable) -> Option<Risk> {
        let after = plan_edited(outcome, Some(element), &self.applied)?;
        let error = after.errors().next().map(|it| it.title.to_string());
        let mut risk = Risk { error, ..Risk::default() };
        for change in after.plan.changes {
            let always_changes = self.always_changing.contains(&change.address);
            match change.action {
                Action::Delete => risk.destroyed.push(change.address),
                Action::Update if !always_changes => risk.updated.push(change.address),
                action if action.is_replace() && !always_changes => {
                    risk.replaced.push(change.address)
                }
                _ => {}
            }
        }
        Some(risk)
    }
}
