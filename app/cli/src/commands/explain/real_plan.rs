//! What only a real plan can say, for a person to read.

use planground_api::answers::{PlanFiles, RealPlan};
use planground_api::{Document, Style, message};

/// `fix --plan` prints them all.
const MOST_LINES: usize = 40;

pub fn add(document: &mut Document, plan: &RealPlan) {
    if !plan.drift.is_empty() {
        document.paragraph(Style::Strong, message!("real-plan-drift"));
    }
    for drift in &plan.drift {
        document.spaces(2);
        document.prose(Style::Plain, drift.text());
        document.plain("\n");
    }
    for saving in &plan.saving_moves {
        document.paragraph(Style::Strong, saving.description.clone());
        let text = saving.blocks.clone().unwrap_or_else(|| saving.commands());
        // Half of the commands would leave the state in disorder, so it is all or none.
        if text.lines().count() > MOST_LINES {
            let count = saving.moves.len();
            document.paragraph(Style::Plain, message!("cli-real-plan-many-moves", count = count));
            continue;
        }
        for line in text.lines() {
            let indent = if line.is_empty() { "" } else { "  " };
            document.format(Style::Plain, format_args!("{indent}{line}\n"));
        }
    }
    if plan.files == PlanFiles::Used && !plan.saving_moves.is_empty() {
        document.paragraph(Style::Plain, message!("cli-real-plan-see-fix"));
    }
    document.paragraph(Style::Muted, plan.origin.clone());
}
