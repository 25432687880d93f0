//! Gathers what a plan depends on from the command line, the environment and the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{SystemTime, UNIX_EPOCH};

use planground_core::config::Assignment;
use planground_core::diag::Diagnostic;
use planground_core::dialect::Dialect;
use planground_core::engine::{self, Options, Outcome};
use planground_core::message;
use planground_core::provider::Shards;
use planground_core::state::State;

use crate::arguments::{Arguments, Flag, invalid};
use crate::disk::DiskFiles;
use crate::state_file::{self, StateFile};
use crate::terminal::Terminal;

/// The options that say what the configuration and its state are.
pub const INPUT_FLAGS: &[Flag] = &[
    Flag::Valued("dialect"),
    Flag::Valued("var"),
    Flag::Valued("var-file"),
    Flag::Valued("state"),
    Flag::Valued("project"),
];

/// The options that say what to plan.
pub const PLAN_FLAGS: &[Flag] = &[
    Flag::Valued("target"),
    Flag::Valued("exclude"),
    Flag::Valued("replace"),
    Flag::Switch("destroy"),
];

/// Options of the real tools that mean nothing in a simulation, accepted so that scripts run.
pub const IGNORED_FLAGS: &[Flag] = &[
    Flag::Switch("auto-approve"),
    Flag::Switch("compact-warnings"),
    Flag::Switch("concise"),
    Flag::Switch("input"),
    Flag::Switch("lock"),
    Flag::Valued("lock-timeout"),
    Flag::Valued("parallelism"),
    Flag::Switch("refresh"),
];

pub struct Project {
    pub files: Rc<DiskFiles>,
    pub state: Rc<State>,
    pub options: Options,
    /// A real state lies in the folder, and someone might expect it to be read.
    ignores_real_state: bool,
}

/// The root module's folder, for a command whose operand names it.
pub fn folder(arguments: &Arguments) -> Result<PathBuf, Diagnostic> {
    Ok(arguments.operand()?.unwrap_or(".").into())
}

impl Project {
    pub fn open(folder: &Path, arguments: &Arguments) -> Result<Self, Diagnostic> {
        let files = DiskFiles::new(folder).map_err(|error| unreadable(folder, &error))?;
        for wider in arguments.all("project").map(Path::new) {
            files.admit(wider).map_err(|error| unreadable(wider, &error))?;
        }
        let addresses = |flag| arguments.all(flag).map(str::to_owned).collect();
        let options = Options {
            dialect: dialect(arguments)?,
            variables: assignments(arguments, folder, &files)?,
            targets: addresses("target"),
            excludes: addresses("exclude"),
            replace: addresses("replace"),
            destroy: arguments.is_on("destroy"),
            now: SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .unwrap_or_default()
                .as_secs()
                .cast_signed(),
            ..Options::default()
        };
        let state = match arguments.last("state") {
            Some(path) => Some(state_file::read(Path::new(path))?),
            None => StateFile::in_folder(folder).load()?,
        };
        Ok(Self {
            ignores_real_state: state.is_none() && folder.join("terraform.tfstate").exists(),
            files: files.into(),
            state: state.unwrap_or_default().into(),
            options,
        })
    }

    pub fn plan(&self) -> Result<Outcome, Diagnostic> {
        let shards = Shards::bundled();
        engine::plan(self.files.clone(), &self.state, &shards, &self.options).map_err(|_| {
            Diagnostic::error("Missing provider data", message!("cli-provider-data-missing"))
        })
    }

    /// Points to the options that would have changed the answer.
    pub fn advise(&self, terminal: &Terminal) {
        if self.files.has_refused() {
            terminal.remark(message!("cli-advice-project"));
        }
        if self.ignores_real_state {
            terminal.remark(message!("cli-advice-state"));
        }
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let detail = message!(
        "cli-folder-unreadable",
        path = path.display().to_string(),
        reason = error.to_string()
    );
    Diagnostic::error("Failed to read module directory", detail)
}

pub fn dialect(arguments: &Arguments) -> Result<Dialect, Diagnostic> {
    match arguments.last("dialect").map(str::to_lowercase).as_deref() {
        None | Some("terraform") => Ok(Dialect::Terraform),
        Some("opentofu" | "tofu") => Ok(Dialect::OpenTofu),
        Some(other) => Err(invalid(message!("cli-dialect-unknown", name = other))),
    }
}

fn assignments(
    arguments: &Arguments,
    folder: &Path,
    files: &DiskFiles,
) -> Result<Vec<Assignment>, Diagnostic> {
    let mut assignments: Vec<Assignment> = std::env::vars_os()
        .filter_map(|(name, text)| {
            let name = name.to_str()?.strip_prefix("TF_VAR_")?.to_owned();
            Some(Assignment::Environment { name, text: text.to_string_lossy().into_owned() })
        })
        .collect();
    for (flag, value) in &arguments.options {
        match *flag {
            "var" => assignments.push(Assignment::Flag(value.clone())),
            "var-file" => assignments.push(Assignment::File(values_file(value, folder, files)?)),
            _ => {}
        }
    }
    Ok(assignments)
}

/// The user's path starts at the current folder, and the engine's at the root module.
fn values_file(name: &str, folder: &Path, files: &DiskFiles) -> Result<String, Diagnostic> {
    let path = Path::new(name);
    let absolute = files.admit(path).and_then(|()| std::path::absolute(path)).map_err(|error| {
        let detail = message!("file-unreadable", path = name, reason = error.to_string());
        Diagnostic::error("Failed to read variables file", detail)
    })?;
    Ok(if folder == Path::new(".") { name.to_owned() } else { absolute.display().to_string() })
}
