//! Test results as the real tools' stream of JSON lines.

use planground_api::answers::dialect::Difference;
use planground_api::answers::{Severity, TestFile, TestStatus};
use planground_api::{Diagnostics, Dialect, Failure};
use serde_json::{Map, Value, json};

use super::{Report, has_run, summary, word};
use crate::terminal::Terminal;

struct Stream<'a> {
    terminal: &'a Terminal,
    timestamp: &'a str,
    dialect: Dialect,
}

/// The file and the run that a line is about.
type About<'a> = (Option<&'a str>, Option<&'a str>);

pub fn print(
    report: &Report,
    timestamp: &str,
    dialect: Dialect,
    terminal: &Terminal,
) -> Result<(), Failure> {
    let stream = Stream { terminal, timestamp, dialect };
    let ui = if dialect.has(Difference::TestProgress) { "1.3" } else { "1.2" };
    let mut version = json!({"type": "version", "ui": ui, "planground": env!("CARGO_PKG_VERSION")});
    version[dialect.command()] = dialect.version().into();
    stream.line(
        "info",
        &format!("{} {}", dialect.name(), dialect.version()),
        (None, None),
        version,
    )?;
    report.diagnostics.iter().try_for_each(|it| stream.diagnostics(it, (None, None)))?;
    if !has_run(report) {
        return Ok(());
    }
    let names = |file: &TestFile<Diagnostics>| {
        (file.path.clone(), file.runs.iter().map(|run| run.name.as_str()).collect::<Value>())
    };
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (files, runs) =
        (counted(report.files.len(), "file"), counted(report.runs().count(), "run block"));
    let all: Map<_, _> = report.files.iter().map(names).collect();
    stream.event(
        "test_abstract",
        &format!("Found {files} and {runs}"),
        (None, None),
        all.into(),
    )?;
    report.files.iter().try_for_each(|file| stream.file(file))?;
    let totals = json!({
        "status": report.status,
        "passed": report.count(TestStatus::Pass),
        "failed": report.count(TestStatus::Fail),
        "errored": report.count(TestStatus::Error),
        "skipped": report.count(TestStatus::Skip),
        "undecided": report.count(TestStatus::Undecided),
    });
    stream.event("test_summary", &summary(report), (None, None), totals)
}

impl Stream<'_> {
    fn file(&self, file: &TestFile<Diagnostics>) -> Result<(), Failure> {
        let (path, shows_progress) =
            (file.path.as_str(), self.dialect.has(Difference::TestProgress));
        let complete = |mut body: Value, status: TestStatus| {
            body["status"] = status.name().into();
            if shows_progress {
                body["progress"] = "complete".into();
            }
            body
        };
        let of_file = |text: &str, body| {
            self.event("test_file", &format!("{path}... {text}"), (Some(path), None), body)
        };
        let result = complete(json!({"path": path}), file.status);
        match shows_progress {
            true => of_file("in progress", json!({"path": path, "progress": "starting"}))?,
            false => of_file(word(file.status), result.clone())?,
        }
        for run in &file.runs {
            let about = (Some(path), Some(run.name.as_str()));
            let of_run = |text: &str, body| {
                self.event("test_run", &format!("  \"{}\"... {text}", run.name), about, body)
            };
            if shows_progress && run.status != TestStatus::Skip {
                let body =
                    json!({"path": path, "run": run.name, "progress": "starting", "elapsed": 0});
                of_run("in progress", body)?;
            }
            of_run(word(run.status), complete(json!({"path": path, "run": run.name}), run.status))?;
            run.findings.iter().try_for_each(|it| self.diagnostics(&it.diagnostic, about))?;
        }
        file.diagnostics.iter().try_for_each(|it| self.diagnostics(it, (Some(path), None)))?;
        if shows_progress {
            of_file("tearing down", json!({"path": path, "progress": "teardown"}))?;
            of_file(word(file.status), result)?;
        }
        Ok(())
    }

    fn diagnostics(&self, diagnostics: &Diagnostics, about: About) -> Result<(), Failure> {
        diagnostics.json(&self.terminal.catalog).iter().try_for_each(|diagnostic| {
            let is_error = diagnostic.severity == Severity::Error;
            let (level, label) = if is_error { ("error", "Error") } else { ("warn", "Warning") };
            let line = json!({"type": "diagnostic", "diagnostic": diagnostic});
            self.line(level, &format!("{label}: {}", diagnostic.summary), about, line)
        })
    }

    fn event(&self, kind: &str, text: &str, about: About, body: Value) -> Result<(), Failure> {
        let mut line = json!({"type": kind});
        line[kind] = body;
        self.line("info", text, about, line)
    }

    fn line(
        &self,
        level: &str,
        text: &str,
        (file, run): About,
        mut line: Value,
    ) -> Result<(), Failure> {
        let module = format!("{}.ui", self.dialect.command());
        let common = [
            ("@level", Some(level)),
            ("@message", Some(text)),
            ("@module", Some(module.as_str())),
            ("@testfile", file),
            ("@testrun", run),
            ("@timestamp", Some(self.timestamp)),
        ];
        for (name, value) in common.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            line[name] = value.into();
        }
        self.terminal.print_json(&line)
    }
}
