//! `planground apply`

use planground_core::diag::{Diagnostic, merge_repeats};
use planground_core::message;
use planground_core::plan::Summary;
use planground_core::render::{self, Document, Style};
use planground_core::state::State;

use super::{Command, plan};
use crate::Status;
use crate::arguments::Arguments;
use crate::project::{self, IGNORED_FLAGS, INPUT_FLAGS, PLAN_FLAGS, Project};
use crate::state_file::{Claim, StateFile};
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "apply",
    summary: message!("cli-apply-summary"),
    help: message!("cli-apply-help"),
    flags: &[INPUT_FLAGS, PLAN_FLAGS, IGNORED_FLAGS],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Diagnostic> {
    let folder = project::folder(arguments)?;
    // What is made from a real state holds its secrets, so it is not written anywhere.
    let keeps_state = arguments.last("state").is_none();
    let claim = keeps_state.then(|| StateFile::in_folder(&folder).claim()).transpose()?;
    let project = Project::open(&folder, arguments)?;
    let outcome = project.plan()?;
    if outcome.has_errors() {
        return plan::show(&project, &outcome, &outcome.diagnostics, terminal)
            .and(Ok(Status::Failed));
    }
    let applied = outcome.apply();
    let mut diagnostics =
        merge_repeats([outcome.diagnostics.clone(), applied.diagnostics].concat());
    if let Some(claim) = &claim {
        diagnostics.extend(claim.save(&applied.state, project.options.dialect).err());
    }
    plan::show(&project, &outcome, &diagnostics, terminal)?;
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Ok(Status::Failed);
    }
    if !terminal.wants_json {
        terminal.print(&conclusion(outcome.plan.summary(), &applied.state, claim.as_ref()))?;
    }
    Ok(Status::Done)
}

fn conclusion(summary: Summary, state: &State, claim: Option<&Claim>) -> Document {
    let Summary { add, change, destroy, .. } = summary;
    let mut document = Document::default();
    document.paragraph(
        Style::Success,
        message!("cli-applied", add = add, change = change, destroy = destroy),
    );
    let kept = claim.map(|claim| message!("cli-state-kept", path = claim.path()));
    document.prose(Style::Plain, kept.unwrap_or(message!("cli-state-not-kept")));
    document.plain("\n");
    if !state.outputs.is_empty() {
        document.paragraph(Style::Success, message!("cli-outputs"));
        document.plain("\n");
    }
    for (name, output) in &state.outputs {
        let text = if output.sensitive {
            "<sensitive>".into()
        } else {
            render::value::console(&output.value)
        };
        document.format(Style::Plain, format_args!("{name} = {text}\n"));
    }
    document
}
