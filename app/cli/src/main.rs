//! The command line: the engine, with files from disk.

mod arguments;
mod commands;
mod disk;
mod project;
mod state_file;
mod terminal;

use std::process::ExitCode;

use planground_core::diag::Diagnostic;
use planground_core::message;

use arguments::Arguments;
use terminal::Terminal;

/// How a command ends. The numbers are those of the real tools' `-detailed-exitcode`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    Failed = 1,
    ChangesPending = 2,
}

fn main() -> ExitCode {
    let (arguments, fault) = Arguments::parse(std::env::args_os().skip(1));
    let terminal = Terminal::new(&arguments);
    let ran = fault.map_or_else(|| run(&arguments, &terminal), Err);
    let status = ran.unwrap_or_else(|failure| terminal.fail(failure));
    ExitCode::from(status as u8)
}

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Diagnostic> {
    if let Some(folder) = arguments.last("chdir") {
        std::env::set_current_dir(folder).map_err(|error| {
            let detail =
                message!("cli-folder-unreadable", path = folder, reason = error.to_string());
            Diagnostic::error("Invalid -chdir option", detail)
        })?;
    }
    commands::run(arguments, terminal)
}
