//! `planground plan`

use planground_api::answers::json;
use planground_api::{Diagnostics, Failure, Snapshot, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag};
use crate::root_module::{self, IGNORED_FLAGS, INPUT_FLAGS, PLAN_FLAGS, RootModule};
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "plan",
    summary: message!("cli-plan-summary"),
    help: message!("cli-plan-help"),
    flags: &[INPUT_FLAGS, PLAN_FLAGS, IGNORED_FLAGS, &[Flag::Switch("detailed-exitcode")]],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let root = RootModule::open(&root_module::folder(arguments)?, arguments)?;
    let snapshot = root.plan()?;
    show(&root, &snapshot, &snapshot.diagnostics(), terminal)?;
    let status = match snapshot.exit_code() {
        1 => Status::Failed,
        2 if arguments.is_on("detailed-exitcode") => Status::ChangesPending,
        _ => Status::Done,
    };
    // The process is about to end, which frees every value at once.
    std::mem::forget((root, snapshot));
    Ok(status)
}

pub fn show(
    root: &RootModule,
    snapshot: &Snapshot,
    diagnostics: &Diagnostics,
    terminal: &Terminal,
) -> Result<(), Failure> {
    if terminal.wants_json {
        return terminal
            .print_json(&snapshot.plan_json::<json::Raw>(diagnostics, &terminal.catalog));
    }
    if let Some(text) = snapshot.plan_text() {
        terminal.print(&text)?;
    }
    terminal.report(diagnostics);
    root.advise(snapshot, terminal);
    Ok(())
}
