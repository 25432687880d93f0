//! `planground explain`

mod text;

use std::path::Path;

use planground_api::{Failure, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, invalid};
use crate::root_module::{IGNORED_FLAGS, INPUT_FLAGS, PLAN_FLAGS, RootModule};
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "explain",
    summary: message!("cli-explain-summary"),
    help: message!("cli-explain-help"),
    flags: &[INPUT_FLAGS, PLAN_FLAGS, IGNORED_FLAGS],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let address = arguments.operand()?;
    let root = RootModule::open(Path::new("."), arguments)?;
    let snapshot = root.plan()?;
    let explanation = match address.filter(|_| snapshot.is_readable()) {
        None => snapshot.explain(),
        Some(address) => snapshot.explain_address(address).map_err(|reason| {
            invalid(message!("cli-explain-no-such", address = address, reason = reason))
        })?,
    };
    let (diagnostics, catalog) = (snapshot.diagnostics(), &terminal.catalog);
    if terminal.wants_json {
        terminal.print_json(&explanation.json(diagnostics.json(catalog), catalog))?;
    } else {
        if snapshot.is_readable() {
            terminal.print(&text::document(&explanation, snapshot.has_errors()))?;
        }
        terminal.report(&diagnostics);
        root.advise(&snapshot, terminal);
    }
    Ok(if snapshot.is_readable() { Status::Done } else { Status::Failed })
}
