//! Functions of strings.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use super::call::string_list;
use super::fault::{Blame, Result};
use super::signature::Shape::{Bool, List, Text};
use super::signature::{Parameter, number, of, string};
use super::{Call, Function};
use crate::value::Value;
use crate::{message, sort};

pub const TEXT: &[Parameter] = &[string("text")];

pub const FUNCTIONS: &[Function] = &[
    Function::new("chomp", TEXT, Text, |call| {
        Ok(call.text(0).trim_end_matches(['\r', '\n']).into())
    }),
    Function::new("endswith", &[string("text"), string("suffix")], Bool, |call| {
        Ok(call.text(0).ends_with(call.text(1)).into())
    }),
    Function::new("indent", &[number("spaces"), string("text")], Text, indent),
    Function::new("join", &[string("separator"), of("lists", List(&Text))], Text, join).variadic(),
    Function::new("lower", TEXT, Text, |call| Ok(each_character(call, lower_case))),
    Function::new("replace", &[string("text"), string("old"), string("new")], Text, replace),
    Function::new("split", &[string("separator"), string("text")], List(&Text), split),
    Function::new("startswith", &[string("text").or_unknown(), string("prefix")], Bool, startswith),
    Function::new("strcontains", &[string("text"), string("part")], Bool, |call| {
        Ok(call.text(0).contains(call.text(1)).into())
    })
    .nullable(),
    Function::new("strrev", TEXT, Text, |call| {
        Ok(graphemes(call.text(0)).rev().collect::<String>().into())
    }),
    Function::new("substr", &[string("text"), number("offset"), number("length")], Text, substr),
    Function::new("title", TEXT, Text, title),
    Function::new("trim", &[string("text"), string("characters")], Text, trim),
    Function::new("trimprefix", &[string("text"), string("prefix")], Text, |call| {
        Ok(call.text(0).strip_prefix(call.text(1)).unwrap_or(call.text(0)).into())
    }),
    Function::new("trimspace", TEXT, Text, |call| Ok(call.text(0).trim().into())),
    Function::new("trimsuffix", &[string("text"), string("suffix")], Text, |call| {
        Ok(call.text(0).strip_suffix(call.text(1)).unwrap_or(call.text(0)).into())
    }),
    Function::new("upper", TEXT, Text, |call| Ok(each_character(call, upper_case))),
];

/// Characters as a reader counts them. The real tools follow Unicode 15.0, in which a consonant
/// starts a character of its own even in an Indic conjunct.
fn graphemes(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let is_indic_letter = |character: char| {
        matches!(character, '\u{900}'..='\u{dff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
            && character.general_category() == GeneralCategory::OtherLetter
    };
    text.graphemes(true).flat_map(move |cluster| {
        let starts = cluster.match_indices(is_indic_letter).map(|(at, _)| at).filter(|at| *at > 0);
        let cuts: Vec<usize> = starts.collect();
        (0..=cuts.len()).map(move |piece| {
            let start = piece.checked_sub(1).map_or(0, |before| cuts[before]);
            &cluster[start..cuts.get(piece).copied().unwrap_or(cluster.len())]
        })
    })
}

pub fn grapheme_count(text: &str) -> usize {
    if is_a_byte_each(text) { text.len() } else { measure(text, usize::MAX).0 }
}

/// Up to the first `count` characters, as a reader counts them, and the rest.
pub fn split_graphemes(text: &str, count: usize) -> (&str, &str) {
    text.split_at(if is_a_byte_each(text) { count.min(text.len()) } else { measure(text, count).1 })
}

/// `\r\n` counts as one character.
fn is_a_byte_each(text: &str) -> bool {
    text.is_ascii() && !text.contains('\r')
}

/// The number of characters and of bytes in up to the first `most` characters.
#[inline(never)] // Named in app/worker/parts.txt.
fn measure(text: &str, most: usize) -> (usize, usize) {
    graphemes(text).take(most).fold((0, 0), |(count, bytes), it| (count + 1, bytes + it.len()))
}

fn each_character(call: &Call, change: impl FnMut(char) -> char) -> Value {
    call.text(0).chars().map(change).collect::<String>().into()
}

/// One character for one, as in the real tools: `ß` stays.
pub fn upper_case(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_uppercase();
    }
    let mut upper = character.to_uppercase();
    let later = |distance| char::from_u32(u32::from(character) + distance);
    let single = match character {
        // Greek letters with an iota below have a capital of one character as well as of two.
        'ᾀ'..='ᾇ' | 'ᾐ'..='ᾗ' | 'ᾠ'..='ᾧ' => later(8),
        'ᾳ' | 'ῃ' | 'ῳ' => later(9),
        _ => upper.next().filter(|_| upper.len() == 0),
    };
    single.unwrap_or(character)
}

pub fn lower_case(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_lowercase();
    }
    character.to_lowercase().next().unwrap_or(character)
}

fn title_case(character: char) -> char {
    match character {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        // Georgian has capitals, but does not start words with them.
        'ა'..='ჿ' => character,
        _ => upper_case(character),
    }
}

/// Outside ASCII, only white space ends a word.
fn title(call: &Call) -> Result<Value> {
    let mut starts_word = true;
    Ok(each_character(call, |character| {
        let changed = if starts_word { title_case(character) } else { character };
        starts_word = character.is_whitespace()
            || character.is_ascii() && !character.is_ascii_alphanumeric() && character != '_';
        changed
    }))
}

fn indent(call: &Call) -> Result<Value> {
    let spaces = call.whole(0)?;
    if spaces < 0 {
        return Err(message!("needs-not-negative", parameter = "spaces").into());
    }
    let spaces = usize::try_from(spaces).unwrap_or(usize::MAX);
    call.allow_text(spaces)?;
    call.charge(spaces / 64)?;
    replace_all(call, call.text(1), "\n", &format!("\n{}", " ".repeat(spaces)))
}

fn replace_all(call: &Call, text: &str, old: &str, new: &str) -> Result<Value> {
    call.allow_text(text.matches(old).count().saturating_mul(new.len()))?;
    Ok(text.replace(old, new).into())
}

fn replace(call: &Call) -> Result<Value> {
    let (text, old, new) = (call.text(0), call.text(1), call.text(2));
    match old.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        Some(pattern) => super::regex::replace(call, pattern, text, new),
        None => replace_all(call, text, old, new),
    }
}

fn join(call: &Call) -> Result<Value> {
    let lists = &call.arguments[1..];
    if lists.is_empty() {
        return Err(message!("needs-arguments", least = 2_usize).into());
    }
    if !lists.iter().all(Value::is_wholly_known) {
        return call.pending();
    }
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for (position, list) in lists.iter().enumerate() {
        for (index, item) in list.children().iter().enumerate() {
            let text = item.as_str().ok_or_else(|| message!("element-null", index = index));
            texts.push(text.blame(position + 1)?);
            bytes += item.size() + call.text(0).len();
            call.allow_text(bytes)?;
        }
    }
    Ok(texts.join(call.text(0)).into())
}

fn split(call: &Call) -> Result<Value> {
    let (separator, text) = (call.text(0), call.text(1));
    call.allow_values(text.matches(separator).count())?;
    Ok(string_list(text.split(separator).filter(|part| !(separator.is_empty() && part.is_empty()))))
}

/// The known start of an unknown text can be enough.
fn startswith(call: &Call) -> Result<Value> {
    let prefix = call.text(1);
    let start = match call[0].as_unknown() {
        Some(unknown) => unknown.refinement.prefix.as_deref().unwrap_or_default(),
        None => call.text(0),
    };
    if call[0].is_known() || start.len() >= prefix.len() {
        return Ok(start.starts_with(prefix).into());
    }
    call.pending()
}

fn substr(call: &Call) -> Result<Value> {
    let (text, offset, length) = (call.text(0), call.whole(1)?, call.whole(2)?);
    let count = |number: i64| usize::try_from(number.max(0)).unwrap_or(usize::MAX);
    let start = if offset < 0 { offset + grapheme_count(text) as i64 } else { offset };
    let (_, rest) = split_graphemes(text, count(start));
    // After an offset from the end, the real tools read a length of 0 as "all".
    let takes_all = length < 0 || length == 0 && offset < 0;
    Ok(if takes_all { rest } else { split_graphemes(rest, count(length)).0 }.into())
}

fn trim(call: &Call) -> Result<Value> {
    let mut unwanted: Vec<char> = call.text(1).chars().collect();
    sort::ascending(&mut unwanted);
    Ok(call.text(0).trim_matches(|character| unwanted.binary_search(&character).is_ok()).into())
}
