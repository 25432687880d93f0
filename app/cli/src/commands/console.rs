//! `planground console`

use std::io::{self, BufRead, IsTerminal};

use planground_api::answers::json;
use planground_api::{ConsoleAnswer, Diagnostics, Failure, Snapshot, message};

use super::Command;
use crate::arguments::{Arguments, Flag};
use crate::root_module::{self, IGNORED_FLAGS, INPUT_FLAGS, RootModule};
use crate::terminal::Terminal;
use crate::{Status, progress};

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

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let snapshot = RootModule::open(&root_module::folder(arguments)?, arguments)?.plan()?;
    let diagnostics = snapshot.diagnostics().without(&HARMLESS);
    terminal.report(&diagnostics);
    let is_typed = io::stdin().is_terminal() && !terminal.wants_json;
    let mut has_failed = diagnostics.has_errors();
    let mut lines = io::stdin().lock().lines();
    while terminal.has_reader() {
        progress::stop();
        if is_typed {
            terminal.write("> ")?;
        }
        let line = lines.next().transpose().map_err(|error| {
            let detail = message!("cli-input-failed", reason = error.to_string());
            Failure::new("Failed to read input", detail)
        })?;
        progress::start(message!("cli-progress-evaluating"));
        match line.as_deref().map(|line| line.trim_start_matches('\u{feff}').trim()) {
            None => break,
            Some("exit") if !terminal.wants_json => break,
            Some(expression) => has_failed |= !answer(&snapshot, expression, terminal)?,
        }
    }
    Ok(if has_failed && !is_typed { Status::Failed } else { Status::Done })
}

/// Prints an expression's value, and tells whether it has one.
fn answer(snapshot: &Snapshot, expression: &str, terminal: &Terminal) -> Result<bool, Failure> {
    let (text, diagnostics) = evaluate(snapshot, expression);
    if terminal.wants_json {
        let diagnostics = diagnostics.json(&terminal.catalog);
        terminal.print_json(&json::ConsoleLine { text: text.clone(), diagnostics })?;
    } else {
        terminal.report(&diagnostics);
        if let Some(text) = text.as_ref().filter(|text| !text.is_empty()) {
            terminal.write(&format!("{text}\n"))?;
        }
    }
    Ok(text.is_some())
}

fn evaluate(snapshot: &Snapshot, expression: &str) -> (Option<String>, Diagnostics) {
    if expression.is_empty() {
        return (Some(String::new()), Diagnostics::default());
    }
    let ConsoleAnswer { printed, mut diagnostics, .. } = snapshot.console("", expression);
    if printed.is_none() && !diagnostics.has_errors() {
        diagnostics.push(Failure::new("Value not available", message!("cli-value-failed")));
    }
    (printed, diagnostics)
}
