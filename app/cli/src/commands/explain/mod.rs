//! `planground explain`

mod causes;
mod hint;
mod real_plan;
pub mod text;

use std::path::Path;

use planground_api::{Document, Failure, message};

use super::Command;
use crate::arguments::{Arguments, Flag, invalid};
use crate::plan_file::PLAN_FILE_FLAGS;
use crate::review::{REVIEW_FLAGS, Reporting};
use crate::root_module::{IGNORED_FLAGS, INPUT_FLAGS, PLAN_FLAGS, RootModule};
use crate::terminal::Terminal;
use crate::{Status, progress};

pub const COMMAND: Command = Command {
    name: "explain",
    summary: message!("cli-explain-summary"),
    help: message!("cli-explain-help"),
    flags: &[
        &[Flag::Switch("mermaid")],
        INPUT_FLAGS,
        PLAN_FLAGS,
        PLAN_FILE_FLAGS,
        IGNORED_FLAGS,
        REVIEW_FLAGS,
    ],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let (address, reporting) = (arguments.operand()?, Reporting::read(arguments)?);
    let wants_graph = arguments.is_on("mermaid");
    let root = RootModule::open(Path::new("."), arguments)?;
    let snapshot = root.plan()?;
    progress::report(message!("cli-progress-explaining"));
    let explanation = match address.filter(|_| snapshot.is_readable()) {
        None => snapshot.explain(),
        Some(address) => snapshot.explain_address(address).map_err(|reason| {
            invalid(message!("cli-explain-no-such", address = address, reason = reason))
        })?,
    };
    let (diagnostics, catalog) = (snapshot.diagnostics(), &terminal.catalog);
    let mut review = snapshot.review(explanation);
    if terminal.wants_json {
        terminal.print_json(&review.explanation.json(diagnostics.json(catalog), catalog))?;
    } else if reporting.wants_markdown {
        progress::report(message!("cli-progress-rewriting"));
        review.patch = snapshot.suggested_patch(&review);
        reporting.print_markdown(&[&review], terminal)?;
        terminal.report(&diagnostics.only_errors());
        root.advise(&snapshot, terminal);
    } else {
        let explanation = &review.explanation;
        if snapshot.is_readable() && wants_graph {
            let mut graph = Document::default();
            graph.plain(&explanation.causes.graph.mermaid(catalog));
            terminal.print(&graph)?;
            explanation.caveats.iter().for_each(|caveat| terminal.remark(caveat.text()));
        } else if snapshot.is_readable() {
            terminal.print(&text::document(explanation, snapshot.has_errors()))?;
        }
        terminal.report(&diagnostics);
        root.advise(&snapshot, terminal);
    }
    Ok(if snapshot.is_readable() { reporting.status(&[&review], terminal) } else { Status::Failed })
}
