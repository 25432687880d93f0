//! The lines of a `setup` fence.

use planground_messages::{Message, message};

use crate::Run;

pub enum Command {
    /// A run holds only its options yet.
    Apply(Run),
    Plan(Run),
    Remove(Vec<String>),
    Reset,
}

/// `None` for an empty line or a comment.
pub fn read(text: &str, line: usize) -> Result<Option<Command>, Message> {
    let words = shlex::split(text).ok_or(message!("lesson-command-quotes"))?;
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    Ok(Some(match words.as_slice() {
        [] => return Ok(None),
        ["terraform" | "tofu", "apply", rest @ ..] => Command::Apply(options(rest, line)?),
        ["terraform" | "tofu", "plan", rest @ ..] => Command::Plan(options(rest, line)?),
        ["rm", paths @ ..] => Command::Remove(paths.iter().map(|&path| path.into()).collect()),
        ["reset"] => Command::Reset,
        _ => return Err(message!("lesson-command-unknown")),
    }))
}

fn options(words: &[&str], line: usize) -> Result<Run, Message> {
    let (mut run, mut words) = (Run { line, ..Run::default() }, words.iter().copied());
    while let Some(word) = words.next() {
        let invalid = || message!("lesson-option-invalid", option = word);
        let option = word.strip_prefix("--").or(word.strip_prefix('-')).ok_or_else(invalid)?;
        let (name, joined) =
            option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
        let mut value = || joined.or_else(|| words.next()).ok_or_else(invalid);
        match name {
            "target" => run.targets.push(value()?.into()),
            "exclude" => run.excludes.push(value()?.into()),
            "replace" => run.replacements.push(value()?.into()),
            "var" => {
                let (name, text) = value()?.split_once('=').ok_or_else(invalid)?;
                run.variables.insert(name.into(), text.into());
            }
            "destroy" if joined.is_none() => run.destroy = true,
            "auto-approve" => {}
            _ => return Err(invalid()),
        }
    }
    Ok(run)
}
