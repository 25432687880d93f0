//! Reads a lesson's text.

mod commands;
mod front_matter;
mod markdown;
mod patch;
mod role;
mod script;

use planground_messages::message;

use crate::{Lesson, Mistake, limits};
use script::Script;

/// Whether a Markdown file means to be a lesson, sound or not.
pub fn is_lesson(text: &str) -> bool {
    front_matter::declares_lesson(&cleaned(text))
}

pub fn read(text: &str) -> Result<Lesson, Mistake> {
    if text.len() > limits::FILE_BYTES {
        return Err(Mistake { line: 1, why: message!("lesson-too-large") });
    }
    let text = cleaned(text);
    let (tool, body) = front_matter::read(&text)?;
    let mut script = Script::new(tool);
    for block in markdown::blocks(&text, body)? {
        script.add(block)?;
    }
    script.finish()
}

fn cleaned(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
