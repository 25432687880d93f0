//! `planground init`

use planground_api::{Failure, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag};
use crate::root_module::{self, IGNORED_FLAGS, INPUT_FLAGS, RootModule};
use crate::terminal::Terminal;

/// The real tools' options about backends and providers, of which Planground uses neither.
const UNUSED_FLAGS: &[Flag] = &[
    Flag::Switch("backend"),
    Flag::Valued("backend-config"),
    Flag::Switch("create-default-workspace"),
    Flag::Switch("force-copy"),
    Flag::Switch("ignore-remote-version"),
    Flag::Valued("lockfile"),
    Flag::Switch("migrate-state"),
    Flag::Valued("plugin-dir"),
    Flag::Switch("reconfigure"),
];

const MODULE_FLAGS: &[Flag] =
    &[Flag::Switch("get"), Flag::Switch("upgrade"), Flag::Valued("test-directory")];

pub const COMMAND: Command = Command {
    name: "init",
    summary: message!("cli-init-summary"),
    help: message!("cli-init-help"),
    flags: &[INPUT_FLAGS, MODULE_FLAGS, UNUSED_FLAGS, IGNORED_FLAGS],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let folder = root_module::folder(arguments)?;
    let root = RootModule::open_stateless(&folder, arguments)?;
    let diagnostics = root.workspace.check_modules();
    terminal.report(&diagnostics);
    if diagnostics.has_errors() {
        return Ok(Status::Failed);
    }
    // Terragrunt asks for a dependency's outputs in its folder only if this is there. Otherwise it
    // asks in an empty one, where it expects a backend to have the state.
    let data_dir = folder.join(root.workspace.options.data_dir.as_deref().unwrap_or(".terraform"));
    std::fs::create_dir_all(&data_dir).map_err(|error| {
        let (path, reason) = (data_dir.display().to_string(), error.to_string());
        let detail = message!("cli-fix-unwritable", path = path, reason = reason);
        Failure::new("Failed to create local modules directory", detail)
    })?;
    if !terminal.wants_json {
        terminal.say(&message!("cli-init-done"))?;
    }
    Ok(Status::Done)
}
