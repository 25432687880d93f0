//! Strings as the real tools hold and quote them.

use std::fmt::Write;
use std::rc::Rc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::addr::is_plain;

/// Every string and key is kept in Unicode's composed form, so that equal-looking text is equal.
pub fn normalize(text: impl Into<Rc<str>>) -> Rc<str> {
    let text = text.into();
    if text.is_ascii() || text.chars().all(stands_alone) { text } else { composed(text) }
}

/// Latin, Cyrillic and common punctuation neither combine nor change, so most projects never load
/// Unicode's tables.
pub fn stands_alone(character: char) -> bool {
    matches!(character, '\0'..='\u{2ff}' | '\u{400}'..='\u{482}' | '\u{2010}'..='\u{2027}')
}

#[inline(never)] // Named in app/worker/parts.txt.
fn composed(text: Rc<str>) -> Rc<str> {
    if is_nfc(&text) { text } else { text.nfc().collect::<String>().into() }
}

/// Such as the accent that follows the `e` in a decomposed `é`.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn is_combining_mark(character: char) -> bool {
    unicode_normalization::char::is_combining_mark(character)
}

/// Quotes as Go's `%q` does, which is how the real tools print strings.
pub fn go_quote(text: &str) -> String {
    if is_plain(text, |_| false) {
        return ["\"", text, "\""].concat();
    }
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for character in text.chars() {
        let code = u32::from(character);
        let _ = match character {
            '"' | '\\' => write!(quoted, "\\{character}"),
            '\x07'..='\r' => write!(quoted, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            _ if is_printable(character) => quoted.write_char(character),
            '\0'..='\x7f' => write!(quoted, "\\x{code:02x}"),
            '\0'..='\u{ffff}' => write!(quoted, "\\u{code:04x}"),
            _ => write!(quoted, "\\U{code:08x}"),
        };
    }
    quoted.push('"');
    quoted
}

fn is_printable(character: char) -> bool {
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    // Rust and Go escape the same categories. The space keeps a combining mark from coming first.
    format!(" {character}").escape_debug().count() == 2
}

#[cfg(test)]
mod tests {
    use unicode_normalization::char::canonical_combining_class;
    use unicode_normalization::{IsNormalized, is_nfc_quick};

    #[test]
    fn what_stands_alone_needs_no_tables() {
        for character in ('\0'..=char::MAX).filter(|it| super::stands_alone(*it)) {
            assert_eq!(is_nfc_quick([character].into_iter()), IsNormalized::Yes, "{character:?}");
            assert_eq!(canonical_combining_class(character), 0, "{character:?}");
            assert!(!super::is_combining_mark(character), "{character:?}");
        }
    }
}
