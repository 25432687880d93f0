//! What the page says of a project's tests, in the editor and in their card.

use planground_messages::{Catalog, Message, message};
use planground_protocol::{Diagnostic, Severity, Span, Step, TestReport, TestStatus, is_test_file};
use serde::Serialize;

use crate::{kinds, to_json};

/// Whether a test file lies beside the root module or in its `tests` folder.
pub fn are_any(step: &Step) -> bool {
    step.files.iter().any(|file| {
        let inside = kinds::folder(&file.path).strip_prefix(&step.root);
        is_test_file(&file.path) && matches!(inside, Some("" | "tests" | "/tests"))
    })
}

/// `Note` in `app/editor/types.ts`: words at the end of a line.
#[derive(Debug, Serialize)]
struct Note {
    at: u32,
    text: String,
    class: &'static str,
}

/// A status with a sign, so that it does not rest on colour.
pub fn label(status: TestStatus) -> Message {
    message!("ui-test-status", status = status.name())
}

/// The look that the styles know a status by.
pub fn class(status: TestStatus) -> &'static str {
    match status {
        TestStatus::Skip => "run-skip",
        TestStatus::Pass => "run-pass",
        TestStatus::Undecided => "run-undecided",
        TestStatus::Fail | TestStatus::Error => "run-fail",
    }
}

/// How many runs have each status, the worst first. Those that none has are left out.
pub fn totals(report: &TestReport) -> Vec<(TestStatus, Message)> {
    use TestStatus::{Error, Fail, Pass, Skip, Undecided};
    let counts = [Error, Fail, Undecided, Pass, Skip].map(|status| (status, report.count(status)));
    let said = counts.into_iter().filter(|(_, count)| *count > 0).map(|(status, count)| {
        (status, message!("ui-test-count", status = status.name(), count = count))
    });
    said.collect()
}

/// The errors that belong to no run. The plan shows those of the module, and its warnings.
pub fn loose(report: &TestReport) -> impl Iterator<Item = &Diagnostic> {
    let is_of_test =
        |it: &&Diagnostic| it.span.as_ref().is_none_or(|span| !kinds::is_configuration(&span.file));
    let of_files = report.files.iter().flat_map(|file| &file.diagnostics);
    report.diagnostics.iter().filter(is_of_test).chain(of_files)
}

/// Each run's status, and the reason beside whatever kept it from passing, as JSON.
pub fn notes(report: &TestReport, file: &str, catalog: &Catalog) -> String {
    let here = |span: &Option<Span>| span.as_ref().filter(|it| it.file == file).map(|it| it.from);
    let runs = report.runs().filter_map(|run| {
        let text = catalog.format(&label(run.status));
        Some(Note { at: here(&run.span)?, text, class: class(run.status) })
    });
    let found = report.runs().flat_map(|run| &run.findings).map(|it| &it.diagnostic);
    let reasons = loose(report).chain(found).filter_map(|diagnostic| {
        let is_error = diagnostic.severity == Severity::Error;
        let text = match diagnostic.detail.code == "condition-failed" {
            true => catalog.format(&diagnostic.detail),
            false => diagnostic.title.clone(),
        };
        let class = class(if is_error { TestStatus::Fail } else { TestStatus::Undecided });
        Some(Note { at: here(&diagnostic.span)?, text, class })
    });
    to_json(&runs.chain(reasons).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;

    #[test]
    fn only_the_root_modules_tests_count() {
        let has = |root: &str, path| are_any(&Step { root: root.into(), ..step(&[(path, "")]) });
        assert!(has("", "a.tftest.hcl") && has("", "tests/a.tofutest.hcl"));
        assert!(has("live", "live/tests/a.tftest.json"));
        assert!(!has("live", "tests/a.tftest.hcl") && !has("", "tests/main.tf"));
        assert!(!has("", ".terraform/modules/vpc/tests/a.tftest.hcl"));
    }
}
