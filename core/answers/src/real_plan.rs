//! A plan that the real tool made: how to know its file, and what only such a plan can say.

use planground_messages::message;
use serde::{Deserialize, Serialize};

use crate::{Dialect, Message, Move};

/// The kinds of text in which the real tools give a plan. Only the first can be explained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanFile {
    /// From `terraform show -json FILE`.
    Json,
    /// From `terraform plan -json`.
    Events,
    /// From `terraform plan`.
    Printed,
}

impl PlanFile {
    /// It goes by look, so that a text which is cut off is known too.
    pub fn of(text: &str) -> Option<Self> {
        let starts = |line: &str, with: &[&str]| with.iter().any(|it| line.starts_with(it));
        let lines = text.trim_start_matches('\u{feff}').lines();
        lines.enumerate().find_map(|(number, line)| {
            let is_object = line.starts_with("{\"") || (number == 0 && line.trim() == "{");
            let has = |name| text.contains(name);
            if starts(line, &["{\"@level\""]) {
                Some(Some(Self::Events))
            } else if is_object {
                let is_plan = has("\"format_version\"")
                    && (has("\"planned_values\"") || has("\"resource_changes\""));
                Some(is_plan.then_some(Self::Json))
            } else {
                let is_printed = starts(line, &HEADINGS)
                    || (line.starts_with("Plan: ") && line.contains(" to add, "))
                    || starts(line.trim_start_matches(is_colour_code), &["No changes."]);
                is_printed.then_some(Some(Self::Printed))
            }
        })?
    }
}

const HEADINGS: [&str; 4] = [
    "Terraform will perform the following actions",
    "OpenTofu will perform the following actions",
    "Terraform used the selected providers",
    "OpenTofu used the selected providers",
];

fn is_colour_code(character: char) -> bool {
    matches!(character, '\u{1b}' | '[' | '0'..='9' | 'm')
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RealPlan {
    /// Which tool made it, and when.
    pub origin: Message,
    pub files: PlanFiles,
    pub drift: Vec<Drift>,
    pub saving_moves: Vec<SavingMoves>,
}

/// What came of looking for the plan's configuration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum PlanFiles {
    Used,
    Absent,
    /// They declare other blocks or instances than the plan has, and are left aside.
    Different,
}

/// An object that changed outside the tool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drift {
    pub address: String,
    pub deleted: bool,
    /// The names of those that changed.
    pub attributes: Vec<String>,
}

/// Moves that would keep objects which the plan destroys. They rest on its values, and are not
/// planned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavingMoves {
    pub description: Message,
    /// In an order that `state mv` accepts.
    pub moves: Vec<Move>,
    /// The same as `moved` blocks, which cannot move an object from one index to another.
    pub blocks: Option<String>,
}

/// What a file that is offered as a plan turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckedPlan {
    pub dialect: Dialect,
    /// The files that it was checked with declare its blocks.
    pub is_of_files: bool,
}

impl Drift {
    pub fn text(&self) -> Message {
        let (address, attributes) = (&self.address, self.attributes.join(", "));
        match self.deleted {
            true => message!("real-plan-drift-deleted", address = address),
            false => {
                message!("real-plan-drift-changed", address = address, attributes = attributes)
            }
        }
    }
}

impl SavingMoves {
    /// One a line.
    pub fn commands(&self) -> String {
        self.moves.iter().flat_map(|it| [&*it.command, "\n"]).collect()
    }
}
