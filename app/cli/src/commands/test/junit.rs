//! Test results as Terraform's JUnit XML.

use planground_api::answers::{TestFile, TestRun, TestStatus};
use planground_api::{Catalog, Diagnostics, message};

use super::{Report, text};

pub fn document(report: &Report, catalog: &Catalog) -> String {
    let suites: String = report.files.iter().map(|file| suite(file, catalog)).collect();
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?><testsuites>\n{suites}</testsuites>\n")
}

/// JUnit has no word for undecided. It counts as an error, since a skipped test looks harmless.
fn suite(file: &TestFile<Diagnostics>, catalog: &Catalog) -> String {
    let mut inside: String = file.runs.iter().map(|run| case(&file.path, run, catalog)).collect();
    let of_file: String = file.diagnostics.iter().map(|it| it.text().to_plain(catalog)).collect();
    if !of_file.is_empty() {
        inside += &format!("    <system-err>{}</system-err>\n", escaped(&of_file));
    }
    format!(
        "  <testsuite name=\"{}\" tests=\"{}\" skipped=\"{}\" failures=\"{}\" errors=\"{}\">\n{inside}  </testsuite>\n",
        escaped(&file.path),
        file.runs.len(),
        file.count(TestStatus::Skip),
        file.count(TestStatus::Fail),
        file.count(TestStatus::Error) + file.count(TestStatus::Undecided),
    )
}

fn case(path: &str, run: &TestRun<Diagnostics>, catalog: &Catalog) -> String {
    let found: String = run.findings.iter().map(|it| text::finding(it).to_plain(catalog)).collect();
    let errors = run.findings.iter().filter_map(|it| it.diagnostic.first_error());
    let failed: Vec<_> = errors.filter(|it| it.title == "Test assertion failed").collect();
    let outcome = match (run.status, failed.first()) {
        (TestStatus::Pass, _) => None,
        (TestStatus::Skip, _) => Some(("skipped", message!("cli-test-junit-skipped"))),
        (TestStatus::Undecided, _) => Some(("error", message!("cli-test-junit-undecided"))),
        (TestStatus::Error, _) => Some(("error", message!("cli-test-junit-error"))),
        (TestStatus::Fail, None) => Some(("failure", message!("cli-test-junit-error"))),
        (TestStatus::Fail, Some(first)) => {
            let (count, total, first) = (failed.len(), run.asserts, first.detail.clone());
            Some((
                "failure",
                message!("cli-test-junit-failed", count = count, total = total, first = first),
            ))
        }
    };
    let inside = match outcome {
        Some((tag, reason)) => {
            let reason = escaped(&catalog.format(&reason));
            format!("\n      <{tag} message=\"{reason}\">{}</{tag}>\n    ", escaped(&found))
        }
        None if found.is_empty() => String::new(),
        None => format!("\n      <system-err>{}</system-err>\n    ", escaped(&found)),
    };
    format!(
        "    <testcase name=\"{}\" classname=\"{}\">{inside}</testcase>\n",
        escaped(&run.name),
        escaped(path)
    )
}

/// XML 1.0 cannot hold most control characters, even escaped.
fn escaped(text: &str) -> String {
    let is_refused = |it: char| matches!(it, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let allowed = text.replace(is_refused, "\u{fffd}");
    entities.iter().fold(allowed, |text, (character, entity)| text.replace(*character, entity))
}
