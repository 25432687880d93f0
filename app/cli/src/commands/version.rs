//! `planground version`

use planground_api::{Dialect, Failure, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag};
use crate::root_module;
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "version",
    summary: message!("cli-version-summary"),
    help: message!("cli-version-summary"),
    flags: &[&[Flag::Valued("dialect")]],
    run,
};

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    // Terragrunt asks with one dash, and takes the first line for the real tool's name and release.
    if std::env::args_os().any(|word| word == "-version") {
        let dialect = root_module::dialect(arguments)?;
        terminal.write(&format!("{} v{}\n", dialect.name(), dialect.version()))?;
    }
    terminal.say(&message!(
        "cli-version",
        version = env!("CARGO_PKG_VERSION"),
        terraform = Dialect::Terraform.version(),
        opentofu = Dialect::OpenTofu.version(),
    ))?;
    Ok(Status::Done)
}
