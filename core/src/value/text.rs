//! Strings as the real tools hold and quote them.

use std::fmt::Write;
use std::rc::Rc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Every string and key is kept in Unicode's composed form, so that equal-looking text is equal.
pub fn normalize(text: impl Into<Rc<str>>) -> Rc<str> {
    let text = text.into();
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect::<String>().into() }
}

/// Quotes as Go's `%q` does, which is how the real tools print strings.
pub fn go_quote(text: &str) -> String {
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
