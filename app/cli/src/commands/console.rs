//! `planground console`

use std::io::{self, BufRead, IsTerminal};

use planground_core::diag::Diagnostic;
use planground_core::engine::{Outcome, Place};
use planground_core::value::Json;
use planground_core::{message, render};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag};
use crate::project::{self, IGNORED_FLAGS, INPUT_FLAGS, Project};
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "console",
    summary: message!("cli-console-summary"),
    help: message!("cli-console-help"),
    // This console always evaluates in the plan, which the real one does only with `-plan`.
    flags: &[INPUT_FLAGS, IGNORED_FLAGS, &[Flag::Switch("plan")]],
    run,
};

/// Errors that stop a plan but not a console.
const HARMLESS: [&str; 2] = ["No configuration files", "No value for required variable"];

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Diagnostic> {
    let project = Project::open(&project::folder(arguments)?, arguments)?;
    let mut outcome = project.plan()?;
    outcome.diagnostics.retain(|diagnostic| !HARMLESS.contains(&&*diagnostic.title));
    terminal.report(&outcome.diagnostics, outcome.sources());
    let is_typed = io::stdin().is_terminal() && !terminal.wants_json;
    let mut has_failed = outcome.has_errors();
    let mut lines = io::stdin().lock().lines();
    while terminal.has_reader() {
        if is_typed {
            terminal.write("> ")?;
        }
        let line = lines.next().transpose().map_err(|error| {
            let detail = message!("cli-input-failed", reason = error.to_string());
            Diagnostic::error("Failed to read input", detail)
        })?;
        match line.as_deref().map(|line| line.trim_start_matches('\u{feff}').trim()) {
            None => break,
            Some("exit") if !terminal.wants_json => break,
            Some(expression) => has_failed |= !answer(&outcome, expression, terminal)?,
        }
    }
    Ok(if has_failed && !is_typed { Status::Failed } else { Status::Done })
}

/// Prints an expression's value, and tells whether it has one.
fn answer(outcome: &Outcome, expression: &str, terminal: &Terminal) -> Result<bool, Diagnostic> {
    let (text, diagnostics) = evaluate(outcome, expression);
    if terminal.wants_json {
        terminal.print_json(&Json::object([
            ("text", text.as_deref().map_or(Json::Null, Json::from)),
            (
                "diagnostics",
                render::json::diagnostics(&diagnostics, outcome.sources(), &terminal.catalog),
            ),
        ]))?;
    } else {
        terminal.report(&diagnostics, outcome.sources());
        if let Some(text) = text.as_ref().filter(|text| !text.is_empty()) {
            terminal.write(&format!("{text}\n"))?;
        }
    }
    Ok(text.is_some())
}

fn evaluate(outcome: &Outcome, expression: &str) -> (Option<String>, Vec<Diagnostic>) {
    if expression.is_empty() {
        return (Some(String::new()), Vec::new());
    }
    let (value, mut diagnostics) = outcome.console(&Place::root(), expression);
    let is_wrong = diagnostics.iter().any(Diagnostic::is_error);
    if value.has_failed() && !is_wrong {
        diagnostics.push(Diagnostic::error("Value not available", message!("cli-value-failed")));
    }
    ((!is_wrong && !value.has_failed()).then(|| render::value::console(&value)), diagnostics)
}
