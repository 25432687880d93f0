//! `planground fix`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::rc::Rc;

use planground_core::addr::Target;
use planground_core::analysis::fixes::{Repair, Request, repair};
use planground_core::analysis::rewrite::{Declined, Move};
use planground_core::diag::Diagnostic;
use planground_core::engine::{self, Outcome};
use planground_core::value::Json;
use planground_core::{Message, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag, invalid};
use crate::project::{IGNORED_FLAGS, INPUT_FLAGS, Project};
use crate::terminal::Terminal;

pub const COMMAND: Command = Command {
    name: "fix",
    summary: message!("cli-fix-summary"),
    help: message!("cli-fix-help"),
    flags: &[
        INPUT_FLAGS,
        IGNORED_FLAGS,
        &[Flag::Switch("write"), Flag::Switch("commands"), Flag::Valued("key")],
    ],
    run,
};

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Diagnostic> {
    let project = Project::open(Path::new("."), arguments)?;
    let outcome = project.plan()?;
    if outcome.config().has_syntax_error || outcome.config().root().files.is_empty() {
        return super::plan::show(&project, &outcome, &outcome.diagnostics, terminal)
            .and(Ok(Status::Failed));
    }
    let address = arguments.operand()?.map(|text| engine::parse_address(outcome.sources(), text));
    let address: Option<Target> = address.transpose().map_err(invalid)?;
    let repair =
        repair(&outcome, &Request { address: address.as_ref(), key: arguments.last("key") });
    let writes = arguments.is_on("write") && !repair.files.is_empty();
    if writes {
        save(&repair.files)?;
    }
    if terminal.wants_json {
        terminal.print_json(&document(&repair, &outcome, writes, terminal))?;
    } else {
        print(&repair, &outcome, arguments, terminal)?;
    }
    let is_unanswered = address.is_some() && repair.made.is_empty();
    Ok(if is_unanswered { Status::Failed } else { Status::Done })
}

/// Standard output holds only the patch or the commands, so that it can be piped.
fn print(
    repair: &Repair,
    outcome: &Outcome,
    arguments: &Arguments,
    terminal: &Terminal,
) -> Result<(), Diagnostic> {
    let moves = repair.made.iter().flat_map(|rewrite| &rewrite.moves);
    terminal.write(&match arguments.is_on("commands") {
        true => moves.map(|it| it.command(outcome.dialect()) + "\n").collect(),
        false => patch(repair, outcome),
    })?;
    repair.made.iter().for_each(|rewrite| terminal.remark(rewrite.description.clone()));
    for (block, declined) in &repair.declined {
        let (block, reason) = (block.to_string(), declined.explain());
        terminal.remark(match declined {
            Declined::ChooseKey(_) => {
                message!("cli-fix-choose-key", block = block, reason = reason)
            }
            Declined::Because(_) => message!("cli-fix-declined", block = block, reason = reason),
        });
    }
    terminal.remark(match repair.made.last().map(|rewrite| rewrite.summary) {
        None => message!("cli-fix-nothing"),
        Some(plan) => message!(
            "cli-fix-proved",
            add = plan.add,
            change = plan.change,
            destroy = plan.destroy,
            next = match arguments.is_on("write") {
                true => message!("cli-fix-written"),
                false => message!("cli-fix-not-written"),
            },
        ),
    });
    Ok(())
}

fn patch(repair: &Repair, outcome: &Outcome) -> String {
    let file = |(path, text): (&String, &String)| {
        let old = outcome.sources().find(path)?;
        let diff = similar::TextDiff::from_lines(&old.text, text);
        Some(diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string())
    };
    repair.files.iter().filter_map(file).collect()
}

/// Every new text is complete on disk before the first file is replaced.
fn save(files: &BTreeMap<String, String>) -> Result<(), Diagnostic> {
    let failure = |path: &str, error: std::io::Error| {
        let detail = message!("cli-fix-unwritable", path = path, reason = error.to_string());
        Diagnostic::error("Failed to write file", detail)
    };
    let draft = |path: &str, text: &str| {
        let target = std::fs::canonicalize(path)?;
        let mut draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().set_permissions(target.metadata()?.permissions())?;
        Ok((draft, target))
    };
    let drafts = files.iter().map(|(path, text)| draft(path, text).map_err(|it| failure(path, it)));
    for ((draft, target), path) in
        drafts.collect::<Result<Vec<_>, _>>()?.into_iter().zip(files.keys())
    {
        draft.persist(target).map_err(|it| failure(path, it.error))?;
    }
    Ok(())
}

fn document(repair: &Repair, outcome: &Outcome, written: bool, terminal: &Terminal) -> Json {
    let said = |message: &Message| {
        [("code", (*message.code).into()), ("text", Json::String(terminal.catalog.format(message)))]
    };
    let moved = |it: &Move| {
        let ends = [("from", it.from.to_string()), ("to", it.to.to_string())];
        let all = ends.into_iter().chain([("command", it.command(outcome.dialect()))]);
        Json::object(all.map(|(name, text)| (name, Json::String(text))))
    };
    let made = repair.made.iter().map(|rewrite| {
        let moves = ("moves", Json::Array(rewrite.moves.iter().map(moved).collect()));
        Json::object(said(&rewrite.description).into_iter().chain([moves]))
    });
    let declined = repair.declined.iter().map(|(block, declined)| {
        let keys: &[Rc<str>] = if let Declined::ChooseKey(keys) = declined { keys } else { &[] };
        let keys = ("keys", Json::Array(keys.iter().map(|key| (**key).into()).collect()));
        let address = ("address", Json::String(block.to_string()));
        Json::object([address].into_iter().chain(said(&declined.explain())).chain([keys]))
    });
    Json::object([
        ("format_version", "1.0".into()),
        ("fixes", Json::Array(made.collect())),
        ("declined", Json::Array(declined.collect())),
        ("patch", Json::String(patch(repair, outcome))),
        (
            "files",
            Json::object(repair.files.iter().map(|(path, text)| (path, text.as_str().into()))),
        ),
        ("written", Json::Bool(written)),
    ])
}
