//! Indents lines, and aligns the `=` signs and the comments of neighbouring lines.

use std::iter::repeat_n;

use unicode_segmentation::UnicodeSegmentation;

use super::spacing::has_space;
use crate::limits::{self, Exceeded};
use crate::syntax::lexer::{BYTE_ORDER_MARK, Lexer};
use crate::syntax::token::Symbol;

const INDENT: usize = 2;

struct Word<'a> {
    symbol: Symbol,
    text: &'a str,
    spaces_before: usize,
}

/// The words of one line. A heredoc counts as part of the line that opens it.
type Line<'a> = [Word<'a>];

pub(super) fn lay_out(text: &str) -> Result<String, Exceeded> {
    let mut words = Vec::new();
    let mut end = text.len() - text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).len();
    for token in Lexer::code(text) {
        words.push(Word { symbol: token.symbol, text: &text[token.range()], spaces_before: 0 });
        end = token.end;
    }
    let mut lines: Vec<&mut Line> =
        words.split_inclusive_mut(|word| word.symbol.ends_line()).collect();
    let mut indentation = Indentation::default();
    for line in &mut lines {
        space(line);
        let level = indentation.level_of(line);
        if line[0].symbol != Symbol::Newline {
            line[0].spaces_before = level * INDENT;
        }
    }
    align(&mut lines, equals_sign);
    align(&mut lines, trailing_comment);

    // One very long name would pad every line around it.
    let padding: u64 = words.iter().map(|word| word.spaces_before as u64).sum();
    if padding > limits::VALUE_SIZE as u64 {
        return Err(Exceeded::ValueSize);
    }
    let mut formatted = String::with_capacity(text.len());
    for word in &words {
        formatted.extend(repeat_n(' ', word.spaces_before));
        formatted.push_str(word.text);
    }
    // The real tools keep spaces that follow the last token.
    formatted.extend(repeat_n(' ', text.len() - end));
    Ok(formatted)
}

fn space(line: &mut Line) {
    for position in 1..line.len() {
        let earlier = position.checked_sub(2).map(|earlier| line[earlier].symbol);
        let left = &line[position - 1];
        let spaced = has_space(earlier, left.symbol, left.text, line[position].symbol);
        line[position].spaces_before = spaced.into();
    }
}

fn bracket_change(words: &[Word]) -> isize {
    words.iter().map(|word| word.symbol.bracket_change()).sum()
}

/// The `=` of a line whose value does not go on to the next line.
fn equals_sign(line: &Line) -> Option<usize> {
    let position = 1 + line[1..].iter().position(|word| word.symbol == Symbol::Equals)?;
    (bracket_change(&line[position..]) == 0).then_some(position)
}

fn trailing_comment(line: &Line) -> Option<usize> {
    let is_comment = matches!(line.last()?.symbol, Symbol::LineComment | Symbol::Comment);
    (is_comment && line.len() > 1).then(|| line.len() - 1)
}

/// Puts the words that `find` picks in one column, in each run of lines that all have one.
fn align(lines: &mut [&mut Line], find: fn(&Line) -> Option<usize>) {
    for run in lines.split_mut(|line| find(line).is_none()) {
        let places: Vec<(usize, usize)> = (run.iter())
            .filter_map(|line| find(line).map(|position| (position, width(&line[..position]))))
            .collect();
        let widest = places.iter().map(|(_, width)| *width).max().unwrap_or_default();
        for (line, (position, width)) in run.iter_mut().zip(places) {
            line[position].spaces_before = widest - width + 1;
        }
    }
}

fn width(words: &[Word]) -> usize {
    words.iter().map(|word| word.spaces_before + word.text.graphemes(true).count()).sum()
}

/// A line that opens brackets indents the next ones by one level, however many it opens.
#[derive(Default)]
struct Indentation {
    open_per_level: Vec<usize>,
}

impl Indentation {
    fn level_of(&mut self, line: &Line) -> usize {
        let before_value = &line[..equals_sign(line).unwrap_or(line.len())];
        let heredoc = before_value.iter().position(|word| word.symbol == Symbol::OpenHeredoc);
        let change = bracket_change(&before_value[..heredoc.unwrap_or(before_value.len())]);
        if change > 0 {
            self.open_per_level.push(change.unsigned_abs());
            return self.open_per_level.len() - 1;
        }
        for _ in change..0 {
            match self.open_per_level.last_mut() {
                Some(open @ 2..) => *open -= 1,
                _ => drop(self.open_per_level.pop()),
            }
        }
        self.open_per_level.len()
    }
}
