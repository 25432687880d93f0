//! `planground plan`

use planground_core::diag::Diagnostic;
use planground_core::engine::Outcome;
use planground_core::{message, render};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag};
use crate::project::{self, IGNORED_FLAGS, INPUT_FLAGS, PLAN_FLAGS, Project};
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "plan",
    summary: message!("cli-plan-summary"),
    help: message!("cli-plan-help"),
    flags: &[INPUT_FLAGS, PLAN_FLAGS, IGNORED_FLAGS, &[Flag::Switch("detailed-exitcode")]],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Diagnostic> {
    let project = Project::open(&project::folder(arguments)?, arguments)?;
    let outcome = project.plan()?;
    show(&project, &outcome, &outcome.diagnostics, terminal)?;
    let status = if outcome.has_errors() {
        Status::Failed
    } else if arguments.is_on("detailed-exitcode") && outcome.plan.has_changes() {
        Status::ChangesPending
    } else {
        Status::Done
    };
    // The process is about to end, which frees every value at once.
    std::mem::forget((project, outcome));
    Ok(status)
}

/// As text, a plan with errors is not shown: its totals would understate the damage.
pub fn show(
    project: &Project,
    outcome: &Outcome,
    diagnostics: &[Diagnostic],
    terminal: &Terminal,
) -> Result<(), Diagnostic> {
    let (plan, sources, dialect) = (&outcome.plan, outcome.sources(), project.options.dialect);
    if terminal.wants_json {
        return terminal.print_json(&render::json::plan(
            plan,
            diagnostics,
            sources,
            dialect,
            &terminal.catalog,
        ));
    }
    if !outcome.has_errors() {
        terminal.print(&render::plan(plan, dialect))?;
    }
    terminal.report(diagnostics, sources);
    project.advise(terminal);
    Ok(())
}
