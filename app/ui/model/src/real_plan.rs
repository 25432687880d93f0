//! A real plan in the page. It takes the place of an imported state, and so is never stored.

use std::borrow::Cow;
use std::sync::Arc;

use planground_protocol::{CheckedPlan, PlanFile, Project};

use crate::intake::RawFile;
use crate::{kinds, timeline};

/// The text of a file that is meant as a plan. The engine refuses all kinds but one, with advice.
pub fn text_of(RawFile { path, bytes }: &RawFile) -> Option<Arc<str>> {
    if kinds::is_configuration(path) || kinds::is_tfvars(path) {
        return None;
    }
    if kinds::is_saved_plan(bytes) {
        return Some(String::from_utf8_lossy(bytes.get(..4)?).into());
    }
    let text = match bytes.strip_prefix(b"\xff\xfe") {
        // As PowerShell's `>` saves it.
        Some(wide) => {
            let units = wide.as_chunks().0.iter().copied().map(u16::from_le_bytes);
            Cow::Owned(char::decode_utf16(units).collect::<Result<_, _>>().ok()?)
        }
        None => Cow::Borrowed(str::from_utf8(bytes).ok()?),
    };
    PlanFile::of(&text).map(|_| text.into())
}

/// Whether pasted text must be kept from the editor, whose text is saved.
pub fn is_plan_or_state(text: &str) -> bool {
    PlanFile::of(text).is_some() || kinds::holds_state("", text.as_bytes())
}

/// Shows the plan in place of a simulation, for as long as the files stay as they are.
pub fn attach(project: &mut Project, text: Arc<str>, checked: CheckedPlan) {
    timeline::forget(project);
    timeline::clear_options(&mut project.current);
    project.dialect = checked.dialect;
    project.imported_state = Some(text);
    project.planned_step = Some(project.current.clone().into());
}

/// The plan that is attached, if one is.
pub fn attached(project: &Project) -> Option<Arc<str>> {
    project.planned_step.as_ref().and(project.imported_state.clone())
}

/// Goes back to the files as they were when the plan came.
pub fn restore(project: &mut Project) {
    if let Some(step) = &project.planned_step {
        project.current = (**step).clone();
        timeline::go_to(project, 0);
    }
}

#[cfg(test)]
mod tests {
    use planground_protocol::Dialect;

    use super::*;
    use crate::examples::step;
    use crate::stored::StoredProject;

    const PLAN: &str = r#"{"format_version":"1.2","planned_values":{},"variables":"hunter2"}"#;

    fn is_plan(path: &str, bytes: &[u8]) -> bool {
        text_of(&RawFile { path: path.into(), bytes: bytes.into() }).is_some()
    }

    #[test]
    fn every_kind_of_plan_is_known_and_no_configuration_is_taken_for_one() {
        let wide = format!("\u{feff}{PLAN}");
        let wide: Vec<_> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(is_plan("plan.json", PLAN.as_bytes()) && is_plan("plan.json", &wide));
        assert!(is_plan("cut.json", &PLAN.as_bytes()[..45]));
        assert!(is_plan("out", b"PK\x03\x04\xfftfplan"));
        assert!(is_plan("log", br#"{"@level":"info","@message":"Terraform 1.15.5"}"#));
        assert!(is_plan("a.txt", b"x: Refreshing\n\nOpenTofu will perform the following actions:"));
        assert!(!is_plan("state.json", br#"{"format_version":"1.0","values":{}}"#));
        assert!(!is_plan_or_state("# Terraform will perform the following actions\nlocals {}"));
    }

    #[test]
    fn a_plan_is_not_stored_and_is_then_missed() {
        let mut project = Project { current: step(&[("main.tf", "")]), ..Project::default() };
        let checked = CheckedPlan { dialect: Dialect::OpenTofu, is_of_files: true };
        attach(&mut project, PLAN.into(), checked);
        let stored = StoredProject::new(&project);
        assert!(!crate::to_json(&stored).contains("hunter2"));
        let opened = stored.open().unwrap();
        assert!(opened.lacks_state && attached(&opened).is_none());
    }
}
