//! `planground test`

mod json;
mod junit;
mod text;

use std::path::Path;

use planground_api::answers::{TestReport, TestStatus};
use planground_api::{Diagnostics, Failure, TestSelection, message};

use super::Command;
use crate::arguments::{Arguments, Flag};
use crate::root_module::{self, IGNORED_FLAGS, RootModule, SOURCE_FLAGS};
use crate::terminal::Terminal;
use crate::{Status, progress};

const FLAGS: &[Flag] = &[
    Flag::Valued("filter"),
    Flag::Valued("junit-xml"),
    Flag::Valued("test-directory"),
    Flag::Switch("verbose"),
];

pub const COMMAND: Command = Command {
    name: "test",
    summary: message!("cli-test-summary"),
    help: message!("cli-test-help"),
    flags: &[SOURCE_FLAGS, FLAGS, IGNORED_FLAGS],
    run,
};

type Report = TestReport<Diagnostics>;

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let root = RootModule::open_stateless(&root_module::folder(arguments)?, arguments)?;
    let selection = TestSelection {
        directory: arguments.last("test-directory").map(str::to_owned),
        files: arguments.all("filter").map(str::to_owned).collect(),
        is_verbose: arguments.is_on("verbose"),
    };
    let on_file = |path: &str| progress::report(message!("cli-progress-testing", path = path));
    let tests =
        root.workspace.test_watched(&selection, &on_file).map_err(root_module::lacks_data)?;
    let (report, dialect) = (tests.listing(), root.workspace.options.dialect);
    match terminal.wants_json {
        true => json::print(&report, tests.timestamp(), dialect, terminal)?,
        false => text::print(&report, &tests, dialect, terminal)?,
    }
    if root.files.has_refused() {
        terminal.remark(message!("cli-advice-project"));
    }
    if let Some(path) = arguments.last("junit-xml").filter(|_| has_run(&report)) {
        std::fs::write(Path::new(path), junit::document(&report, &terminal.catalog)).map_err(
            |error| {
                let detail =
                    message!("cli-fix-unwritable", path = path, reason = error.to_string());
                Failure::new("Failed to write JUnit XML", detail)
            },
        )?;
    }
    Ok(match report.status {
        TestStatus::Pass | TestStatus::Skip => Status::Done,
        TestStatus::Undecided => Status::UNDECIDED,
        TestStatus::Fail | TestStatus::Error => Status::Failed,
    })
}

/// An error in the module or in any test file stops them all.
fn has_run(report: &Report) -> bool {
    !report.diagnostics.iter().any(Diagnostics::has_errors)
}

/// In words, the real tools call an error a failure too.
fn word(status: TestStatus) -> &'static str {
    status.min(TestStatus::Fail).name()
}

/// As the real tools word it, since scripts look for it.
fn summary(report: &Report) -> String {
    let verdict = match report.status {
        TestStatus::Pass | TestStatus::Skip => "Success!",
        TestStatus::Undecided => "Undecided!",
        TestStatus::Fail | TestStatus::Error => "Failure!",
    };
    let failed = report.count(TestStatus::Fail) + report.count(TestStatus::Error);
    let mut text = format!("{verdict} {} passed, {failed} failed", report.count(TestStatus::Pass));
    for (status, word) in [(TestStatus::Undecided, "undecided"), (TestStatus::Skip, "skipped")] {
        if let count @ 1.. = report.count(status) {
            text += &format!(", {count} {word}");
        }
    }
    text + "."
}
