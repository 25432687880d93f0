//! The editor's words, from our catalogue.

use std::collections::BTreeMap;

use planground_messages::{Catalog, message};

/// An object from each of CodeMirror's English phrases to ours.
pub fn json(catalog: &Catalog) -> String {
    let mut phrases = BTreeMap::new();
    for (phrase, entry) in [
        ("Completions", message!("ui-editor-completions")),
        ("Find", message!("ui-search-find")),
        ("Replace", message!("ui-search-replacement")),
        ("next", message!("ui-search-next")),
        ("previous", message!("ui-search-previous")),
        ("all", message!("ui-search-all")),
        ("match case", message!("ui-search-case")),
        ("regexp", message!("ui-search-regexp")),
        ("by word", message!("ui-search-word")),
        ("replace", message!("ui-search-replace")),
        ("replace all", message!("ui-search-replace-all")),
        ("current match", message!("ui-search-match")),
        ("on line", message!("ui-search-on-line")),
        ("replaced $ matches", message!("ui-search-replaced-all")),
        ("replaced match on line $", message!("ui-search-replaced")),
        ("Go to line", message!("ui-editor-go-to-line")),
        ("go", message!("ui-editor-go")),
        ("Selection deleted", message!("ui-editor-selection-deleted")),
        ("Remove $", message!("ui-remove", name = "$")),
        ("close", message!("ui-close")),
    ] {
        phrases.insert(phrase.to_owned(), catalog.format(&entry));
    }
    crate::to_json(&phrases)
}
