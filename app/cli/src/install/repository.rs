//! Clones with the user's own `git`, which knows their keys and settings. No shell is involved.

use std::path::Path;
use std::process::{Command, Stdio};

use planground_api::{Message, message};

/// In a git hook these name the user's own repository, which the clone must leave alone.
const OF_OUTER_REPOSITORY: [&str; 4] = ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GIT_PREFIX"];

pub fn clone(
    url: &str,
    reference: Option<&str>,
    depth: Option<&str>,
    target: &Path,
) -> Result<(), Message> {
    if let Some(option) = reference.filter(|it| it.starts_with('-')) {
        return Err(message!("cli-install-bad-ref", name = option));
    }
    std::fs::create_dir(target)
        .map_err(|error| message!("cli-install-git", reason = error.to_string()))?;
    let mut options = Vec::from_iter(depth.map(|depth| format!("--depth={depth}")));
    // A shallow clone has only the branch or tag that it is asked for.
    options.extend(reference.filter(|_| depth.is_some()).map(|name| format!("--branch={name}")));
    let options = options.iter().map(String::as_str);
    git(target, ["clone", "--quiet"].into_iter().chain(options).chain(["--", url, "."]))?;
    if let (Some(name), None) = (reference, depth) {
        git(target, ["checkout", "--quiet", name, "--"])?;
    }
    match target.join(".gitmodules").exists() {
        true => git(target, ["submodule", "--quiet", "update", "--init", "--recursive"]),
        false => Ok(()),
    }
}

fn git<'a>(folder: &Path, words: impl IntoIterator<Item = &'a str>) -> Result<(), Message> {
    let mut command = Command::new("git");
    command.args(words).current_dir(folder).stdin(Stdio::null());
    for name in OF_OUTER_REPOSITORY {
        command.env_remove(name);
    }
    // Git may ask for a password.
    let _pause = crate::progress::pause();
    let reason = match command.output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => error.to_string(),
    };
    Err(message!("cli-install-git", reason = reason))
}
