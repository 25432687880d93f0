//! The details of the events that a host page hears. Fields may be added, never changed.

use planground_lesson::Lesson;
use planground_messages::{Message, message};
use planground_protocol::{Action, Dialect, Outcome, Project, Report};
use serde::Serialize;

use crate::lessons::Progress;
use crate::{summary, to_json};

#[derive(Serialize)]
struct Plan<'a> {
    outcome: &'static str,
    dialect: &'static str,
    add: usize,
    change: usize,
    destroy: usize,
    changes: Vec<Change<'a>>,
    caveats: Vec<Caveat<'a>>,
    errors: Vec<Error<'a>>,
}

#[derive(Serialize)]
struct Caveat<'a> {
    code: String,
    addresses: &'a [String],
}

#[derive(Serialize)]
struct Change<'a> {
    address: &'a str,
    action: &'static str,
}

#[derive(Serialize)]
struct Error<'a> {
    title: &'a str,
    code: &'a str,
    file: Option<&'a str>,
    line: Option<u32>,
}

pub fn plan(report: &Report, project: &Project) -> String {
    let rows = report.blocks.iter().flat_map(|block| &block.rows);
    let changes =
        rows.filter_map(|row| Some(Change { address: &row.address, action: name(row.action)? }));
    let caveats = report.caveats.iter();
    let caveats =
        caveats.map(|it| Caveat { code: it.text().code.into(), addresses: &it.addresses });
    let errors = summary::errors(report).map(|error| Error {
        title: &error.title,
        code: &error.detail.code,
        file: error.span.as_ref().map(|span| span.file.as_str()),
        line: error.span.as_ref().map(|_| error.line),
    });
    let missing = missing_data(report);
    let missing = missing.iter().map(|reason| Error {
        title: "Failed to load provider data",
        code: &reason.code,
        file: None,
        line: None,
    });
    to_json(&Plan {
        outcome: match report.outcome {
            Outcome::Planned => "planned",
            Outcome::Partial => "partial",
            Outcome::Unparsed => "unparsed",
        },
        dialect: match project.dialect {
            Dialect::Terraform => "terraform",
            Dialect::OpenTofu => "opentofu",
        },
        add: report.totals.add,
        change: report.totals.change,
        destroy: report.totals.destroy,
        changes: changes.collect(),
        caveats: caveats.collect(),
        errors: missing.chain(errors).collect(),
    })
}

/// Why nothing was planned, if provider data did not arrive.
pub fn missing_data(report: &Report) -> Option<Message> {
    let is_missing = !report.failed_downloads.is_empty();
    is_missing.then(|| message!("ui-downloads-failed", types = summary::failed_providers(report)))
}

pub fn progress(lesson: &Lesson, progress: &Progress) -> String {
    #[derive(Serialize)]
    struct Standing<'a> {
        step: usize,
        complete: bool,
        steps: Vec<Step<'a>>,
    }
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Step<'a> {
        title: &'a str,
        exercise: bool,
        done: bool,
        solved: bool,
        saw_solution: bool,
    }
    let steps = lesson.steps.iter().zip(&progress.steps).map(|(step, it)| Step {
        title: &step.title,
        exercise: step.check.is_some(),
        done: it.is_done(step),
        solved: it.solved,
        saw_solution: it.saw_solution,
    });
    let complete = progress.has_solved_all(lesson);
    to_json(&Standing { step: progress.position + 1, complete, steps: steps.collect() })
}

pub fn solved(step: usize, title: &str, complete: bool, saw_solution: bool) -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Solved<'a> {
        step: usize,
        title: &'a str,
        complete: bool,
        saw_solution: bool,
    }
    to_json(&Solved { step, title, complete, saw_solution })
}

pub fn error(code: &str, message: &str) -> String {
    #[derive(Serialize)]
    struct Refusal<'a> {
        code: &'a str,
        message: &'a str,
    }
    to_json(&Refusal { code, message })
}

fn name(action: Action) -> Option<&'static str> {
    Some(match action {
        Action::None => return None,
        Action::Create => "create",
        Action::Update => "update",
        Action::Replace => "replace",
        Action::UpdateOrReplace => "update-or-replace",
        Action::Destroy => "destroy",
        Action::Move => "move",
        Action::Read => "read",
        Action::Import => "import",
        Action::Forget => "forget",
        Action::Unjudged => "unjudged",
    })
}
