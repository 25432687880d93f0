//! `planground init`

mod staging;

use planground_api::{Failure, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag};
use crate::install::{Downloader, unwritable};
use crate::root_module::{self, IGNORED_FLAGS, INPUT_FLAGS, RootModule};
use crate::terminal::Terminal;
use staging::Staging;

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
    let may_install = arguments.last("get").is_none() || arguments.is_on("get");
    let mut installed = 0;
    if may_install && root.workspace.module_calls().iter().any(|call| call.remote.is_some()) {
        let staging = Staging::new(&folder, &root.workspace)?;
        // `TF_DATA_DIR` may lie anywhere, and may only now exist.
        let _ = root.files.admit(&staging.data_dir());
        let mut downloader = Downloader::new(terminal, root.workspace.options.dialect)?;
        installed = staging.install(&mut downloader, arguments.is_on("upgrade"))?;
    }
    let diagnostics = root.workspace.check_modules();
    terminal.report(&diagnostics);
    if diagnostics.has_errors() {
        return Ok(Status::Failed);
    }
    // Terragrunt asks for a dependency's outputs in its folder only if this is there. Otherwise it
    // asks in an empty one, where it expects a backend to have the state.
    let data_dir = folder.join(root.workspace.options.data_dir.as_deref().unwrap_or(".terraform"));
    std::fs::create_dir_all(&data_dir).map_err(|error| unwritable(&data_dir, &error))?;
    if !terminal.wants_json {
        terminal.say(&message!("cli-init-done", count = installed))?;
    }
    Ok(Status::Done)
}
