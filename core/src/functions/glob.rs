//! `fileset`: the project's files whose paths fit a pattern.

use std::collections::{BTreeSet, HashSet};

use super::fault::Result;
use super::regex::Pattern;
use super::{Call, Fault};
use crate::dialect::Difference;
use crate::limits::{self, Exceeded};
use crate::message;
use crate::source::{Entry, FileError, path};
use crate::value::{Marks, Type, Value};

pub fn fileset(call: &Call) -> Result<Value> {
    let folder = path::clean(call.text(0));
    let mut search = Search { call, found: BTreeSet::new(), marks: Marks::NONE };
    let mut patterns = vec![path::clean(&format!("{folder}/{}", call.text(1)))];
    while let Some(pattern) = patterns.pop() {
        match alternatives(call, &pattern)? {
            Some(alternatives) => patterns.extend(alternatives),
            None => search.run(&pattern)?,
        }
    }
    let names = search.found.iter().map(|file| relative(&folder, file).into());
    Ok(Value::set(Type::String, names).marked(search.marks))
}

fn malformed() -> Fault {
    message!("glob-malformed").into()
}

/// The patterns that the first `{a,b}` stands for, if there is one.
fn alternatives(call: &Call, pattern: &str) -> Result<Option<Vec<String>>> {
    let (mut depth, mut cuts) = (0_usize, Vec::new());
    let mut bytes = pattern.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, depth) {
            (b'\\', _) => _ = bytes.next(),
            (b'{', 0) | (b',' | b'}', 1) => cuts.push(at),
            _ => {}
        }
        match (byte, depth) {
            (b'{', _) => depth += 1,
            (b'}', 1) => {
                call.allow_values(cuts.len().saturating_mul(pattern.len()))?;
                let (before, after) = (&pattern[..cuts[0]], &pattern[at + 1..]);
                let choose = |cut: &[usize]| [before, &pattern[cut[0] + 1..cut[1]], after].concat();
                return Ok(Some(cuts.windows(2).map(choose).collect()));
            }
            (b'}', 2..) => depth -= 1,
            _ => {}
        }
    }
    if depth == 0 { Ok(None) } else { Err(malformed()) }
}

/// One name's pattern, as a regular expression.
fn name_pattern(call: &Call, name: &str) -> Result<String> {
    let (mut pattern, mut class_start) = ("(?s)^".to_owned(), None);
    let mut characters = name.chars().peekable();
    let literal = |character: char| format!(r"\x{{{:x}}}", u32::from(character));
    while let Some(character) = characters.next() {
        match (character, class_start) {
            ('\\', _) => pattern += &literal(characters.next().ok_or_else(malformed)?),
            ('*', None) => pattern += ".*",
            ('?', None) => pattern += ".",
            ('[', None) => {
                let bang = call.context.dialect.has(Difference::GlobBangNegates);
                let negated = characters.next_if(|next| *next == '^' || bang && *next == '!');
                pattern += if negated.is_some() { "[^" } else { "[" };
                class_start = Some(pattern.len());
            }
            (']', Some(start)) if start == pattern.len() => return Err(malformed()),
            (']', Some(_)) => (pattern, class_start) = (pattern + "]", None),
            ('-', Some(_)) => pattern += "-",
            _ => pattern += &literal(character),
        }
    }
    if class_start.is_some() { Err(malformed()) } else { Ok(pattern + "$") }
}

struct Search<'a> {
    call: &'a Call<'a>,
    found: BTreeSet<String>,
    marks: Marks,
}

impl Search<'_> {
    /// Follows a pattern without braces, one name at a time.
    fn run(&mut self, pattern: &str) -> Result<()> {
        let names: Vec<&str> = pattern.split('/').filter(|name| !name.is_empty()).collect();
        let start = if pattern.starts_with('/') { "/" } else { "." };
        let (mut waiting, mut seen) = (vec![(start.to_owned(), 0)], HashSet::new());
        while let Some((place, step)) = waiting.pop() {
            if place.matches('/').count() > limits::NESTING {
                return Err(Exceeded::Nesting.into());
            }
            if !seen.insert((place.clone(), step)) {
                continue;
            }
            let Some(&name) = names.get(step) else {
                let outcome = self.call.context.sources.files().read(&place);
                if matches!(self.noting(outcome), Ok(_) | Err(FileError::TooLarge)) {
                    self.found.insert(place);
                }
                continue;
            };
            if !name.contains(['*', '?', '[', '\\']) {
                waiting.push((path::join(&place, name), step + 1));
                continue;
            }
            let is_last = step + 1 == names.len();
            if name == "**" && !is_last {
                waiting.push((place.clone(), step + 1));
            }
            for entry in self.entries(&place, name)? {
                let inside = path::join(&place, &entry.name);
                match entry.is_folder {
                    true if name == "**" => waiting.push((inside, step)),
                    true if !is_last => waiting.push((inside, step + 1)),
                    false if is_last => _ = self.found.insert(inside),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// What lies in `folder` and fits `name`.
    fn entries(&mut self, folder: &str, name: &str) -> Result<Vec<Entry>> {
        let source = name_pattern(self.call, name)?;
        let listing = self.call.context.sources.files().list(folder);
        let mut entries = self.noting(listing).unwrap_or_default();
        self.call.allow_values(entries.len() + 1)?;
        let all_names: String = entries.iter().map(|entry| entry.name.as_str()).collect();
        let pattern = Pattern::for_text(self.call, &source, &all_names)?;
        entries.retain(|entry| pattern.engine.is_match(&entry.name));
        Ok(entries)
    }

    /// That nothing lies outside the project is only assumed.
    fn noting<T>(
        &mut self,
        outcome: std::result::Result<T, FileError>,
    ) -> std::result::Result<T, FileError> {
        if matches!(outcome, Err(FileError::OutsideProject)) {
            self.marks = Marks::ASSUMED;
        }
        outcome
    }
}

/// The way from `folder` to `file`. Both are clean.
fn relative(folder: &str, file: &str) -> String {
    let names = |path| str::split(path, '/').filter(|name| !matches!(*name, "" | "."));
    let shared = names(folder).zip(names(file)).take_while(|(a, b)| a == b).count();
    let way = names(folder).skip(shared).map(|_| "..").chain(names(file).skip(shared));
    path::clean(&way.collect::<Vec<_>>().join("/"))
}
