//! Reads the RE2 syntax of the real tools, and spells it in the part that `regex-lite` reads alike.

use std::fmt::Write;

use super::class::{Class, Item, is_word};
use crate::functions::fault::{Fault, Result};
use crate::limits::Budget;
use crate::message;

/// The most times that repetitions, multiplied through their nesting, may count.
const MOST_REPEATS: usize = 1000;

pub struct Translation {
    pub pattern: String,
    /// The name, if any, of each capturing group.
    pub groups: Vec<Option<String>>,
    /// About how many states the compiled pattern has.
    pub states: usize,
}

/// The result is right for texts made of `alphabet`, which is sorted.
pub fn translate(pattern: &str, alphabet: &[char], budget: &Budget) -> Result<Translation> {
    let mut reader = Reader {
        rest: pattern,
        alphabet,
        budget,
        output: Translation { pattern: String::new(), groups: Vec::new(), states: 0 },
        group: Group::default(),
        enclosing: Vec::new(),
        repeatable: None,
    };
    while let Some(character) = reader.next() {
        reader.element(character)?;
    }
    if reader.enclosing.is_empty() { Ok(reader.output) } else { Err(unbalanced('(')) }
}

#[derive(Clone, Copy, Default)]
struct Group {
    ignore_case: bool,
    multi_line: bool,
    dot_takes_newline: bool,
    lazy: bool,
    /// The greatest product of nested repetition counts inside.
    repeats: usize,
}

struct Reader<'a> {
    rest: &'a str,
    alphabet: &'a [char],
    budget: &'a Budget,
    output: Translation,
    group: Group,
    enclosing: Vec<Group>,
    /// If what was just written may be repeated, how often it repeats already.
    repeatable: Option<usize>,
}

fn unbalanced(bracket: char) -> Fault {
    message!("regex-unbalanced", bracket = bracket).into()
}

fn bad_escape() -> Fault {
    message!("regex-escape").into()
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: &str) -> Option<&'a str> {
        let (before, after) = self.rest.split_once(end)?;
        self.rest = after;
        Some(before)
    }

    fn write(&mut self, text: &str, repeatable: Option<usize>) -> Result<()> {
        self.output.pattern.push_str(text);
        self.output.states += 1;
        self.repeatable = repeatable;
        self.group.repeats = self.group.repeats.max(repeatable.unwrap_or(1));
        Ok(())
    }

    fn atom(&mut self, text: &str) -> Result<()> {
        self.write(text, Some(1))
    }

    fn class(&mut self, class: &Class) -> Result<()> {
        self.budget.charge(class.items.len().saturating_mul(self.alphabet.len() / 16))?;
        self.atom(&class.spell(self.alphabet, self.group.ignore_case))
    }

    fn literal(&mut self, character: char) -> Result<()> {
        if self.group.ignore_case {
            return self.class(&Class::of(Item::Range(character, character), false));
        }
        self.atom(&regex_lite::escape(character.encode_utf8(&mut [0; 4])))
    }

    fn element(&mut self, character: char) -> Result<()> {
        match character {
            '(' => self.open_group(),
            ')' => {
                let outer = self.enclosing.pop().ok_or_else(|| unbalanced(')'))?;
                let inner = std::mem::replace(&mut self.group, outer);
                self.write(")", Some(inner.repeats.max(1)))
            }
            '|' => self.write("|", None),
            '^' => self.atom(if self.group.multi_line { "(?m:^)" } else { "^" }),
            '$' => self.atom(if self.group.multi_line { "(?m:$)" } else { "$" }),
            '.' => self.atom(if self.group.dot_takes_newline { "(?s:.)" } else { "." }),
            '[' => self.bracketed().and_then(|class| self.class(&class)),
            '*' => self.repeat(0, None),
            '+' => self.repeat(1, None),
            '?' => self.repeat(0, Some(1)),
            '{' => match self.counts() {
                Some((least, most)) => self.repeat(least, most),
                None => self.literal('{'),
            },
            '\\' => self.escape(),
            _ => self.literal(character),
        }
    }

    fn open_group(&mut self) -> Result<()> {
        let mut inner = Group { repeats: 1, ..self.group };
        let opening = if self.take("?P<") || self.take("?<") {
            let name = self.until(">");
            let name = name.filter(|name| !name.is_empty() && name.chars().all(|c| is_word(&c)));
            self.output.groups.push(Some(name.ok_or(message!("regex-group"))?.to_owned()));
            "("
        } else if !self.take("?") {
            self.output.groups.push(None);
            "("
        } else if self.flags(&mut inner)? == ':' {
            "(?:"
        } else {
            self.group = Group { repeats: self.group.repeats, ..inner };
            return Ok(());
        };
        self.enclosing.push(std::mem::replace(&mut self.group, inner));
        self.write(opening, None)
    }

    /// Reads `i-s` of `(?i-s)` or `(?i-s:`, and answers with the character that ends it.
    fn flags(&mut self, group: &mut Group) -> Result<char> {
        let mut on = true;
        loop {
            match self.next() {
                Some('i') => group.ignore_case = on,
                Some('m') => group.multi_line = on,
                Some('s') => group.dot_takes_newline = on,
                Some('U') => group.lazy = on,
                Some('-') if on && !self.rest.starts_with([':', ')']) => on = false,
                Some(end @ (':' | ')')) => return Ok(end),
                _ => return Err(message!("regex-group").into()),
            }
        }
    }

    /// Reads the rest of `{2}`, `{2,}` or `{2,5}`. Any other brace is an ordinary character.
    fn counts(&mut self) -> Option<(usize, Option<usize>)> {
        let after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
        let inside = &self.rest[..self.rest.len() - after.len()];
        let count = |digits: &str| {
            let plain = digits == "0" || digits.starts_with(|c| ('1'..='9').contains(&c));
            (plain && !digits.contains(',')).then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let counts = match inside.split_once(',').unwrap_or((inside, inside)) {
            (least, "") => (count(least)?, None),
            (least, most) => (count(least)?, Some(count(most)?)),
        };
        self.rest = after.strip_prefix('}')?;
        Some(counts)
    }

    fn repeat(&mut self, least: usize, most: Option<usize>) -> Result<()> {
        let inner = self.repeatable.take().ok_or(message!("regex-nothing-to-repeat"))?;
        let repeats = inner.saturating_mul(most.unwrap_or(least).max(1));
        if repeats > MOST_REPEATS || most.is_some_and(|most| most < least) {
            return Err(message!("regex-repeat-count", limit = MOST_REPEATS).into());
        }
        self.group.repeats = self.group.repeats.max(repeats);
        self.output.states += repeats;
        let most = most.map(|most| most.to_string()).unwrap_or_default();
        let lazy = if self.take("?") == self.group.lazy { "" } else { "?" };
        let _ = write!(self.output.pattern, "{{{least},{most}}}{lazy}");
        Ok(())
    }

    fn escape(&mut self) -> Result<()> {
        for (letter, anchor) in [("A", "^"), ("z", "$"), ("b", r"(?:\b)"), ("B", r"(?:\B)")] {
            if self.take(letter) {
                return self.atom(anchor);
            }
        }
        if self.take("Q") {
            let quoted = self.until(r"\E").unwrap_or_else(|| std::mem::take(&mut self.rest));
            return quoted.chars().try_for_each(|character| self.literal(character));
        }
        match self.escaped_class()? {
            Some((item, negated)) => self.class(&Class::of(item, negated)),
            None => self.escaped_character().and_then(|character| self.literal(character)),
        }
    }

    /// Reads `\d`, `\PL` and their like, after the backslash.
    fn escaped_class(&mut self) -> Result<Option<(Item, bool)>> {
        let letter = self.rest.chars().next().ok_or_else(bad_escape)?;
        let negated = letter.is_ascii_uppercase();
        if !(self.take("p") || self.take("P")) {
            let item = Item::shorthand(letter.to_ascii_lowercase());
            return Ok(item.and_then(|item| self.next().map(|_| (item, negated))));
        }
        let name = match self.next() {
            Some('{') => self.until("}").ok_or_else(|| unbalanced('{'))?.to_owned(),
            initial => initial.into_iter().collect(),
        };
        let item = Item::unicode(name.strip_prefix('^').unwrap_or(&name));
        Ok(Some((item.ok_or(message!("regex-class-name"))?, negated != name.starts_with('^'))))
    }

    fn escaped_character(&mut self) -> Result<char> {
        let octal = self.rest.bytes().take(3).take_while(|c| (b'0'..=b'7').contains(c)).count();
        let (digits, radix) = if octal > 1 || self.rest.starts_with('0') {
            (self.digits(octal), 8)
        } else if self.take("x{") {
            (self.until("}"), 16)
        } else if self.take("x") {
            (self.digits(2), 16)
        } else {
            return Ok(match self.next().ok_or_else(bad_escape)? {
                'a' => '\x07',
                'f' => '\x0c',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'v' => '\x0b',
                sign if sign.is_ascii() && !sign.is_ascii_alphanumeric() => sign,
                _ => return Err(bad_escape()),
            });
        };
        let digits = digits.filter(|digits| !digits.starts_with('+'));
        let code = digits.and_then(|digits| u32::from_str_radix(digits, radix).ok());
        // No text holds a surrogate, so its neighbour can stand in as the end of a range.
        let code = code.map(|code| if (0xd800..0xe000).contains(&code) { 0xd7ff } else { code });
        code.and_then(char::from_u32).ok_or_else(bad_escape)
    }

    fn digits(&mut self, count: usize) -> Option<&'a str> {
        let digits;
        (digits, self.rest) = self.rest.split_at_checked(count)?;
        Some(digits)
    }

    fn bracketed(&mut self) -> Result<Class> {
        let mut class = Class { negated: self.take("^"), items: Vec::new() };
        while class.items.is_empty() || !self.take("]") {
            class.items.push(self.class_item()?);
        }
        Ok(class)
    }

    fn class_item(&mut self) -> Result<(Item, bool)> {
        let start = self.rest;
        if self.take("[:") {
            self.budget.charge(start.len() / 64)?;
            if let Some(name) = self.until(":]") {
                let item = Item::posix(name.strip_prefix('^').unwrap_or(name));
                return Ok((item.ok_or(message!("regex-class-name"))?, name.starts_with('^')));
            }
        } else if self.take("\\")
            && let Some(item) = self.escaped_class()?
        {
            return Ok(item);
        }
        self.rest = start;
        let first = self.class_character()?;
        let is_range = !self.rest.starts_with("-]") && self.take("-");
        let last = if is_range { self.class_character()? } else { first };
        if last < first {
            return Err(message!("regex-range-reversed").into());
        }
        Ok((Item::Range(first, last), false))
    }

    fn class_character(&mut self) -> Result<char> {
        match self.next().ok_or_else(|| unbalanced('['))? {
            '\\' => self.escaped_character(),
            character => Ok(character),
        }
    }
}
