//! Cuts JSON into tokens, loosely enough that a mistake is one token with a name.

use std::ops::Range;

use crate::source::FileId;
use crate::syntax::placement::Placement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Punctuation(char),
    String,
    Number,
    Word,
    Invalid,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub symbol: Symbol,
    pub range: Range<usize>,
}

/// The first token at or after `position`.
pub(super) fn token_at(text: &str, position: usize) -> Token {
    let rest = text[position..].trim_start_matches([' ', '\t', '\r', '\n']);
    let run = |belongs: fn(char) -> bool| rest.find(|next| !belongs(next)).unwrap_or(rest.len());
    let (symbol, length) = match rest.chars().next() {
        None => (Symbol::End, 0),
        Some(mark @ ('{' | '}' | '[' | ']' | ',' | ':' | '=')) => (Symbol::Punctuation(mark), 1),
        Some('"') => (Symbol::String, string_length(rest.as_bytes())),
        Some('0'..='9' | '-' | '+' | '.') => {
            (Symbol::Number, run(|next| matches!(next, '0'..='9' | '-' | '+' | '.' | 'e' | 'E')))
        }
        Some('a'..='z' | 'A'..='Z') => {
            (Symbol::Word, run(|next| next.is_ascii_alphabetic() || next == '_'))
        }
        Some(other) => (Symbol::Invalid, other.len_utf8()),
    };
    let start = text.len() - rest.len();
    Token { symbol, range: start..start + length }
}

fn string_length(text: &[u8]) -> usize {
    let mut length = 1;
    loop {
        length += match text[length..] {
            [b'"', ..] => return length + 1,
            [] | [..0x20, ..] => return length,
            [b'\\', b'"' | b'\\', ..] => 2,
            _ => 1,
        };
    }
}

/// Where the characters of a valid string literal, which starts at `start`, lie in the file.
pub(super) fn string_placement(
    literal: &str,
    decoded: &str,
    file: FileId,
    start: usize,
) -> Placement {
    let mut raw = 1;
    let mut anchors = vec![(0, start + raw)];
    for (offset, character) in decoded.char_indices() {
        let written = match literal.as_bytes().get(raw..) {
            Some([b'\\', b'u', ..]) => r"\u0000".len() * character.len_utf16(),
            Some([b'\\', ..]) => 2,
            _ => character.len_utf8(),
        };
        raw += written;
        if written != character.len_utf8() {
            anchors.push((offset + character.len_utf8(), start + raw));
        }
    }
    Placement::Decoded { file, anchors }
}

/// Whether `text` is spelled as JSON demands, given that it can be read as a number at all.
pub(super) fn is_strict_number(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let starts_with_digit = |part: &str| part.starts_with(|first: char| first.is_ascii_digit());
    unsigned.split('.').all(starts_with_digit)
        && !unsigned.strip_prefix('0').is_some_and(starts_with_digit)
}
