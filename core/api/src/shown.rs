//! The only ways in which a value gets into a reply.

use planground_answers::{Attribute, Change, Evaluated, Shown};
use planground_core::analysis::Label;
use planground_core::diff::{self, Edit};
use planground_core::render::value::{console, console_type};
use planground_core::value::{Origin, Value};

pub fn label(label: &Label) -> Shown {
    match label {
        Label::Text { text, assumed: true, .. } => Shown::Assumed(text.to_string()),
        Label::Text { text, .. } => Shown::Text(text.to_string()),
        Label::KnownAfterApply => Shown::KnownAfterApply,
        Label::NotSimulated => Shown::NotSimulated,
        Label::Secret => Shown::Sensitive,
    }
}

pub fn attribute(row: diff::Row) -> Attribute {
    Attribute {
        depth: row.depth as u16,
        name: row.name,
        change: match row.edit {
            Edit::Same => Change::Same,
            Edit::Added => Change::Added,
            Edit::Changed => Change::Changed,
            Edit::Removed => Change::Removed,
        },
        before: row.before,
        after: row.after,
        forces_replacement: row.forces_replacement,
    }
}

pub fn evaluated(value: &Value) -> Evaluated {
    let marks = value.deep_marks();
    let shown = match value.as_unknown().map(|unknown| &unknown.origin) {
        Some(Origin::Failed) => Shown::Failed,
        Some(Origin::NotSimulated(_)) => Shown::NotSimulated,
        Some(_) => Shown::KnownAfterApply,
        None if value.marks().sensitive() => Shown::Sensitive,
        None if value.marks().ephemeral() => Shown::Ephemeral,
        None if marks.assumed() => Shown::Assumed(console(value)),
        None => Shown::Text(console(value)),
    };
    // The type of an object names its keys, which may be the secret.
    let hides_type = marks.secret() && !value.ty().is_primitive();
    let ty = if hides_type { value.ty().keyword().to_owned() } else { console_type(value.ty()) };
    Evaluated { value: shown, ty }
}
