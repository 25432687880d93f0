//! Test results for a person.

use planground_api::answers::dialect::Difference;
use planground_api::answers::{TestFinding, TestStatus};
use planground_api::{Diagnostics, Dialect, Document, Failure, Style, Tests};

use super::{Report, has_run, summary, word};
use crate::terminal::Terminal;

pub fn print(
    report: &Report,
    tests: &Tests,
    dialect: Dialect,
    terminal: &Terminal,
) -> Result<(), Failure> {
    report.diagnostics.iter().for_each(|it| terminal.report(it));
    if !has_run(report) {
        return Ok(());
    }
    let line = |subject: &str, style, text: &str| {
        let mut document = Document::default();
        document.plain(subject);
        document.push(style, text);
        document.plain("\n");
        terminal.print(&document)
    };
    let shows_progress = dialect.has(Difference::TestProgress);
    for file in &report.files {
        let subject = format!("{}... ", file.path);
        match shows_progress {
            true => line(&subject, Style::Muted, "in progress")?,
            false => line(&subject, style(file.status), word(file.status))?,
        }
        for (position, run) in file.runs.iter().enumerate() {
            line(&format!("  run \"{}\"... ", run.name), style(run.status), word(run.status))?;
            tests.plan(&file.path, position).map_or(Ok(()), |plan| terminal.print(plan))?;
            run.findings.iter().for_each(|it| terminal.print_aside(&finding(it)));
        }
        file.diagnostics.iter().for_each(|it| terminal.report(it));
        if shows_progress {
            line(&subject, Style::Muted, "tearing down")?;
            line(&subject, style(file.status), word(file.status))?;
        }
    }
    line("\n", style(report.status), &summary(report))
}

pub fn finding(TestFinding { diagnostic, values }: &TestFinding<Diagnostics>) -> Document {
    let mut document = diagnostic.text();
    if !values.is_empty() {
        document.plain("\n");
    }
    for (name, value) in values {
        document.push(Style::Strong, &format!("  {name}"));
        document.plain(&format!(" = {}\n", value.replace('\n', "\n  ")));
    }
    document.plain("\n");
    document
}

fn style(status: TestStatus) -> Style {
    match status {
        TestStatus::Skip => Style::Muted,
        TestStatus::Pass => Style::Success,
        TestStatus::Undecided => Style::Warning,
        TestStatus::Fail | TestStatus::Error => Style::Danger,
    }
}
