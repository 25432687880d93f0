//! The printed plan: the real tool's body, with our own words around it.

use planground_answers::Caveat;

use super::body::Context;
use super::collection::{attribute_name, name_width};
use super::{Document, Style};
use crate::dialect::{Dialect, Difference};
use crate::diff::{Diff, Edit, Shape};
use crate::plan::{Action, OutputChange, Plan, ResourceChange, Summary};
use crate::value::Value;
use crate::{Message, limits, message};

pub fn plan(plan: &Plan, dialect: Dialect) -> Document {
    let changes: Vec<_> = plan.changes.iter().filter(|change| change.is_noteworthy()).collect();
    let mut room = Room(limits::PRINTED_SIZE);
    let outputs: Vec<_> = (plan.outputs.iter())
        .filter(|output| output.action != Action::NoOp)
        .map(|output| {
            let sides = [Some(&output.before), Some(&output.after)];
            (output, room.fit(sides, || Diff::of_output(output, Some(dialect))))
        })
        .filter(|(_, diff)| diff.edit != Edit::Same)
        .collect();

    let (mut document, caveats) = (Document::default(), plan.caveats());
    if !changes.is_empty() {
        document.legend(&changes, dialect);
        for change in &changes {
            let sides = [change.before.as_ref(), change.after.as_ref()];
            let diff = room.fit(sides, || Diff::of_resource(change, Some(dialect)));
            document.change(change, &diff, dialect);
        }
        document.summary(plan.summary(), dialect);
    } else if !caveats.is_empty() {
        document.paragraph(Style::Warning, message!("caveats-in-place-of-totals"));
        document.caveats(&caveats);
    } else if outputs.is_empty() {
        document.no_changes(plan);
    }
    if !outputs.is_empty() {
        let width = name_width(plan.outputs.iter().map(|output| &*output.name));
        document.outputs(&outputs, width);
    }
    // After the outputs, so that the real tool's text stays in one piece.
    if !changes.is_empty() {
        document.caveats(&caveats);
    }
    let moves = changes.iter().filter(|change| change.previous_address.is_some()).count();
    if moves > 0 {
        document.paragraph(Style::Plain, message!("story-moves", count = moves));
    }
    document.notes(super::notes::of(plan));
    document
}

/// How much more of its values a plan may print.
struct Room(usize);

impl Room {
    fn fit(&mut self, sides: [Option<&Value>; 2], diff: impl FnOnce() -> Diff) -> Diff {
        let size = sides.into_iter().flatten().map(Value::size).sum();
        let Some(left) = self.0.checked_sub(size) else {
            return Diff::new(Edit::Changed, Shape::TooLarge);
        };
        self.0 = left;
        diff()
    }
}

impl Document {
    /// A line for each, straight under a headline.
    pub fn caveats(&mut self, caveats: &[Caveat]) {
        for caveat in caveats {
            self.prose(Style::Warning, caveat.text());
            self.plain("\n");
        }
    }

    fn no_changes(&mut self, plan: &Plan) {
        self.plain("\n");
        self.push(Style::Success, "No changes.");
        self.plain(" ");
        let why = match plan.is_destroy {
            true => message!("printed-nothing-to-destroy"),
            false => message!("printed-state-matches"),
        };
        self.prose(Style::Strong, why);
        self.plain("\n");
    }

    fn legend(&mut self, changes: &[&ResourceChange], dialect: Dialect) {
        self.paragraph(Style::Plain, message!("printed-introduction", tool = dialect.name()));
        for (action, meaning) in meanings() {
            if changes.iter().any(|change| change.action == action) {
                self.action_sign(action, dialect);
                self.prose(Style::Plain, meaning);
                self.plain("\n");
            }
        }
    }

    fn summary(&mut self, summary: Summary, dialect: Dialect) {
        let Summary { import, add, change, destroy, forget } = summary;
        self.plain("\n");
        self.push(Style::Strong, "Plan:");
        if import > 0 {
            self.format(Style::Plain, format_args!(" {import} to import,"));
        }
        self.format(
            Style::Plain,
            format_args!(" {add} to add, {change} to change, {destroy} to destroy"),
        );
        if forget > 0 && dialect.has(Difference::ForgottenInFull) {
            self.format(Style::Plain, format_args!(", {forget} to forget"));
        }
        self.plain(".\n");
    }

    fn outputs(&mut self, outputs: &[(&OutputChange, Diff)], width: usize) {
        self.plain("\nChanges to Outputs:\n");
        for (output, diff) in outputs {
            self.start_line(diff.edit, Context::default());
            self.name(&attribute_name(&output.name), width);
            self.diff(diff, Context::default());
            self.plain("\n");
        }
    }
}

fn meanings() -> [(Action, Message); 7] {
    [
        (Action::Create, message!("printed-sign-create")),
        (Action::Update, message!("printed-sign-update")),
        (Action::Delete, message!("printed-sign-destroy")),
        (Action::DeleteThenCreate, message!("printed-sign-replace")),
        (Action::CreateThenDelete, message!("printed-sign-replace-new-first")),
        (Action::Read, message!("printed-sign-read")),
        (Action::Forget, message!("printed-sign-forget")),
    ]
}
