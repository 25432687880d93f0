//! Answers for the console and the editor.

use serde::{Deserialize, Serialize};

use crate::{Message, Shown, Span};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluated {
    /// A collection is one text, laid out as the real console prints it.
    pub value: Shown,
    pub ty: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hover {
    /// The expression or name that this is about.
    pub span: Span,
    /// The first few instances' addresses and values. The root module's address is empty.
    pub values: Vec<(String, Evaluated)>,
    /// How many instances are left out.
    pub more: usize,
    /// What the name is: a function's signature, an argument's type, whether it forces replacement.
    pub notes: Vec<Message>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Completions {
    /// Where the word that an item replaces starts. The editor filters and ranks the items.
    pub from: u32,
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Completion {
    /// The text to insert. The editor adds a function's parentheses.
    pub label: String,
    pub kind: CompletionKind,
    /// A type, or a function's parameters: `(list, index)`.
    pub detail: String,
    pub note: Option<Message>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CompletionKind {
    Reference,
    Attribute,
    Function,
    Keyword,
    Type,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    pub name: String,
    /// Each with its type: `index number`.
    pub parameters: Vec<String>,
    /// The parameter that the cursor is at.
    pub active: usize,
}
