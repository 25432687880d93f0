//! The command line: the engine, with files from disk.

mod arguments;
mod commands;
mod disk;
mod draft;
mod environment;
mod git;
mod install;
mod plan_file;
mod progress;
mod review;
mod root_module;
mod state_file;
mod terminal;

use std::process::ExitCode;

use planground_api::{Failure, message};

use arguments::{Arguments, invalid};
use terminal::Terminal;

/// A plan is mostly small allocations, and takes half as long again with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a command ends. The first three are those of the real tools' `-detailed-exitcode`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    Failed = 1,
    ChangesPending = 2,
    /// As from `fmt -check`.
    Unformatted = 3,
}

impl Status {
    /// No test failed, but not all could be decided.
    pub const UNDECIDED: Self = Self::ChangesPending;
    /// What the real `fmt` gives on an error.
    pub const FORMAT_FAILED: Self = Self::ChangesPending;
    /// `--fail-on` found what it names.
    pub const GATED: Self = Self::Unformatted;
}

fn main() -> ExitCode {
    let (mut arguments, fault) = Arguments::parse(std::env::args_os().skip(1));
    let fault = fault.or_else(|| environment::add_options(&mut arguments).err().map(invalid));
    let terminal = Terminal::new(&arguments);
    if !terminal.wants_json {
        progress::enable();
    }
    progress::start(message!("cli-progress-reading"));
    let ran = fault.map_or_else(|| run(&arguments, &terminal), Err);
    progress::stop();
    let status = ran.unwrap_or_else(|failure| terminal.fail(failure));
    ExitCode::from(status as u8)
}

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    if let Some(folder) = arguments.last("chdir") {
        std::env::set_current_dir(folder).map_err(|error| {
            let detail =
                message!("cli-folder-unreadable", path = folder, reason = error.to_string());
            Failure::new("Invalid -chdir option", detail)
        })?;
    }
    commands::run(arguments, terminal)
}
