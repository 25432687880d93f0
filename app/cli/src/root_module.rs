//! Gathers what a plan depends on from the command line, the environment and the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{SystemTime, UNIX_EPOCH};

use planground_api::{
    Assignment, DEFAULT_WORKSPACE, Dialect, Failure, Needs, Options, ProviderData, RealPlan,
    Snapshot, Workspace, message,
};

use crate::arguments::{Arguments, Flag, invalid};
use crate::disk::DiskFiles;
use crate::plan_file;
use crate::state_file::{self, Claim, StateFile};
use crate::terminal::Terminal;

/// The options that say what the configuration and its state are.
pub const INPUT_FLAGS: &[Flag] = &[
    Flag::Valued("dialect"),
    Flag::Valued("var"),
    Flag::Valued("var-file"),
    Flag::Valued("workspace"),
    Flag::Valued("state"),
    Flag::Valued("project"),
];

/// Those of them that a command without a state takes.
pub const SOURCE_FLAGS: &[Flag] = &[
    Flag::Valued("dialect"),
    Flag::Valued("var"),
    Flag::Valued("var-file"),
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

pub struct RootModule {
    pub files: Rc<DiskFiles>,
    pub workspace: Workspace,
    /// What `--plan` names. It takes the place of the simulated plan.
    pub real_plan: Option<RealPlan>,
    /// The right to write the simulated state, if it was asked for.
    pub claim: Option<Claim>,
    /// A real state that lies in the folder, which someone might expect to be read.
    unread_state: Option<PathBuf>,
    /// A real state does not say which workspace it belongs to, and nothing else has.
    is_workspace_guessed: bool,
}

/// The root module's folder, for a command whose operand names it.
pub fn folder(arguments: &Arguments) -> Result<PathBuf, Failure> {
    Ok(arguments.operand()?.unwrap_or(".").into())
}

impl RootModule {
    pub fn open(folder: &Path, arguments: &Arguments) -> Result<Self, Failure> {
        Self::open_with(folder, arguments, false)
    }

    /// Also waits for any other apply in the folder. What is made from a real state holds its
    /// secrets, so with `--state` nothing is claimed or written.
    pub fn open_to_apply(folder: &Path, arguments: &Arguments) -> Result<Self, Failure> {
        Self::open_with(folder, arguments, arguments.last("state").is_none())
    }

    /// Reads no state.
    pub fn open_stateless(folder: &Path, arguments: &Arguments) -> Result<Self, Failure> {
        let files = DiskFiles::new(folder).map_err(|error| unreadable(folder, &error))?;
        for wider in arguments.all("project").map(Path::new) {
            files.admit(wider).map_err(|error| unreadable(wider, &error))?;
        }
        let mut common = common_options(arguments)?;
        common.variables.extend(assignments(arguments, folder, &files)?);
        if let Some(data_dir) = &common.data_dir {
            // Before `init` there is none, and nothing to read in it.
            let _ = files.admit(&folder.join(data_dir));
        }
        let real_plan = plan_file::read(arguments)?;
        if let (Some(plan), None) = (&real_plan, arguments.last("dialect")) {
            common.dialect = plan.dialect();
        }
        let addresses = |flag| arguments.all(flag).map(str::to_owned).collect();
        let options = Options {
            targets: addresses("target"),
            excludes: addresses("exclude"),
            replace: addresses("replace"),
            destroy: arguments.is_on("destroy"),
            ..common
        };
        let files = Rc::new(files);
        let workspace = Workspace::new(files.clone(), options, ProviderData::bundled());
        Ok(Self {
            files,
            workspace,
            real_plan,
            claim: None,
            unread_state: None,
            is_workspace_guessed: false,
        })
    }

    fn open_with(folder: &Path, arguments: &Arguments, claims: bool) -> Result<Self, Failure> {
        let Self { files, mut workspace, real_plan, .. } = Self::open_stateless(folder, arguments)?;
        let name = workspace.selected_workspace()?;
        let simulated = StateFile::of_workspace(folder, &name);
        let claim = claims.then(|| simulated.clone().claim()).transpose()?;
        let state = match arguments.last("state") {
            Some(path) => Some(state_file::read(Path::new(path))?),
            None if real_plan.is_some() => Some(Default::default()),
            None => simulated.load()?,
        };
        let unread_state = Some(state_file::real_path(&name))
            .filter(|real| state.is_none() && folder.join(real).exists());
        workspace.start_from(state.unwrap_or_default());
        let is_workspace_guessed = arguments.last("state").is_some()
            && workspace.options.workspace.is_none()
            && name == DEFAULT_WORKSPACE;
        Ok(Self { files, workspace, real_plan, claim, unread_state, is_workspace_guessed })
    }

    pub fn plan(&self) -> Result<Snapshot, Failure> {
        crate::progress::report(message!("cli-progress-planning"));
        match &self.real_plan {
            Some(real) => real.snapshot(&self.workspace).map_err(lacks_data),
            None => plan(&self.workspace),
        }
    }

    /// Points to the options that would have changed the answer.
    pub fn advise(&self, snapshot: &Snapshot, terminal: &Terminal) {
        if let Some(advice) = snapshot.plan_files().and_then(plan_file::advice) {
            terminal.remark(advice);
        }
        if self.is_workspace_guessed && snapshot.reads_workspace() {
            terminal.remark(message!("cli-advice-workspace"));
        }
        if self.files.has_refused() {
            terminal.remark(message!("cli-advice-project"));
        }
        if let Some(path) = &self.unread_state {
            terminal.remark(message!("cli-advice-state", path = path.display().to_string()));
        }
    }
}

/// The options that are the same in any folder, with the variables of the environment.
pub fn common_options(arguments: &Arguments) -> Result<Options, Failure> {
    let variables = std::env::vars_os().filter_map(|(name, text)| {
        let name = name.to_str()?.strip_prefix("TF_VAR_")?.to_owned();
        Some(Assignment::Environment { name, text: text.to_string_lossy().into_owned() })
    });
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(Options {
        dialect: dialect(arguments)?,
        variables: variables.collect(),
        workspace: chosen_workspace(arguments),
        data_dir: variable("TF_DATA_DIR"),
        now: now.as_secs().cast_signed(),
        ..Options::default()
    })
}

pub fn plan(workspace: &Workspace) -> Result<Snapshot, Failure> {
    workspace.plan().map_err(lacks_data)
}

pub fn lacks_data(_: Needs) -> Failure {
    Failure::new("Missing provider data", message!("cli-provider-data-missing"))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let detail = message!(
        "cli-folder-unreadable",
        path = path.display().to_string(),
        reason = error.to_string()
    );
    Failure::new("Failed to read module directory", detail)
}

pub fn dialect(arguments: &Arguments) -> Result<Dialect, Failure> {
    let Some(name) = arguments.last("dialect") else { return Ok(Dialect::default()) };
    Dialect::named(name).ok_or_else(|| invalid(message!("cli-dialect-unknown", name = name)))
}

/// As for the real tools, an empty variable is unset.
fn variable(name: &str) -> Option<String> {
    Some(std::env::var_os(name)?.to_string_lossy().into_owned()).filter(|text| !text.is_empty())
}

/// A state under `terraform.tfstate.d/prod` is that of `prod`, unless the user says otherwise.
fn chosen_workspace(arguments: &Arguments) -> Option<String> {
    let named = arguments.last("workspace").map(str::to_owned);
    let of_state = || state_file::workspace_of(Path::new(arguments.last("state")?));
    named.or_else(|| variable("TF_WORKSPACE")).or_else(of_state)
}

fn assignments(
    arguments: &Arguments,
    folder: &Path,
    files: &DiskFiles,
) -> Result<Vec<Assignment>, Failure> {
    let mut assignments = Vec::new();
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
fn values_file(name: &str, folder: &Path, files: &DiskFiles) -> Result<String, Failure> {
    let path = Path::new(name);
    let admit = || {
        let metadata = path.metadata()?;
        if !metadata.is_file() && !metadata.is_dir() {
            return files.admit_pipe(path);
        }
        files.admit(path)?;
        let absolute = std::path::absolute(path)?.display().to_string();
        Ok(if folder == Path::new(".") { name.to_owned() } else { absolute })
    };
    admit().map_err(|error| unreadable_values(name, &error))
}

pub fn unreadable_values(name: &str, error: &io::Error) -> Failure {
    let detail = message!("file-unreadable", path = name, reason = error.to_string());
    Failure::new("Failed to read variables file", detail)
}
