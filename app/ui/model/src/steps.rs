//! Simulated applies.

use std::collections::BTreeSet;

use planground_protocol::{Action, File, Outcome, Project, Removable, Report, Step, Totals};

use crate::{left_out, timeline};

/// The current step, and then the applied ones.
pub fn all(project: &Project) -> impl Iterator<Item = &Step> {
    [&project.current].into_iter().chain(&project.applied)
}

pub fn all_mut(project: &mut Project) -> impl Iterator<Item = &mut Step> {
    [&mut project.current].into_iter().chain(&mut project.applied)
}

/// Every version of every file once, the current ones first.
pub fn versions(project: &Project) -> Vec<File> {
    let mut seen = BTreeSet::new();
    let files = all(project).flat_map(|step| &step.files);
    files.filter(|file| seen.insert((&file.path, &file.text))).cloned().collect()
}

/// Adds the current version to the timeline, dropping any steps after the one that the plan started
/// from. Options such as `-target` are cleared, since they hold for one run.
pub fn apply(project: &mut Project) {
    if project.fresh {
        timeline::forget(project);
    }
    project.applied.truncate(project.position());
    project.steps_back = 0;
    left_out::settle(project);
    project.applied.push(project.current.clone());
    timeline::clear_options(&mut project.current);
}

pub fn can_apply(report: &Report) -> bool {
    report.outcome == Outcome::Planned && report.totals != Totals::default() && !report.is_observed
}

/// Whether × must apply first. Removing `"b"` from `["a", "b", "c"]` destroys nothing until the
/// three instances exist. It never applies over a real state, or when that would hide a destroy or
/// drop steps from the timeline.
pub fn must_apply_before_removing(project: &Project, report: &Report, element: &Removable) -> bool {
    let nothing_exists = project.applied.is_empty();
    let blocks = element.feeds.iter().filter_map(|index| report.blocks.get(*index as usize));
    let mut rows = blocks.flat_map(|block| &block.rows);
    can_apply(report)
        && report.totals.destroy == 0
        && !timeline::has_imported_state(project)
        && !timeline::apply_drops_history(project)
        && (nothing_exists || rows.any(|row| row.action == Action::Create))
}

#[cfg(test)]
mod tests {
    use planground_protocol::{Block, Edit, Row, Span};

    use super::*;

    fn must_apply(steps: usize, action: Action, outcome: Outcome) -> bool {
        let project = Project { applied: vec![Default::default(); steps], ..Project::default() };
        must_apply_in(&project, action, outcome, 0)
    }

    fn must_apply_in(project: &Project, action: Action, outcome: Outcome, destroy: usize) -> bool {
        let block = Block { rows: vec![Row { action, ..Row::default() }], ..Block::default() };
        let totals = Totals { add: 1, destroy, ..Totals::default() };
        let report = Report { outcome, totals, blocks: vec![block], ..Report::default() };
        let span = Span { file: String::new(), from: 0, to: 0 };
        let edit = Edit { span: span.clone(), text: String::new() };
        let element = Removable { name: String::new(), span, edit, feeds: vec![0] };
        must_apply_before_removing(project, &report, &element)
    }

    #[test]
    fn a_removal_applies_first_only_what_does_not_exist() {
        assert!(must_apply(0, Action::Create, Outcome::Planned));
        assert!(must_apply(1, Action::Create, Outcome::Planned));
        assert!(!must_apply(1, Action::Replace, Outcome::Planned));
        assert!(!must_apply(0, Action::Create, Outcome::Partial));
    }

    #[test]
    fn a_removal_never_applies_over_a_real_state_or_a_destroy() {
        let imported = Project { imported_state: Some("{}".into()), ..Project::default() };
        let reloaded = Project { lacks_state: true, ..Project::default() };
        for (project, destroy) in [(imported, 0), (reloaded, 0), (Project::default(), 1)] {
            assert!(!must_apply_in(&project, Action::Create, Outcome::Planned, destroy));
        }
    }

    #[test]
    fn options_hold_for_one_apply() {
        let mut project = Project::default();
        project.current.targets.push("a.b".into());
        project.current.destroy = true;
        let planned = project.current.clone();
        apply(&mut project);
        assert_eq!(project.applied, [planned]);
        assert_eq!(project.current, Default::default());
    }
}
