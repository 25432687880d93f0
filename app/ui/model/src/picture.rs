//! Lays out one block's before-and-after picture.

use std::ops::Range;

use planground_protocol::{Action, Block, Cell, Repetition, Row, Shown};

use crate::names::{self, Cuts};

/// Unchanged rows that stay in view on each side of a fold.
const CONTEXT: usize = 2;
/// Folding fewer rows than this would save too little to be worth a click.
const SHORTEST_FOLD: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A row. `travel` is how many lines its element moves down: -1 for `"c"` when `["a", "b",
    /// "c"]` becomes `["a", "c"]`.
    Row {
        index: usize,
        travel: Option<isize>,
    },
    Fold {
        rows: usize,
    },
}

/// All that one line's look depends on.
#[derive(Clone, Debug, PartialEq)]
pub enum Drawn {
    Row { row: Box<Row>, travel: Option<isize>, cuts: Cuts },
    Fold { rows: usize, first_hidden: String },
}

impl Drawn {
    /// Follows an instance from line to line.
    pub fn key(&self) -> &str {
        match self {
            Self::Row { row, .. } => &row.address,
            Self::Fold { first_hidden, .. } => first_hidden,
        }
    }
}

pub fn drawn(rows: &[Row], lines: &[Line], visible: Range<usize>) -> Vec<Drawn> {
    let draw = |position: usize| {
        Some(match *lines.get(position)? {
            Line::Row { index, travel } => {
                let row = Box::new(rows.get(index)?.clone());
                Drawn::Row { row, travel, cuts: names::cuts(rows, index) }
            }
            Line::Fold { rows: hidden } => {
                let Line::Row { index, .. } = lines.get(position.checked_sub(1)?)? else {
                    return None;
                };
                Drawn::Fold { rows: hidden, first_hidden: rows.get(index + 1)?.address.clone() }
            }
        })
    };
    visible.filter_map(draw).collect()
}

/// Whether to draw before and after: the block has `count` or `for_each`, and existing instances.
pub fn has_picture(block: &Block) -> bool {
    !is_lone(block) && block.rows.iter().any(|row| row.before.is_some())
}

/// Whether a block is just one instance, which needs no heading of its own.
pub fn is_lone(block: &Block) -> bool {
    let [row] = &block.rows[..] else { return false };
    block.repetition == Repetition::Single && row.address == block.address
}

/// A cell's label, unless it only repeats the key.
pub fn telling_label(cell: &Cell) -> Option<&Shown> {
    let repeats = |text: &str| {
        let start = cell.key.strip_suffix("\"]").and_then(|key| key.strip_suffix(text));
        start.is_some_and(|start| start.ends_with("[\""))
    };
    cell.label.as_ref().filter(|label| !matches!(label, Shown::Text(text) if repeats(text)))
}

/// Whether some cell needs two lines in a narrow card.
pub fn has_long_cells(block: &Block) -> bool {
    const SHORT: usize = 11;
    let mut cells = block.rows.iter().flat_map(|row| [&row.before, &row.after]).flatten();
    cells.any(|cell| match telling_label(cell) {
        None => cell.key.chars().count() > SHORT + 1,
        Some(Shown::Text(text)) => cell.key.chars().chain(text.chars()).count() > SHORT,
        Some(_) => true,
    })
}

/// Splits a row's address so that its start can be shortened first: `aws_vpc.`, `main`, `[0]`.
pub fn address_parts(row: &Row) -> [&str; 3] {
    let key = row.after.as_ref().or(row.before.as_ref()).map_or("", |cell| &cell.key);
    let Some(block) = row.address.strip_suffix(key).filter(|block| !block.contains('[')) else {
        // Inside a repeated module the keys are spread over the address.
        return ["", &row.address, ""];
    };
    let (path, name) = block.split_at(block.rfind('.').map_or(0, |dot| dot + 1));
    [path, name, key]
}

pub fn lines(rows: &[Row], fold: bool) -> Vec<Line> {
    let mut quiet: Vec<bool> = rows.iter().map(|row| fold && row.action == Action::None).collect();
    let target = |row: &Row| row.went_to.map(|to| to as usize).filter(|to| *to < rows.len());
    for (index, row) in rows.iter().enumerate() {
        if let Some(to) = target(row).filter(|to| *to != index) {
            (quiet[index], quiet[to]) = (false, false);
        }
    }

    let mut lines = Vec::new();
    let mut line_of_row = Vec::with_capacity(rows.len());
    for run in quiet.chunk_by(|left, right| left == right) {
        let folds = run[0] && run.len() >= 2 * CONTEXT + SHORTEST_FOLD;
        for position in 0..run.len() {
            if !folds || position < CONTEXT || position >= run.len() - CONTEXT {
                lines.push(Line::Row { index: line_of_row.len(), travel: None });
            } else if position == CONTEXT {
                lines.push(Line::Fold { rows: run.len() - 2 * CONTEXT });
            }
            line_of_row.push(lines.len().cast_signed() - 1);
        }
    }
    for line in &mut lines {
        if let Line::Row { index, travel } = line {
            *travel = target(&rows[*index]).map(|to| line_of_row[to] - line_of_row[*index]);
        }
    }
    lines
}

/// How many of a block's instances have each action. Unchanged ones are not counted.
pub fn tally(block: &Block) -> Vec<(Action, usize)> {
    let mut counts: Vec<(Action, usize)> = Vec::new();
    for row in block.rows.iter().filter(|row| row.action != Action::None) {
        match counts.iter_mut().find(|(action, _)| *action == row.action) {
            Some((_, count)) => *count += 1,
            None => counts.push((row.action, 1)),
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(action: Action, went_to: Option<u32>) -> Row {
        Row { action, went_to, ..Row::default() }
    }

    fn unchanged(count: u32) -> Vec<Row> {
        (0..count).map(|index| row(Action::None, Some(index))).collect()
    }

    #[test]
    fn elements_after_a_removed_one_travel_up() {
        let rows = [
            row(Action::None, Some(0)),
            row(Action::Replace, None),
            row(Action::Replace, Some(1)),
            row(Action::Destroy, Some(2)),
        ];
        let expected = [Some(0), None, Some(-1), Some(-1)].into_iter().enumerate();
        let expected: Vec<_> =
            expected.map(|(index, travel)| Line::Row { index, travel }).collect();
        assert_eq!(lines(&rows, true), expected);
    }

    #[test]
    fn a_long_unchanged_run_folds_and_lines_reach_across_it() {
        let mut rows = unchanged(100);
        rows[0] = row(Action::Replace, Some(99));
        rows[99] = row(Action::Replace, Some(0));
        let folded = lines(&rows, true);
        assert_eq!(folded.len(), 7);
        assert_eq!(folded[0], Line::Row { index: 0, travel: Some(6) });
        assert_eq!(folded[3], Line::Fold { rows: 94 });
        assert_eq!(lines(&rows, false).len(), 100);
    }

    #[test]
    fn an_address_is_split_only_where_its_key_ends_it() {
        let row = |address: &str, key: &str| Row {
            address: address.into(),
            after: Some(Cell { key: key.into(), label: None }),
            ..Row::default()
        };
        assert_eq!(address_parts(&row(r#"a.b["c.d"]"#, r#"["c.d"]"#)), ["a.", "b", r#"["c.d"]"#]);
        assert_eq!(address_parts(&row("module.m[0].a.b", "[0]")), ["", "module.m[0].a.b", ""]);
    }

    #[test]
    fn a_short_unchanged_run_stays_open() {
        assert_eq!(lines(&unchanged(7), true).len(), 7);
    }
}
