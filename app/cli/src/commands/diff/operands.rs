//! Works out what BASE and HEAD name: folders, git revisions or the working tree.

use std::path::{Path, PathBuf};

use planground_api::{Failure, Message, Revision, message};

use super::folder;
use super::repository::Repository;
use crate::arguments::invalid;
use crate::git;

pub struct Operands {
    pub base: Revision,
    pub head: Revision,
    /// The real paths of the folders at which they start, the head's first.
    pub tops: Vec<PathBuf>,
}

enum Operand {
    Folder(PathBuf),
    Commit(String),
    /// With a folder on the other side, the current folder.
    WorkingTree,
}

fn refuse(detail: Message) -> Failure {
    Failure::new("Invalid revision", detail)
}

fn git_failed(reason: String) -> Failure {
    Failure::new("Failed to read the repository", message!("cli-diff-git-failed", reason = reason))
}

fn here() -> &'static Path {
    Path::new(".")
}

pub fn read(words: &[String]) -> Result<Operands, Failure> {
    let (base, head) = match words {
        [] => return Err(invalid(message!("cli-diff-no-base"))),
        [only] if Path::new(only).exists() || !only.contains("..") => {
            (operand(only)?, Operand::WorkingTree)
        }
        [only] => range(only)?,
        [base, head] => (operand(base)?, operand(head)?),
        [_, _, extra, ..] => return Err(invalid(message!("cli-extra-word", word = extra))),
    };
    match (base, head) {
        (Operand::Folder(base), Operand::Folder(head)) => folders(&base, &head),
        (Operand::Folder(base), Operand::WorkingTree) => folders(&base, here()),
        (base, head) => in_repository(base, head),
    }
}

/// `A..B`, or `A...B` from their merge base. Without `B`, the head is the working tree.
fn range(word: &str) -> Result<(Operand, Operand), Failure> {
    let from_merge_base = word.split_once("...");
    let ends = from_merge_base
        .or(word.split_once(".."))
        .filter(|(base, head)| !base.is_empty() && !base.ends_with('/') && !head.starts_with('/'));
    let (first, second) = ends.ok_or_else(|| unknown(word))?;
    let commit = |name| commit(name).ok_or_else(|| unknown(name));
    let (mut base, head) =
        (commit(first)?, commit(if second.is_empty() { "HEAD" } else { second })?);
    if from_merge_base.is_some() {
        let found = git::line(here(), &["merge-base", &base, &head]);
        base = found.map_err(|_| refuse(message!("cli-diff-no-merge-base", range = word)))?;
    }
    let head = if second.is_empty() { Operand::WorkingTree } else { Operand::Commit(head) };
    Ok((Operand::Commit(base), head))
}

fn commit(name: &str) -> Option<String> {
    let words =
        ["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")];
    git::line(here(), &words).ok()
}

fn unknown(word: &str) -> Failure {
    refuse(match git::line(here(), &["rev-parse", "--is-shallow-repository"]).as_deref() {
        _ if Path::new(word).is_file() => message!("cli-diff-file", name = word),
        Ok("true") => message!("cli-diff-unknown-shallow", name = word),
        Ok(_) => message!("cli-diff-unknown", name = word),
        Err(reason) => message!("cli-diff-no-repository", name = word, reason = reason),
    })
}

fn operand(word: &str) -> Result<Operand, Failure> {
    match (Path::new(word).is_dir(), commit(word)) {
        (true, Some(_)) => Err(refuse(message!("cli-diff-ambiguous", name = word))),
        (true, None) => Ok(Operand::Folder(word.into())),
        (false, Some(id)) => Ok(Operand::Commit(id)),
        (false, None) => Err(unknown(word)),
    }
}

fn open_folder(path: &Path) -> Result<(Revision, PathBuf), Failure> {
    let opened = folder::revision(path).and_then(|it| Ok((it, path.canonicalize()?)));
    opened.map_err(|error| crate::root_module::unreadable(path, &error))
}

fn folders(base: &Path, head: &Path) -> Result<Operands, Failure> {
    let ((base, base_top), (head, head_top)) = (open_folder(base)?, open_folder(head)?);
    if base_top != head_top && base_top.starts_with(&head_top) {
        let name = folder::name_in(&head_top, &base_top).unwrap_or_default();
        return Err(refuse(message!("cli-diff-nested", name = name)));
    }
    Ok(Operands { base, head, tops: vec![head_top, base_top] })
}

/// A folder beside a commit is another copy of the whole repository, unless it is this one.
fn in_repository(base: Operand, head: Operand) -> Result<Operands, Failure> {
    let (work_tree, current) = (git::repository(), here().canonicalize().unwrap_or_default());
    let top = work_tree.clone().unwrap_or(current.clone());
    let repository = Repository::open(&top, work_tree.is_none()).map_err(git_failed)?;
    let own = |operand| match operand {
        Operand::Folder(path) if path.canonicalize().is_ok_and(|it| it == top || it == current) => {
            Operand::WorkingTree
        }
        other => other,
    };
    let mut tops = vec![top.clone()];
    let mut open = |operand| match operand {
        Operand::Commit(id) => repository.commit(&id).map_err(git_failed),
        Operand::Folder(path) => open_folder(&path).map(|(revision, top)| {
            tops.insert(0, top);
            revision
        }),
        Operand::WorkingTree => open_folder(&top).map(|(revision, _)| revision),
    };
    let (base, head) = match (own(base), own(head)) {
        (Operand::Commit(id), Operand::WorkingTree) => {
            repository.commit_and_working_tree(&id).map_err(git_failed)?
        }
        (Operand::WorkingTree, Operand::Commit(id)) => {
            let (committed, working) =
                repository.commit_and_working_tree(&id).map_err(git_failed)?;
            (working, committed)
        }
        (base, head) => (open(base)?, open(head)?),
    };
    Ok(Operands { base, head, tops })
}
