//! `planground apply`

use planground_api::answers::Totals;
use planground_api::{Applied, Document, Failure, Style, message};

use super::{Command, plan};
use crate::arguments::Arguments;
use crate::root_module::{self, IGNORED_FLAGS, INPUT_FLAGS, PLAN_FLAGS, RootModule};
use crate::state_file::Claim;
use crate::terminal::Terminal;
use crate::{Status, progress};

pub const COMMAND: Command = Command {
    name: "apply",
    summary: message!("cli-apply-summary"),
    help: message!("cli-apply-help"),
    flags: &[INPUT_FLAGS, PLAN_FLAGS, IGNORED_FLAGS],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let root = RootModule::open_to_apply(&root_module::folder(arguments)?, arguments)?;
    let snapshot = root.plan()?;
    if snapshot.has_errors() {
        return plan::show(&root, &snapshot, &snapshot.diagnostics(), terminal)
            .and(Ok(Status::Failed));
    }
    progress::report(message!("cli-progress-applying"));
    let mut applied = snapshot.apply();
    if let Some(claim) = &root.claim
        && let Err(failure) = claim.save(&applied.state, snapshot.dialect())
    {
        applied.diagnostics.push(failure);
    }
    plan::show(&root, &snapshot, &applied.diagnostics, terminal)?;
    if applied.diagnostics.has_errors() {
        return Ok(Status::Failed);
    }
    if !terminal.wants_json {
        terminal.print(&conclusion(snapshot.totals(), &applied, root.claim.as_ref()))?;
    }
    Ok(Status::Done)
}

fn conclusion(totals: Totals, applied: &Applied, claim: Option<&Claim>) -> Document {
    let (Totals { add, change, destroy, .. }, outputs) = (totals, applied.outputs());
    let mut document = Document::default();
    document.paragraph(
        Style::Success,
        message!("cli-applied", add = add, change = change, destroy = destroy),
    );
    let kept = claim.map(|claim| message!("cli-state-kept", path = claim.path()));
    document.prose(Style::Plain, kept.unwrap_or(message!("cli-state-not-kept")));
    document.plain("\n");
    if !outputs.is_empty() {
        document.paragraph(Style::Success, message!("cli-outputs"));
        document.plain("\n");
    }
    for (name, text) in outputs {
        document.format(Style::Plain, format_args!("{name} = {text}\n"));
    }
    document
}
