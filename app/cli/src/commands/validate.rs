//! `planground validate`

use planground_api::answers::{Severity, json};
use planground_api::{Failure, TestSelection, Validation, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag};
use crate::root_module::{self, IGNORED_FLAGS, RootModule, SOURCE_FLAGS};
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "validate",
    summary: message!("cli-validate-summary"),
    help: message!("cli-validate-help"),
    flags: &[
        SOURCE_FLAGS,
        IGNORED_FLAGS,
        &[Flag::Switch("no-tests"), Flag::Valued("test-directory")],
    ],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let root = RootModule::open_stateless(&root_module::folder(arguments)?, arguments)?;
    let directory = arguments.last("test-directory").map(str::to_owned);
    let tests = TestSelection { directory, ..TestSelection::default() };
    crate::progress::report(message!("cli-progress-validating"));
    let validation = root.workspace.validate((!arguments.is_on("no-tests")).then_some(&tests));
    let Validation { diagnostics, unchecked } = validation.map_err(root_module::lacks_data)?;
    let listed = diagnostics.json(&terminal.catalog);
    let error_count = listed.iter().filter(|it| it.severity == Severity::Error).count();
    let (valid, warning_count) = (error_count == 0, listed.len() - error_count);
    if terminal.wants_json {
        terminal.print_json(&json::Validation {
            format_version: "1.0",
            valid,
            error_count,
            warning_count,
            diagnostics: listed,
            unchecked_providers: unchecked,
        })?;
    } else {
        terminal.report(&diagnostics);
        match (valid, warning_count) {
            (false, _) => {}
            _ if !unchecked.is_empty() => {
                terminal
                    .say(&message!("cli-validate-unchecked", providers = unchecked.join(", ")))?;
            }
            (true, 0) => terminal.say(&message!("cli-validate-valid"))?,
            (true, _) => terminal.say(&message!("cli-validate-warned"))?,
        }
    }
    Ok(if valid { Status::Done } else { Status::Failed })
}
