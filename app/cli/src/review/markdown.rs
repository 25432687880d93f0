//! Writes text so that Markdown shows it as it is.
//!
//! A backslash does not keep GitHub from making `@name` a mention or `#12` a link. Only code does.

/// A longer address or sentence is cut, so that a few cannot fill a comment.
const MOST_CHARACTERS: usize = 600;

/// Shows as escapes what would end a line, or turn the text around it right to left.
fn visible(text: &str, kept: &[char]) -> String {
    let is_hidden = |it: char| {
        it.is_control() || matches!(it, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let shown = text.chars().map(|it| match is_hidden(it) && !kept.contains(&it) {
        true => it.escape_default().to_string(),
        false => it.to_string(),
    });
    shown.collect()
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// More backticks than any run in the text, and at least so many.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(least.max(longest + 1))
}

pub fn code(text: &str) -> String {
    let text = visible(&cut(text), &[]);
    let (fence, gap) =
        (fence(&text, 1), if text.contains('`') || text.is_empty() { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}

pub fn block(language: &str, text: &str) -> String {
    let (text, fence) = (visible(text, &['\n', '\r', '\t']), fence(text, 3));
    format!("{fence}{language}\n{text}{fence}\n")
}

/// A sentence that may quote users' text, on one line. Any word that is not plain becomes code.
pub fn prose(sentence: &str) -> String {
    let word = |word: &str| {
        let start = word.len() - word.trim_start_matches('(').len();
        let inner = word[start..].trim_end_matches(['.', ',', ';', ':']);
        let inner = if inner.contains('(') { inner } else { inner.trim_end_matches(')') };
        let is_plain = inner.chars().all(|it| it.is_alphanumeric() || "\"'’«»-…".contains(it))
            && !inner.starts_with('-')
            && !inner.to_ascii_uppercase().contains("GH-");
        match is_plain {
            true => word.to_owned(),
            false => format!("{}{}{}", &word[..start], code(inner), &word[start + inner.len()..]),
        }
    };
    cut(sentence).split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_words_stay_outside_code() {
        assert_eq!(
            prose("You removed \"beta\" (main.tf:7), @all #1 <b>\n:tada: www.x.org *a*."),
            "You removed \"beta\" (`main.tf:7`), `@all` `#1` `<b>` `:tada`: `www.x.org` `*a*`."
        );
    }

    #[test]
    fn nothing_ends_code_early() {
        assert_eq!(code("a`` `\n\u{202e}"), "``` a`` `\\n\\u{202e} ```");
        assert_eq!(block("diff", "+```\n"), "````diff\n+```\n````\n");
    }
}
