//! `planground fix`

use std::io::Write;
use std::path::Path;

use planground_api::answers::{Fixes, RewrittenFile};
use planground_api::{Failure, message};

use super::Command;
use crate::Status;
use crate::arguments::{Arguments, Flag, invalid};
use crate::root_module::{IGNORED_FLAGS, INPUT_FLAGS, RootModule};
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

fn run(arguments: &Arguments, terminal: &Terminal) -> Result<Status, Failure> {
    let root = RootModule::open(Path::new("."), arguments)?;
    let snapshot = root.plan()?;
    if !snapshot.is_readable() {
        return super::plan::show(&root, &snapshot, &snapshot.diagnostics(), terminal)
            .and(Ok(Status::Failed));
    }
    let address = arguments.operand()?;
    let fixes = snapshot.fixes(address, arguments.last("key")).map_err(invalid)?;
    let writes = arguments.is_on("write") && !fixes.files.is_empty();
    if writes {
        save(&fixes.files)?;
    }
    if terminal.wants_json {
        terminal.print_json(&fixes.json(patch(&fixes), writes, &terminal.catalog))?;
    } else {
        print(&fixes, arguments, terminal)?;
    }
    let is_unanswered = address.is_some() && fixes.made.is_empty();
    Ok(if is_unanswered { Status::Failed } else { Status::Done })
}

/// Standard output holds only the patch or the commands, so that it can be piped.
fn print(fixes: &Fixes, arguments: &Arguments, terminal: &Terminal) -> Result<(), Failure> {
    let moves = fixes.made.iter().flat_map(|rewrite| &rewrite.moves);
    terminal.write(&match arguments.is_on("commands") {
        true => moves.map(|it| format!("{}\n", it.command)).collect(),
        false => patch(fixes),
    })?;
    fixes.made.iter().for_each(|rewrite| terminal.remark(rewrite.description.clone()));
    for declined in &fixes.declined {
        let (block, reason) = (&declined.block, declined.reason.clone());
        terminal.remark(match declined.keys.is_empty() {
            false => message!("cli-fix-choose-key", block = block, reason = reason),
            true => message!("cli-fix-declined", block = block, reason = reason),
        });
    }
    terminal.remark(match fixes.made.last().map(|rewrite| rewrite.totals) {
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

fn patch(fixes: &Fixes) -> String {
    let file = |RewrittenFile { path, before, after }: &RewrittenFile| {
        let diff = similar::TextDiff::from_lines(before, after);
        diff.unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string()
    };
    fixes.files.iter().map(file).collect()
}

/// Every new text is complete on disk before the first file is replaced.
fn save(files: &[RewrittenFile]) -> Result<(), Failure> {
    let failure = |path: &str, error: std::io::Error| {
        let detail = message!("cli-fix-unwritable", path = path, reason = error.to_string());
        Failure::new("Failed to write file", detail)
    };
    let draft = |path: &str, text: &str| {
        let target = std::fs::canonicalize(path)?;
        let mut draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().set_permissions(target.metadata()?.permissions())?;
        Ok((draft, target))
    };
    let drafts =
        files.iter().map(|it| draft(&it.path, &it.after).map_err(|error| failure(&it.path, error)));
    for ((draft, target), path) in
        drafts.collect::<Result<Vec<_>, _>>()?.into_iter().zip(files.iter().map(|file| &file.path))
    {
        draft.persist(target).map_err(|it| failure(path, it.error))?;
    }
    Ok(())
}
