//! Simulated applies.

use planground_protocol::{Action, Outcome, Project, Removable, Report, Totals};

use crate::timeline;

/// Adds the current version to the timeline, dropping any steps after the one that the plan started
/// from. Options such as `-target` are cleared, since they hold for one run.
pub fn apply(project: &mut Project) {
    if project.fresh {
        timeline::forget(project);
    }
    project.applied.truncate(project.position());
    project.steps_back = 0;
    project.applied.push(project.current.clone());
    let step = &mut project.current;
    step.targets.clear();
    step.excludes.clear();
    step.replacements.clear();
    step.destroy = false;
}

pub fn can_apply(report: &Report) -> bool {
    report.outcome == Outcome::Planned && report.totals != Totals::default()
}

/// Whether × must apply first. Removing `"b"` from `["a", "b", "c"]` destroys nothing until the
/// three instances exist. It never applies when that would drop steps from the timeline.
pub fn must_apply_before_removing(project: &Project, report: &Report, element: &Removable) -> bool {
    let nothing_exists = project.applied.is_empty() && project.imported_state.is_none();
    let blocks = element.feeds.iter().filter_map(|index| report.blocks.get(*index as usize));
    let mut rows = blocks.flat_map(|block| &block.rows);
    can_apply(report)
        && !timeline::apply_drops_history(project)
        && (nothing_exists || rows.any(|row| row.action == Action::Create))
}

#[cfg(test)]
mod tests {
    use planground_protocol::{Block, Edit, Row, Span};

    use super::*;

    fn must_apply(steps: usize, action: Action, outcome: Outcome) -> bool {
        let project = Project { applied: vec![Default::default(); steps], ..Project::default() };
        let block = Block { rows: vec![Row { action, ..Row::default() }], ..Block::default() };
        let totals = Totals { add: 1, ..Totals::default() };
        let report = Report { outcome, totals, blocks: vec![block], ..Report::default() };
        let span = Span { file: String::new(), from: 0, to: 0 };
        let edit = Edit { span: span.clone(), text: String::new() };
        let element = Removable { name: String::new(), span, edit, feeds: vec![0] };
        must_apply_before_removing(&project, &report, &element)
    }

    #[test]
    fn a_removal_applies_first_only_what_does_not_exist() {
        assert!(must_apply(0, Action::Create, Outcome::Planned));
        assert!(must_apply(1, Action::Create, Outcome::Planned));
        assert!(!must_apply(1, Action::Replace, Outcome::Planned));
        assert!(!must_apply(0, Action::Create, Outcome::Partial));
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
