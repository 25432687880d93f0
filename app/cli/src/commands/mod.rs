//! The commands. A new one is a file, a line in [`ALL`], and its help in the catalogue.

mod apply;
mod check;
mod console;
mod diff;
pub mod explain;
mod fix;
mod fmt;
mod init;
mod output;
mod plan;
mod test;
mod validate;
mod version;

use planground_api::{Failure, Message, message, nearest};

use crate::Status;
use crate::arguments::{Arguments, Flag};
use crate::terminal::Terminal;

pub struct Command {
    name: &'static str,
    /// One line, for the list of commands.
    summary: Message,
    help: Message,
    pub flags: &'static [&'static [Flag]],
    run: fn(&Arguments, &Terminal) -> Result<Status, Failure>,
}

const ALL: &[Command] = &[
    plan::COMMAND,
    apply::COMMAND,
    console::COMMAND,
    explain::COMMAND,
    diff::COMMAND,
    fix::COMMAND,
    test::COMMAND,
    validate::COMMAND,
    fmt::COMMAND,
    init::COMMAND,
    output::COMMAND,
    check::COMMAND,
    HELP,
    version::COMMAND,
];

const HELP: Command = Command {
    name: "help",
    summary: message!("cli-help-summary"),
    help: message!("cli-help-summary"),
    flags: &[],
    run: |arguments, terminal| help(arguments.operand()?, terminal),
};

pub fn find(name: &str) -> Result<&'static Command, Message> {
    ALL.iter().find(|command| command.name == name).ok_or_else(|| {
        match nearest(name, ALL.iter().map(|command| command.name)) {
            _ if name == "destroy" => message!("cli-command-destroy"),
            Some(near) => message!("cli-command-misspelled", name = name, near = near),
            None => message!("cli-command-unknown", name = name),
        }
    })
}

pub fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    match arguments.command.as_deref() {
        _ if arguments.is_on("version") => version::run(arguments, terminal),
        name if arguments.is_on("help") || arguments.is_on("h") => help(name, terminal),
        Some(name) => (find(name).map_err(crate::arguments::invalid)?.run)(arguments, terminal),
        None => help(None, terminal).and(Ok(Status::Failed)),
    }
}

fn help(name: Option<&str>, terminal: &Terminal) -> Result<Status, Failure> {
    let words = |message: &Message| terminal.catalog.format(message);
    let text = match name {
        Some(name) => words(&find(name).map_err(crate::arguments::invalid)?.help),
        None => {
            let lines = ALL
                .iter()
                .map(|command| format!("  {:<9}{}", command.name, words(&command.summary)));
            words(&message!("cli-help", commands = lines.collect::<Vec<_>>().join("\n")))
        }
    };
    terminal.write(&(text + "\n")).and(Ok(Status::Done))
}
