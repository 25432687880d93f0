//! What may be typed at the cursor.

pub use planground_answers::CompletionKind;

use super::enclosing::Enclosing;
use super::{definitions, language, references};
use crate::Message;
use crate::engine::Outcome;
use crate::syntax::Wanted;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Completions {
    /// Where the word that an item replaces starts. The editor filters and ranks the items.
    pub from: usize,
    pub items: Vec<Completion>,
    /// Provider shards with which there would be more items.
    pub needs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// A type, or a function's parameters in parentheses.
    pub detail: String,
    pub note: Option<Message>,
}

/// `text` is the file as it is now, and need not parse; `outcome` may be of an earlier version.
pub fn complete(outcome: &Outcome, path: &str, text: &str, offset: usize) -> Completions {
    let mut found = Completions { from: offset, ..Completions::default() };
    let Some(cursor) = language::cursor(text, offset).filter(|_| !path.ends_with(".json")) else {
        return found;
    };
    let Some(enclosing) = Enclosing::new(outcome, path, &cursor.blocks) else { return found };
    found.from = cursor.word_start;
    let is_tfvars = path.ends_with(".tfvars");
    let in_variable = enclosing.blocks.last().is_some_and(|block| block.type_name == "variable");
    match cursor.wanted {
        Wanted::Definition if is_tfvars => definitions::variables(enclosing.module(), &mut found),
        _ if is_tfvars => {}
        Wanted::Nothing => {}
        Wanted::Definition => definitions::in_body(&enclosing, &mut found),
        Wanted::Label(block_type) => definitions::labels(&enclosing, block_type, &mut found),
        Wanted::Value if in_variable && cursor.argument == Some("type") => {
            found.add_plain(CompletionKind::Type, language::TYPES.iter().copied());
        }
        Wanted::Value if in_variable => {
            found.add_plain(CompletionKind::Keyword, references::LITERALS)
        }
        Wanted::Value => references::values(&enclosing, &cursor, &mut found),
        Wanted::AttributeOf(source) => {
            references::attributes(&enclosing, &cursor, source, &mut found)
        }
    }
    found
}

impl Completions {
    pub(super) fn add(
        &mut self,
        kind: CompletionKind,
        label: &str,
        detail: String,
        note: Option<Message>,
    ) {
        self.items.push(Completion { label: label.to_owned(), kind, detail, note });
    }

    pub(super) fn add_plain<'a>(
        &mut self,
        kind: CompletionKind,
        labels: impl IntoIterator<Item = &'a str>,
    ) {
        labels.into_iter().for_each(|label| self.add(kind, label, String::new(), None));
    }
}
