//! `fix --plan`: rewrites are proved against the plan's state. Failing that, its values suggest moves.

use planground_api::answers::json::{self, Said};
use planground_api::answers::{Caveat, Declined, Fixes, PlanFiles, Rewrite, SavingMoves, Totals};
use planground_api::{Failure, RealPlan, Snapshot, Workspace, message};

use super::deployment::{Deployment, Evidence};
use super::report::why_declined;
use crate::arguments::{Arguments, invalid};
use crate::terminal::Terminal;
use crate::{Status, plan_file};

/// `None` unless the workspace has the plan's files.
pub fn deployment(
    plan: &RealPlan,
    observed: &Snapshot,
    workspace: &Workspace,
    arguments: &Arguments,
) -> Option<Deployment> {
    observed.plan_files().filter(|files| *files == PlanFiles::Used)?;
    let name = plan_file::name(arguments.last("plan")?).to_owned();
    let evidence = Evidence::Plan { name, misjudged: observed.misjudged_by_simulation() };
    Some(Deployment { workspace: plan.simulation(workspace)?, evidence })
}

/// `declined` says why no rewrite was made.
pub fn suggest(
    observed: &Snapshot,
    declined: &[Declined],
    arguments: &Arguments,
    terminal: &Terminal,
) -> Result<Status, Failure> {
    let (address, caveats) = (arguments.operand()?, observed.caveats());
    let savings = &observed.saving_moves(address).map_err(invalid)?;
    if arguments.is_on("write") && !savings.is_empty() {
        return Err(Failure::new("Nothing to write", message!("cli-real-plan-no-write")));
    }
    if terminal.wants_json {
        terminal.print_json(&document(savings, declined, &caveats, arguments, terminal))?;
    } else {
        terminal.write(&match arguments.is_on("commands") {
            true => savings.iter().map(SavingMoves::commands).collect(),
            false => savings.iter().map(as_hcl).collect::<Vec<_>>().join("\n"),
        })?;
        let descriptions = savings.iter().map(|it| it.description.clone());
        let nothing = savings.is_empty().then(|| message!("cli-real-plan-no-moves"));
        let remarks = declined.iter().map(why_declined).chain(descriptions).chain(nothing);
        let advice = observed.plan_files().and_then(plan_file::advice);
        for remark in remarks.chain(caveats.iter().map(Caveat::text)).chain(advice) {
            terminal.remark(remark);
        }
    }
    let is_unanswered = address.is_some() && savings.is_empty();
    Ok(if is_unanswered { Status::Failed } else { Status::Done })
}

/// Commands become comments, so that the output can always be added to a `.tf` file.
fn as_hcl(saving: &SavingMoves) -> String {
    let comments = || saving.moves.iter().flat_map(|it| ["# ", &it.command, "\n"]).collect();
    saving.blocks.clone().unwrap_or_else(comments)
}

fn document(
    savings: &[SavingMoves],
    declined: &[Declined],
    caveats: &[Caveat],
    arguments: &Arguments,
    terminal: &Terminal,
) -> json::SuggestedFixes {
    let rewrite = |saving: &SavingMoves| Rewrite {
        description: saving.description.clone(),
        edits: Vec::new(),
        moves: saving.moves.clone(),
        totals: Totals::default(),
        caveats: caveats.to_vec(),
        harm_elsewhere: None,
        moves_nothing: false,
        has_errors: false,
        notes: Vec::new(),
        remaining_shift: None,
        needs_commands: saving.blocks.is_none(),
    };
    let made = savings.iter().map(rewrite).collect();
    let fixes = Fixes { made, declined: declined.to_vec(), ..Fixes::default() };
    let name = arguments.last("plan").map(|path| plan_file::name(path).to_owned());
    let assumption = Said::new(&message!("cli-real-plan-unplanned"), &terminal.catalog);
    json::SuggestedFixes {
        checked: json::CheckedFixes {
            fixes: fixes.json(String::new(), false, &terminal.catalog),
            proved: false,
            applied: json::Applied { source: "plan", name },
            assumptions: vec![assumption],
            others: Vec::new(),
        },
        blocks: savings.iter().filter_map(|it| it.blocks.as_deref()).collect(),
    }
}
