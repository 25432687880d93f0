//! The console: what must be said beside an answer, and earlier input.

use planground_messages::{Message, message};
use planground_protocol::{Diagnostic, Evaluated, Outcome, Report, Shown};

use crate::summary;

/// Answers come from the last text that parsed, which `latest` may not be.
pub fn remark(answer: &Result<Evaluated, Vec<Diagnostic>>, latest: &Report) -> Option<Message> {
    let error = summary::brief(summary::errors(latest).next()?, latest);
    match answer {
        _ if latest.outcome == Outcome::Unparsed => {
            Some(message!("ui-console-stale", error = error))
        }
        Ok(Evaluated { value: Shown::Failed, .. }) => Some(message!("ui-console-failed")),
        _ => None,
    }
}

/// Walks through earlier input with the arrow keys.
#[derive(Debug, Default)]
pub struct History {
    lines: Vec<String>,
    /// How many lines back the input is.
    back: usize,
    /// What had been typed before the first press of the up arrow.
    unsent: String,
}

impl History {
    pub fn record(&mut self, line: &str) {
        if self.lines.last().is_none_or(|last| last != line) {
            self.lines.push(line.to_owned());
        }
        self.back = 0;
    }

    pub fn older(&mut self, typed: &str) -> Option<&str> {
        let index = self.lines.len().checked_sub(self.back + 1)?;
        if self.back == 0 {
            typed.clone_into(&mut self.unsent);
        }
        self.back += 1;
        Some(&self.lines[index])
    }

    pub fn newer(&mut self) -> Option<&str> {
        self.back = self.back.checked_sub(1)?;
        Some(self.lines.get(self.lines.len() - self.back).unwrap_or(&self.unsent))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walking_back_and_forth_keeps_what_was_being_typed() {
        let mut history = History::default();
        ["one", "two", "two"].into_iter().for_each(|line| history.record(line));
        assert_eq!(history.older("thr"), Some("two"));
        assert_eq!(history.older("two"), Some("one"));
        assert_eq!(history.older("one"), None);
        assert_eq!(history.newer(), Some("two"));
        assert_eq!(history.newer(), Some("thr"));
        assert_eq!(history.newer(), None);
    }
}
