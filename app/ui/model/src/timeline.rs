//! Where on the timeline the plan starts, and the options that it is made with.

use planground_messages::{Message, message};
use planground_protocol::{Action, AddressOption, Project, Report, Step, Totals};

use crate::left_out;
use crate::run_context::workspace;

pub const OPTIONS: [AddressOption; 3] =
    [AddressOption::Target, AddressOption::Exclude, AddressOption::Replace];

/// Plans against the state after this many steps. The later ones stay until the next apply.
pub fn go_to(project: &mut Project, position: usize) {
    project.steps_back = project.applied.len().saturating_sub(position);
    project.fresh = false;
}

/// Whether an apply would drop steps, or the imported state.
pub fn apply_drops_history(project: &Project) -> bool {
    project.position() < project.applied.len() || project.fresh && has_imported_state(project)
}

pub fn has_imported_state(project: &Project) -> bool {
    project.imported_state.is_some() || project.lacks_state
}

/// Whether the plan starts from an imported state, or from a step applied in its own workspace.
pub fn has_before(project: &Project) -> bool {
    let mut earlier = project.applied.iter().take(project.position());
    earlier.any(|step| workspace(step) == workspace(&project.current))
        || project.imported_state.is_some() && !project.fresh
}

/// The step that the plan starts after, if its text is not the one in the editor.
pub fn restorable(project: &Project) -> Option<&Step> {
    let (step, current) =
        (project.applied.get(project.position().checked_sub(1)?)?, &project.current);
    // What the step was stored without is the editor's already.
    let files = current.files.iter().filter(|it| !left_out::names_file(&step.left_out, &it.path));
    let typed = current.variables.iter().filter(|(it, _)| !step.left_out.variables.contains(it));
    let is_same = step.root == current.root && files.eq(&step.files) && typed.eq(&step.variables);
    (!is_same).then_some(step)
}

pub fn restore(project: &mut Project) {
    if let Some(mut step) = restorable(project).cloned() {
        left_out::fill(&mut step, &project.current);
        clear_options(&mut step);
        project.current = step;
    }
}

pub(crate) fn clear_options(step: &mut Step) {
    step.targets.clear();
    step.excludes.clear();
    step.replacements.clear();
    step.destroy = false;
}

/// Plans against an imported state. Applied steps are dropped, unless they came in a link or a
/// draft that was made with an imported state, and so belong on top of it.
pub fn start_from(project: &mut Project, state: &str) {
    if !project.lacks_state {
        project.applied.clear();
    }
    (project.imported_state, project.planned_step) = (Some(state.into()), None);
    (project.lacks_state, project.steps_back, project.fresh) = (false, 0, false);
}

pub fn forget(project: &mut Project) {
    project.applied.clear();
    (project.imported_state, project.planned_step) = (None, None);
    (project.lacks_state, project.steps_back, project.fresh) = (false, 0, false);
}

pub fn addresses(step: &Step, option: AddressOption) -> &[String] {
    match option {
        AddressOption::Target => &step.targets,
        AddressOption::Exclude => &step.excludes,
        AddressOption::Replace => &step.replacements,
    }
}

/// Sets or clears an option. `-target` and `-exclude` clear each other, and `-replace` clears
/// `-destroy`, because the real tools refuse those pairs.
pub fn set(step: &mut Step, option: AddressOption, address: &str, on: bool) {
    let Step { targets, excludes, replacements, destroy, .. } = step;
    let (own, rival) = match option {
        AddressOption::Target => (targets, Some(excludes)),
        AddressOption::Exclude => (excludes, Some(targets)),
        AddressOption::Replace => (replacements, None),
    };
    own.retain(|other| other != address);
    if on {
        own.push(address.to_owned());
        match rival {
            Some(rival) => rival.clear(),
            None => *destroy = false,
        }
    }
}

pub fn plan_destroy(step: &mut Step) {
    step.destroy = true;
    step.replacements.clear();
}

/// As the command line spells it.
pub fn flag(option: AddressOption, address: &str) -> String {
    let name = match option {
        AddressOption::Target => "target",
        AddressOption::Exclude => "exclude",
        AddressOption::Replace => "replace",
    };
    format!("-{name}={address}")
}

pub fn flags(step: &Step) -> Vec<String> {
    let of = |option| addresses(step, option).iter().map(move |address| flag(option, address));
    OPTIONS.into_iter().flat_map(of).chain(step.destroy.then(|| "-destroy".into())).collect()
}

pub fn option_name(option: AddressOption) -> Message {
    match option {
        AddressOption::Target => message!("ui-option-target"),
        AddressOption::Exclude => message!("ui-option-exclude"),
        AddressOption::Replace => message!("ui-option-replace"),
    }
}

/// What a step did, as signed figures with their style classes.
pub fn figures(totals: Totals) -> Vec<(&'static str, String)> {
    let all = [
        ("create", '+', totals.add),
        ("update", '~', totals.change),
        ("destroy", '−', totals.destroy),
        ("move", '→', totals.moved),
        ("move", '↓', totals.import),
    ];
    let some = all.into_iter().filter(|(_, _, count)| *count > 0);
    some.map(|(tone, sign, count)| (tone, format!("{sign}{count}"))).collect()
}

/// The addresses of the existing objects of which the plan cannot say what happens.
pub fn unjudged(report: &Report) -> Vec<String> {
    let rows = report.blocks.iter().flat_map(|block| &block.rows);
    rows.filter(|row| row.action == Action::Unjudged).map(|row| row.address.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;
    use crate::steps::apply;

    fn version(text: &str) -> Step {
        step(&[("main.tf", text)])
    }

    fn project() -> Project {
        let applied = vec![version("1"), version("2")];
        Project { applied, current: version("3"), ..Project::default() }
    }

    #[test]
    fn going_back_loses_nothing_until_the_next_apply() {
        let mut project = project();
        go_to(&mut project, 1);
        assert_eq!((project.position(), project.applied.len()), (1, 2));
        assert_eq!(restorable(&project), Some(&version("1")));
        assert!(apply_drops_history(&project));
        apply(&mut project);
        assert_eq!(project.applied, [version("1"), version("3")]);
        assert_eq!(project.position(), 2);
        assert_eq!(restorable(&project), None);
    }

    #[test]
    fn applying_in_a_fresh_environment_starts_over() {
        let mut project = Project { fresh: true, imported_state: Some("{}".into()), ..project() };
        apply(&mut project);
        let expected = Project { applied: vec![version("3")], ..self::project() };
        assert_eq!(project, expected);
    }

    #[test]
    fn steps_wait_for_the_state_that_a_link_left_out() {
        for (lacks_state, kept) in [(true, 2), (false, 0)] {
            let mut project = Project { lacks_state, ..project() };
            start_from(&mut project, "{}");
            assert_eq!((project.applied.len(), project.lacks_state), (kept, false));
        }
    }

    #[test]
    fn options_that_exclude_each_other_give_way() {
        let mut step = Step::default();
        set(&mut step, AddressOption::Target, "a.b", true);
        plan_destroy(&mut step);
        assert_eq!(flags(&step), ["-target=a.b", "-destroy"]);
        set(&mut step, AddressOption::Exclude, "a.c", true);
        set(&mut step, AddressOption::Replace, "a.d", true);
        assert_eq!(flags(&step), ["-exclude=a.c", "-replace=a.d"]);
        set(&mut step, AddressOption::Exclude, "a.c", false);
        assert_eq!(flags(&step), ["-replace=a.d"]);
    }
}
