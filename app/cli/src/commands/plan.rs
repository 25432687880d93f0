//! `planground plan`

use planground_api::answers::dialect::Difference;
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
    let mut diagnostics = snapshot.diagnostics();
    // The JSON document has the real tool's warnings. A person has no use for this one.
    if terminal.wants_json
        && arguments.last("state").is_some()
        && snapshot.dialect().has(Difference::StateFlagDeprecated)
    {
        diagnostics.warn("Deprecated flag: -state", message!("cli-state-flag-deprecated"));
    }
    show(&root, &snapshot, &diagnostics, terminal)?;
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
