//! Applies a `diff` fence. Edits are found by their lines, so there are no numbers to keep right.

use planground_messages::message;

use crate::{Fence, Mistake};

#[derive(Default)]
struct Edit {
    line: usize,
    old: String,
    new: String,
}

/// `charge` hears of the bytes that each edit searches.
pub fn apply(
    text: &str,
    diff: &Fence,
    mut charge: impl FnMut(usize) -> Result<(), Mistake>,
) -> Result<String, Mistake> {
    // With a line break before each line, the first too, only whole lines match.
    let mut text = format!("\n{text}");
    for Edit { line, old, new } in edits(diff)? {
        charge(text.len())?;
        if old.is_empty() {
            text.push_str(&new);
            continue;
        }
        let wanted = format!("\n{old}");
        match (text.find(&wanted), text.rfind(&wanted)) {
            (Some(first), Some(last)) if first == last => {
                text.replace_range(first + 1..first + wanted.len(), &new);
            }
            (Some(_), _) => return Err(Mistake { line, why: message!("lesson-edit-ambiguous") }),
            (None, _) => return Err(Mistake { line, why: message!("lesson-edit-unmatched") }),
        }
    }
    Ok(text.split_off(1))
}

fn edits(diff: &Fence) -> Result<Vec<Edit>, Mistake> {
    let mut edits = Vec::new();
    let mut edit = Edit { line: diff.line, ..Edit::default() };
    for (text, line) in diff.text.split_inclusive('\n').zip(diff.line..) {
        match text.split_at_checked(1) {
            Some(("-", rest)) => edit.old.push_str(rest),
            Some(("+", rest)) => edit.new.push_str(rest),
            // Editors trim the space from an empty line of context.
            Some((mark @ (" " | "\n"), rest)) => {
                let kept = if mark == " " { rest } else { mark };
                edit.old.push_str(kept);
                edit.new.push_str(kept);
            }
            _ if text.starts_with("@@") => {
                edits.push(std::mem::take(&mut edit));
                edit.line = line + 1;
            }
            _ => return Err(Mistake { line, why: message!("lesson-edit-unmarked") }),
        }
    }
    edits.push(edit);
    Ok(edits)
}
