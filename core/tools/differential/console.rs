//! Asks the real console thousands of questions in one process.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::inputs::{MARKED, UNKNOWN};

/// A line that prints as itself, and so parts one answer from the next.
const SEPARATOR: &str = "\"-- next --\"\n";

/// What the console printed for each line, or `Error: TITLE`.
pub fn ask(binary: &str, lines: &[String]) -> io::Result<Vec<String>> {
    let folder =
        std::env::temp_dir().join(format!("planground-differential-{}", std::process::id()));
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("main.tf"), declarations())?;
    let mut answers = Vec::new();
    while answers.len() < lines.len() {
        let printed = session(binary, &folder, &lines[answers.len()..])?;
        let mut printed: Vec<_> = printed.split(SEPARATOR).collect();
        let unfinished = printed.pop().unwrap_or_default();
        answers.extend(printed.into_iter().map(answer));
        if answers.len() < lines.len() {
            if !unfinished.contains("panic") {
                return Err(io::Error::other(format!("{binary} stopped: {unfinished}")));
            }
            answers.push(CRASH.to_owned());
        }
    }
    fs::remove_dir_all(folder)?;
    Ok(answers)
}

/// The answer for a line on which the tool panicked.
pub const CRASH: &str = "Crash";

fn declarations() -> String {
    let unknown = UNKNOWN.map(|(name, ty, _)| format!("variable \"{name}\" {{ type = {ty} }}\n"));
    let marked = MARKED.map(|(name, mark, _)| {
        format!("variable \"{name}\" {{\n  default = \"a\"\n  {mark} = true\n}}\n")
    });
    unknown.concat() + &marked.concat()
}

/// Piped input would stop at the first error, so `script` lends the console a terminal.
fn session(binary: &str, folder: &Path, lines: &[String]) -> io::Result<String> {
    let questions: String = lines.iter().flat_map(|line| [line, "\n", SEPARATOR]).collect();
    fs::write(folder.join("questions"), questions + "exit\n")?;
    Command::new("script")
        .args(["-qec", &format!("{binary} console -no-color >answers 2>&1"), "/dev/null"])
        .current_dir(folder)
        .env("CHECKPOINT_DISABLE", "1")
        .stdin(File::open(folder.join("questions"))?)
        .stdout(Stdio::null())
        .status()?;
    Ok(String::from_utf8_lossy(&fs::read(folder.join("answers"))?).into_owned())
}

fn answer(printed: &str) -> String {
    if printed.contains("runtime/debug.Stack") {
        return CRASH.to_owned();
    }

    let error = printed.lines().find(|line| line.starts_with("Error: "));
    error.unwrap_or(printed.trim_matches('\n')).to_owned()
}
