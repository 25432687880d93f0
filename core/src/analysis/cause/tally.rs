//! Counts changes for a headline: "replaces 1 object and updates 2".

use crate::plan::{Action, ResourceChange};
use crate::{Message, message};

/// The worst first. Each selects a verb in `cause-verb`.
const VERBS: [&str; 7] = ["delete", "replace", "undecided", "update", "forget", "create", "read"];

#[derive(Default)]
pub struct Tally([usize; VERBS.len()]);

impl Tally {
    pub fn add(&mut self, change: &ResourceChange) {
        let verb = match change.action {
            Action::NoOp => return,
            Action::Delete => 0,
            Action::DeleteThenCreate | Action::CreateThenDelete => 1,
            Action::Update if change.may_replace() => 2,
            Action::Update => 3,
            Action::Forget => 4,
            Action::Create => 5,
            Action::Read => 6,
        };
        self.0[verb] += 1;
    }

    /// Reads are mentioned only when there is nothing else.
    pub fn words(&self) -> Message {
        let [objects @ .., reads] = self.0;
        let counted = VERBS.into_iter().zip(objects).filter(|(_, count)| *count > 0);
        let mut parts: Vec<_> = (counted.enumerate())
            .map(|(position, (verb, count))| match position {
                0 => message!("cause-objects", verb = verb, count = count),
                _ => message!("cause-more-objects", verb = verb, count = count),
            })
            .collect();
        let Some(last) = parts.pop() else { return message!("cause-reads", count = reads) };
        match parts
            .into_iter()
            .reduce(|first, last| message!("story-comma", first = first, last = last))
        {
            Some(first) => message!("story-and", first = first, last = last),
            None => last,
        }
    }
}
