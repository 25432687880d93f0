//! The page's own catalogue, and the sign and word for each meaning.

use planground_messages::{Catalog, Message, message};
use planground_protocol::{Action, Edit, Shown};

const ENGLISH: &[&str] = &[
    include_str!("../../messages/en/causes.ftl"),
    include_str!("../../messages/en/compare.ftl"),
    include_str!("../../messages/en/console.ftl"),
    include_str!("../../messages/en/editor.ftl"),
    include_str!("../../messages/en/embed.ftl"),
    include_str!("../../messages/en/github.ftl"),
    include_str!("../../messages/en/projects.ftl"),
    include_str!("../../messages/en/lessons.ftl"),
    include_str!("../../messages/en/real-plan.ftl"),
    include_str!("../../messages/en/results.ftl"),
    include_str!("../../messages/en/session.ftl"),
    include_str!("../../messages/en/shell.ftl"),
    include_str!("../../messages/en/tests.ftl"),
];

/// The engine's explanations and the page's words, in English. The page itself downloads them.
pub fn english() -> Catalog {
    ENGLISH.iter().fold(Catalog::english(), |catalog, entries| catalog.with(entries))
}

/// How an action is shown: never by colour alone.
pub struct Look {
    /// The style class that gives its colour.
    pub tone: &'static str,
    pub sign: &'static str,
    pub word: Message,
}

pub fn look(action: Action) -> Look {
    let (tone, sign, word) = match action {
        Action::None => ("none", "=", message!("ui-action-none")),
        Action::Create => ("create", "+", message!("ui-action-create")),
        Action::Update => ("update", "~", message!("ui-action-update")),
        Action::Replace => ("replace", "±", message!("ui-action-replace")),
        Action::UpdateOrReplace => ("replace", "?", message!("ui-action-update-or-replace")),
        Action::Destroy => ("destroy", "−", message!("ui-action-destroy")),
        Action::Move => ("move", "→", message!("ui-action-move")),
        Action::Read => ("move", "≤", message!("ui-action-read")),
        Action::Import => ("move", "↓", message!("ui-action-import")),
        Action::Unjudged => ("none", "?", message!("ui-action-unjudged")),
        Action::Forget => ("update", ".", message!("ui-action-forget")),
    };
    Look { tone, sign, word }
}

/// A value's style class and its text.
pub fn shown(value: &Shown, catalog: &Catalog) -> (&'static str, String) {
    let (class, words) = match value {
        Shown::Text(text) => return ("value", text.clone()),
        Shown::Assumed(text) => return ("value assumed", text.clone()),
        Shown::KnownAfterApply => ("value unknown", message!("ui-value-unknown")),
        Shown::NotSimulated => ("value assumed", message!("ui-value-not-simulated")),
        Shown::Failed => ("value error", message!("ui-value-failed")),
        Shown::Sensitive => ("value sensitive", message!("ui-value-sensitive")),
        Shown::Ephemeral => ("value sensitive", message!("ui-value-ephemeral")),
    };
    (class, catalog.format(&words))
}

pub fn suggestion(edit: &Edit) -> Message {
    message!("ui-suggestion", name = &edit.text)
}
