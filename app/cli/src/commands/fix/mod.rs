//! `planground fix`

mod deployment;
mod git;
mod guard;
mod others;
mod real_plan;
mod report;
mod save;
mod survey;
mod views;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use planground_api::{Failure, Proposal, Workspace, message};

use super::Command;
use crate::arguments::{Arguments, Flag, invalid};
use crate::plan_file::PLAN_FILE_FLAGS;
use crate::root_module::{self, IGNORED_FLAGS, INPUT_FLAGS, RootModule};
use crate::terminal::Terminal;
use crate::{Status, draft, progress, state_file};
use deployment::{Deployment, Evidence};
use git::Commit;
use guard::Guard;
use report::Report;
use views::{FrozenFiles, real_path};

pub const COMMAND: Command = Command {
    name: "fix",
    summary: message!("cli-fix-summary"),
    help: message!("cli-fix-help"),
    flags: &[
        INPUT_FLAGS,
        PLAN_FILE_FLAGS,
        IGNORED_FLAGS,
        &[
            Flag::Switch("write"),
            Flag::Switch("commands"),
            Flag::Valued("key"),
            Flag::Valued("skip"),
        ],
    ],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let (here, may_write) = (Path::new("."), arguments.is_on("write"));
    let _lock = may_write.then(|| draft::lock(here));
    if may_write && save::undo_interrupted()? {
        terminal.remark(message!("cli-fix-undone"));
    }
    save::refuse_if_interrupted()?;

    let root = RootModule::open(here, arguments)?;
    let files = Rc::new(FrozenFiles::new(root.workspace.files.clone()));
    let mut workspace = root.workspace.clone();
    workspace.files = files.clone();
    let repository = crate::git::repository();
    let commit = repository.as_deref().and_then(Commit::last).map(Rc::new);
    let observed = root.real_plan.as_ref().map(|_| root.plan()).transpose()?;
    let own = match root.real_plan.as_ref().zip(observed.as_ref()) {
        None => own_deployment(workspace, arguments.last("state"), commit.as_ref())?,
        Some((plan, observed)) => {
            match real_plan::deployment(plan, observed, &workspace, arguments) {
                Some(deployment) => deployment,
                None => return real_plan::suggest(observed, &[], arguments, terminal),
            }
        }
    };
    progress::report(message!("cli-progress-planning"));
    let snapshot = root_module::plan(&own.workspace)?;
    if !snapshot.is_readable() {
        return super::plan::show(&root, &snapshot, &snapshot.diagnostics(), terminal)
            .and(Ok(Status::Failed));
    }

    let paths = |flag| arguments.all(flag).map(|path| real_path(Path::new(path)));
    let searched = paths("project").chain(repository).collect();
    let guard = Guard::new(&own, commit, searched, paths("skip").collect());
    let (address, key) = (arguments.operand()?, arguments.last("key"));
    let rewriting = match address {
        Some(address) => message!("cli-progress-rewriting-block", address = address),
        None => message!("cli-progress-rewriting"),
    };
    progress::report(rewriting.clone());
    let check = |proposal: &Proposal| {
        let verdict = guard.check(proposal);
        progress::report(rewriting.clone());
        verdict
    };
    let fixes = snapshot.checked_fixes(address, key, &check).map_err(invalid)?;
    if let Some(observed) = observed.filter(|_| fixes.made.is_empty()) {
        return real_plan::suggest(&observed, &fixes.declined, arguments, terminal);
    }
    let is_written = may_write && !fixes.files.is_empty();
    if is_written {
        save::save(&fixes.files, &files, &terminal.catalog)?;
    }
    let report = Report {
        fixes: &fixes,
        evidence: &own.evidence,
        others: guard.verdicts.take(),
        skipped: arguments.all("skip").collect(),
        reads_workspace: snapshot.reads_workspace(),
        is_written,
    };
    report.print(arguments.is_on("commands"), terminal)?;
    let is_unanswered = address.is_some() && fixes.made.is_empty();
    Ok(if is_unanswered || guard.has_refused.get() { Status::Failed } else { Status::Done })
}

/// Unlike `plan`, it reads a real state that was not named: the moves will be applied to that one.
fn own_deployment(
    workspace: Workspace,
    named_state: Option<&str>,
    commit: Option<&Rc<Commit>>,
) -> Result<Deployment, Failure> {
    if let Some(path) = named_state {
        return Ok(Deployment { workspace, evidence: Evidence::State(PathBuf::from(path)) });
    }
    let name = workspace.selected_workspace()?;
    let (real, simulated) = (state_file::real_path(&name), state_file::simulated_path(&name));
    Ok(if let Some(state) = Deployment::state_at(&real)? {
        Deployment::with_state(workspace, state, Evidence::State(real))
    } else if let Some(state) = Deployment::state_at(&simulated)? {
        Deployment::with_state(workspace, state, Evidence::Simulated(simulated))
    } else {
        Deployment::without_state(workspace, commit)?
    })
}
