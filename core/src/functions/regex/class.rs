//! Sets of characters, worked out only for the characters that a search can meet.
//!
//! That is what lets a small ASCII-minded engine answer `\p{Cyrillic}` and `(?i)я`.

use std::fmt::Write;

use unicode_properties::UnicodeGeneralCategory;
use unicode_script::{Script, UnicodeScript};

use crate::functions::text::{lower_case, upper_case};

/// The short names of the general categories, in the order of `GeneralCategory`.
const CATEGORIES: [&str; 30] = [
    "lu", "ll", "lt", "lm", "lo", "mn", "mc", "me", "nd", "nl", "no", "pc", "pd", "ps", "pe", "pi",
    "pf", "po", "sm", "sc", "sk", "so", "zs", "zl", "zp", "cc", "cf", "cs", "co", "cn",
];

/// One ingredient of a class: `a-z`, `\d`, `[:alpha:]`, `\p{Greek}`.
#[derive(Clone, Copy)]
pub enum Item {
    Range(char, char),
    Ascii(fn(&char) -> bool),
    /// Every general category whose short name starts like this.
    Category(&'static str),
    CasedLetter,
    Script(Script),
}

impl Item {
    /// The class written `[:name:]`.
    pub fn posix(name: &str) -> Option<Self> {
        Some(Self::Ascii(match name {
            "alnum" => char::is_ascii_alphanumeric,
            "alpha" => char::is_ascii_alphabetic,
            "ascii" => char::is_ascii,
            "blank" => |c| matches!(c, ' ' | '\t'),
            "cntrl" => char::is_ascii_control,
            "digit" => char::is_ascii_digit,
            "graph" => char::is_ascii_graphic,
            "lower" => char::is_ascii_lowercase,
            "print" => |c| matches!(c, ' '..='~'),
            "punct" => char::is_ascii_punctuation,
            "space" => |c| matches!(c, ' ' | '\t'..='\r'),
            "upper" => char::is_ascii_uppercase,
            "word" => is_word,
            "xdigit" => char::is_ascii_hexdigit,
            _ => return None,
        }))
    }

    /// The class written `\d`, `\s` or `\w`.
    pub fn shorthand(letter: char) -> Option<Self> {
        Some(Self::Ascii(match letter {
            'd' => char::is_ascii_digit,
            's' => char::is_ascii_whitespace,
            'w' => is_word,
            _ => return None,
        }))
    }

    /// The class written `\p{name}`. Case, spaces and dashes in the name do not matter.
    pub fn unicode(name: &str) -> Option<Self> {
        let name = name.replace([' ', '_', '-'], "").to_ascii_lowercase();
        let short = match name.as_str() {
            "any" => return Some(Self::Range('\0', char::MAX)),
            "ascii" => return Some(Self::Ascii(char::is_ascii)),
            "lc" | "casedletter" => return Some(Self::CasedLetter),
            "letter" => "l",
            "uppercaseletter" => "lu",
            "lowercaseletter" => "ll",
            "mark" => "m",
            "number" => "n",
            "decimalnumber" | "digit" => "nd",
            "punctuation" | "punct" => "p",
            "symbol" => "s",
            "separator" => "z",
            "other" => "c",
            "control" | "cntrl" => "cc",
            other => other,
        };
        let (initial, rest) = short.split_at_checked(1)?;
        match CATEGORIES.iter().find(|category| category.starts_with(short)) {
            Some(category) => Some(Self::Category(&category[..short.len()])),
            None => {
                Script::from_full_name(&(initial.to_ascii_uppercase() + rest)).map(Self::Script)
            }
        }
    }

    fn holds(self, character: char) -> bool {
        let category = || CATEGORIES[character.general_category() as usize];
        match self {
            Self::Range(first, last) => (first..=last).contains(&character),
            Self::Ascii(holds) => holds(&character),
            Self::Category(start) => category().starts_with(start),
            Self::CasedLetter => matches!(category(), "lu" | "ll" | "lt"),
            Self::Script(script) => character.script() == script,
        }
    }

    fn holds_in_any_case(self, character: char) -> bool {
        // The Turkish letters have ASCII partners, yet fold only to themselves.
        if matches!(character, 'ı' | 'İ') {
            return self.holds(character);
        }
        let folded = fold(character);
        [character, folded, upper_case(folded)].into_iter().any(|variant| self.holds(variant))
            || matches!(self, Self::Range(first, last) if first == last && fold(first) == folded)
    }
}

fn fold(character: char) -> char {
    lower_case(upper_case(character))
}

pub fn is_word(character: &char) -> bool {
    character.is_ascii_alphanumeric() || *character == '_'
}

/// A class: items, each of which may be negated, as may the whole.
#[derive(Default)]
pub struct Class {
    pub items: Vec<(Item, bool)>,
    pub negated: bool,
}

impl Class {
    pub fn of(item: Item, negated: bool) -> Self {
        Self { items: vec![(item, negated)], negated: false }
    }

    /// Spells out the members among `alphabet`, which is sorted, as plain ranges.
    pub fn spell(&self, alphabet: &[char], ignore_case: bool) -> String {
        let holds = if ignore_case { Item::holds_in_any_case } else { Item::holds };
        let is_member = |character: char| {
            self.negated != self.items.iter().any(|&(item, not)| not != holds(item, character))
        };
        let verdicts: Vec<_> = alphabet.iter().map(|&c| (u32::from(c), is_member(c))).collect();
        let mut ranges = String::new();
        for run in verdicts.chunk_by(|left, right| left.1 == right.1).filter(|run| run[0].1) {
            let _ = write!(ranges, r"\x{{{:x}}}-\x{{{:x}}}", run[0].0, run[run.len() - 1].0);
        }
        // No place is both a word boundary and not one.
        if ranges.is_empty() { r"(?:\b\B)".to_owned() } else { format!("[{ranges}]") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn category_names_follow_the_library_order() {
        let samples = "Aaǅʰא\u{301}\u{903}\u{20dd}1Ⅷ½_-()«»!+$^© \u{2028}\u{2029}\n\u{200d}";
        let names: Vec<_> =
            samples.chars().map(|sample| CATEGORIES[sample.general_category() as usize]).collect();
        assert_eq!(names, CATEGORIES[..27]);
        assert_eq!(CATEGORIES['\u{e000}'.general_category() as usize], "co");
    }
}
