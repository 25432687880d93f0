//! Turns literal text into the characters that it stands for.

use super::Parser;
use crate::syntax::token::Token;
use crate::{Message, message};

impl Parser<'_> {
    /// Backslashes escape only in quotes; `$${` and `%%{` do in every template.
    pub(super) fn decode(&mut self, token: Token, quoted: bool) -> String {
        let mut rest = self.slice(token);
        let mut decoded = String::with_capacity(rest.len());
        while let Some(special) = rest.find(['\\', '$', '%']) {
            decoded.push_str(&rest[..special]);
            rest = &rest[special..];
            let length = if quoted && rest.starts_with('\\') {
                let (meaning, length) = backslash_escape(rest);
                match meaning {
                    Ok(character) => decoded.push(character),
                    Err(detail) => {
                        let start = token.end - rest.len();
                        let escape = Token { start, end: start + length, ..token };
                        self.report(self.error("Invalid escape sequence", detail, escape));
                    }
                }
                length
            } else {
                decoded.push_str(&rest[..1]);
                1 + usize::from(rest.starts_with("$${") || rest.starts_with("%%{"))
            };
            rest = &rest[length..];
        }
        decoded + rest
    }
}

/// The meaning and the length of the escape that `text` starts with.
fn backslash_escape(text: &str) -> (Result<char, Message>, usize) {
    let selector = text[1..].chars().next();
    let wanted: usize = match selector {
        Some('n') => return (Ok('\n'), 2),
        Some('r') => return (Ok('\r'), 2),
        Some('t') => return (Ok('\t'), 2),
        Some(itself @ ('"' | '\\')) => return (Ok(itself), 2),
        Some('u') => 4,
        Some('U') => 8,
        Some('$' | '%') => return (Err(message!("syntax-escape-template")), 2),
        _ => {
            let length = 1 + selector.map_or(0, char::len_utf8);
            return (Err(message!("syntax-escape-unknown", escape = &text[..length])), length);
        }
    };
    let digits = text[2..].bytes().take(wanted).take_while(u8::is_ascii_hexdigit).count();
    let escape = &text[..2 + digits];
    let meaning = if digits < wanted {
        Err(message!("syntax-escape-digits", escape = &text[..2], digits = wanted))
    } else {
        let character = u32::from_str_radix(&escape[2..], 16).ok().and_then(char::from_u32);
        character.ok_or_else(|| message!("syntax-escape-no-character", escape = escape))
    };
    (meaning, escape.len())
}
