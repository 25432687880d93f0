//! Writes a rewrite: all of it or none, and never over an edit.
//!
//! No system replaces several files in one step, and half a rewrite can destroy everything:
//! `for_each` in a module, without the `moved` blocks in the root. So while the files are replaced,
//! a journal lies among them. It is a `.tf` file that does not parse, which keeps Terraform from
//! planning, and it holds the texts with which the next run undoes an interrupted one.

use std::io::{self, ErrorKind};
use std::path::Path;

use planground_api::answers::RewrittenFile;
use planground_api::{Catalog, Failure, Message, message};

use super::views::FrozenFiles;
use crate::disk::is_module_file;
use crate::draft::Draft;

const JOURNAL: &str = "planground-fix-interrupted.tf";

fn unwritable(path: &str, error: &io::Error) -> Failure {
    let detail = message!("cli-fix-unwritable", path = path, reason = error.to_string());
    Failure::new("Failed to write file", detail)
}

fn draft(path: &str, text: &str) -> Result<Draft, Failure> {
    Draft::new(Path::new(path), text).map_err(|error| unwritable(path, &error))
}

/// `read` is what the rewrite was proved on. A variable file that has changed spoils it too.
pub fn save(files: &[RewrittenFile], read: &FrozenFiles, catalog: &Catalog) -> Result<(), Failure> {
    let mut drafts = Vec::new();
    if files.len() > 1 {
        let texts = serde_json::to_string(files).map_err(|it| unwritable(JOURNAL, &it.into()))?;
        let text = format!("{}\n# {texts}\n", catalog.format(&message!("cli-fix-journal")));
        drafts.push((JOURNAL, draft(JOURNAL, &text)?));
    }
    for file in files {
        drafts.push((file.path.as_str(), draft(&file.path, &file.after)?));
    }
    if let Some(path) = read.first_changed() {
        return Err(Failure::new("File changed", message!("cli-fix-edited", path = path)));
    }
    for (path, draft) in drafts {
        if let Err(error) = draft.replace() {
            return undo_interrupted().and(Err(unwritable(path, &error)));
        }
    }
    if files.len() > 1 { remove_journal() } else { Ok(()) }
}

fn remove_journal() -> Result<(), Failure> {
    std::fs::remove_file(JOURNAL).map_err(|error| unwritable(JOURNAL, &error))
}

pub fn refuse_if_interrupted() -> Result<(), Failure> {
    match Path::new(JOURNAL).exists() {
        true => Err(interrupted(message!("cli-fix-interrupted", journal = JOURNAL))),
        false => Ok(()),
    }
}

fn interrupted(detail: Message) -> Failure {
    Failure::new("Interrupted rewrite", detail)
}

/// Puts back the files that an interrupted run had replaced, and says whether there was such a run.
pub fn undo_interrupted() -> Result<bool, Failure> {
    let journal = match std::fs::read_to_string(JOURNAL) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        read => read.map_err(|error| unwritable(JOURNAL, &error))?,
    };
    let edited = |path: &str| {
        interrupted(message!("cli-fix-interrupted-edited", path = path, journal = JOURNAL))
    };
    let texts = journal.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or_default();
    let files: Vec<RewrittenFile> = serde_json::from_str(texts).map_err(|_| edited(JOURNAL))?;
    let mut drafts = Vec::new();
    for RewrittenFile { path, before, after } in &files {
        match std::fs::read_to_string(path) {
            Ok(text) if text == *before => {}
            Ok(text) if text == *after && is_module_file(path) => {
                drafts.push((path, draft(path, before)?));
            }
            _ => return Err(edited(path)),
        }
    }
    for (path, draft) in drafts {
        draft.replace().map_err(|error| unwritable(path, &error))?;
    }
    remove_journal().and(Ok(true))
}
