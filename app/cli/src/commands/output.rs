//! `planground output`

use std::path::Path;

use planground_api::{Document, Failure, StoredOutput, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag, invalid};
use crate::root_module::{INPUT_FLAGS, RootModule};
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "output",
    summary: message!("cli-output-summary"),
    help: message!("cli-output-help"),
    flags: &[INPUT_FLAGS, &[Flag::Switch("raw"), Flag::Switch("show-sensitive")]],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    if arguments.is_on("raw") && terminal.wants_json {
        return Err(invalid(message!("cli-output-raw-json")));
    }
    let outputs = RootModule::open(Path::new("."), arguments)?.workspace.origin().outputs();
    match arguments.operand()? {
        Some(name) => one(name, &outputs, arguments, terminal)?,
        None if arguments.is_on("raw") => {
            return Err(Failure::new("Output name required", message!("cli-output-raw-name")));
        }
        None => all(&outputs, arguments, terminal)?,
    }
    Ok(Status::Done)
}

fn one(
    name: &str,
    outputs: &[StoredOutput],
    arguments: &Arguments,
    terminal: &Terminal,
) -> Result<(), Failure> {
    let Some(output) = outputs.iter().find(|it| it.name == name) else {
        let detail = message!("cli-output-missing", name = name);
        return Err(Failure::new(format!("Output \"{name}\" not found"), detail));
    };
    let is_for_program = terminal.wants_json || arguments.is_on("raw");
    if is_for_program && !output.is_simulated() {
        return Err(Failure::new(
            "Output not simulated",
            message!("cli-output-unknown", name = name),
        ));
    }
    if arguments.is_on("raw") {
        let detail = message!("cli-output-raw-type", name = name);
        let refusal = || Failure::new("Unsupported value for raw output", detail);
        return terminal.write(&output.raw().ok_or_else(refusal)?);
    }
    terminal.write(&(if terminal.wants_json { output.json() } else { output.printed() } + "\n"))
}

fn all(
    outputs: &[StoredOutput],
    arguments: &Arguments,
    terminal: &Terminal,
) -> Result<(), Failure> {
    if terminal.wants_json {
        // A null in its place would reach another configuration as if it were the value.
        let (known, unknown): (Vec<_>, Vec<_>) = outputs.iter().partition(|it| it.is_simulated());
        for output in unknown {
            terminal.remark(message!("cli-output-left-out", name = &output.name));
        }
        return terminal.write(&(StoredOutput::all_json(known) + "\n"));
    }
    if outputs.is_empty() {
        terminal.remark(message!("cli-output-none"));
    }
    let mut document = Document::default();
    for output in outputs {
        let is_hidden = output.is_sensitive && !arguments.is_on("show-sensitive");
        let text = if is_hidden { "<sensitive>".to_owned() } else { output.printed() };
        document.plain(&format!("{} = {text}\n", output.name));
    }
    terminal.print(&document)
}
