//! A root module with one set of variable values, and whatever shows what was applied with them.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use planground_api::{Assignment, Failure, Message, Snapshot, State, Workspace, message};

use super::git::{Commit, CommittedFiles};
use super::views::{RewrittenFiles, Texts, data_dir, shown_path};
use crate::root_module::plan;
use crate::state_file;

/// What shows which element each existing instance was applied with.
pub enum Evidence {
    /// A state that the real tools wrote, or that the user named.
    State(PathBuf),
    /// The state in the real plan that the user named.
    Plan {
        name: String,
        /// The instances for which the simulation has another action than that plan.
        misjudged: Vec<String>,
    },
    /// The state that `planground apply` keeps.
    Simulated(PathBuf),
    /// A simulated apply of git's last commit.
    Commit {
        id: String,
        /// The files and options that it needed and does not hold.
        uncommitted: Vec<String>,
    },
    /// There is a state or a commit, and it cannot be used.
    Unusable(Message),
    /// The files as they stand are taken to be the applied ones.
    Nothing,
}

pub struct Deployment {
    /// It plans against what `evidence` shows.
    pub workspace: Workspace,
    pub evidence: Evidence,
}

impl Deployment {
    /// The state at `path`, if there is one that holds any object. A move to a remote backend leaves
    /// an empty file behind, which says nothing about what exists.
    pub fn state_at(path: &Path) -> Result<Option<State>, Failure> {
        if path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0)
            || path.symlink_metadata().is_err()
        {
            return Ok(None);
        }
        Ok(Some(state_file::read(path)?).filter(|state| !state.is_empty()))
    }

    pub fn with_state(mut workspace: Workspace, state: State, evidence: Evidence) -> Self {
        workspace.start_from(state);
        Self { workspace, evidence }
    }

    pub fn without_state(
        mut workspace: Workspace,
        commit: Option<&Rc<Commit>>,
    ) -> Result<Self, Failure> {
        workspace.start_from(State::default());
        let folder = PathBuf::from(workspace.files.working_directory());
        let Some(commit) = commit.filter(|commit| commit.has_module(&folder)) else {
            return Ok(Self { workspace, evidence: Evidence::Nothing });
        };
        let files = Rc::new(CommittedFiles::new(workspace.files.clone(), commit.clone()));
        let mut committed = workspace.clone();
        committed.files = files.clone();
        let snapshot = plan(&committed)?;
        let applied = snapshot.apply();
        let evidence = match applied.diagnostics.first_error() {
            Some(_) if !files.differs.get() => Evidence::Nothing,
            Some(Failure { title, detail }) => Evidence::Unusable(message!(
                "cli-fix-commit-unplanned",
                commit = &commit.id,
                title = &*title,
                reason = detail
            )),
            None => {
                let uncommitted = uncommitted_inputs(&workspace, &files, &snapshot);
                let current = std::mem::replace(&mut workspace, applied.workspace());
                workspace.files = current.files;
                Evidence::Commit { id: commit.id.clone(), uncommitted }
            }
        };
        Ok(Self { workspace, evidence })
    }

    /// Plans the files with these texts, against what was applied. If nothing shows that, it is the
    /// files with `applied` texts.
    pub fn plan(&self, applied: &Rc<Texts>, texts: &Rc<Texts>) -> Result<Snapshot, Failure> {
        let plan_with = |mut workspace: Workspace, texts: &Rc<Texts>| {
            let base = self.workspace.files.clone();
            workspace.files = Rc::new(RewrittenFiles { base, texts: texts.clone() });
            plan(&workspace)
        };
        let workspace = match self.evidence {
            Evidence::Nothing => plan_with(self.workspace.clone(), applied)?.apply().workspace(),
            _ => self.workspace.clone(),
        };
        plan_with(workspace, texts)
    }
}

/// Downloaded modules are left out: a commit names their versions.
fn uncommitted_inputs(
    workspace: &Workspace,
    files: &CommittedFiles,
    snapshot: &Snapshot,
) -> Vec<String> {
    let data_dir = data_dir(workspace);
    let is_input = |path: &&PathBuf| {
        !path.starts_with(&data_dir) && !path.ends_with(".terraform.lock.hcl") && path.exists()
    };
    let uncommitted = files.uncommitted.borrow();
    let options = workspace.options.variables.iter().filter_map(|assignment| match assignment {
        Assignment::Flag(flag) => Some(format!("--var {}", flag.split('=').next()?)),
        Assignment::Environment { name, .. } => {
            snapshot.has_variable(name).then(|| format!("TF_VAR_{name}"))
        }
        // A pipe's name is in angle brackets.
        Assignment::File(name) => name.starts_with('<').then(|| name.clone()),
    });
    uncommitted.iter().filter(is_input).map(|path| shown_path(path)).chain(options).collect()
}
