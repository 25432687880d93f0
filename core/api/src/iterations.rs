//! `for` expressions and `dynamic` blocks, round by round.

use planground_answers::{Iterations, Round, Shown, Span};
use planground_core::analysis::inspect::{self, Row, Table};
use planground_core::source;
use planground_core::value::Value;

use crate::Snapshot;
use crate::shown;

/// A cell is for a glance; the console shows a whole value.
const LONGEST_CELL: usize = 400;

impl Snapshot {
    fn loops_in(&self, file: &str) -> Vec<source::Span> {
        let source = self.outcome.sources().find(&self.engine_path(file));
        source.map(|it| inspect::loops(&it)).unwrap_or_default()
    }

    /// Where a file's `for` expressions and `dynamic` blocks are.
    pub fn loops(&self, file: &str) -> Vec<Span> {
        self.loops_in(file).into_iter().filter_map(|span| self.span(span)).collect()
    }

    /// The rounds of one of [`Self::loops`].
    pub fn iterations(&self, wanted: &Span) -> Vec<Iterations> {
        let mut loops = self.loops_in(&wanted.file).into_iter();
        let found = loops.find(|span| self.span(*span).as_ref() == Some(wanted));
        found.into_iter().flat_map(|span| self.analyzer().inspect(span)).map(table).collect()
    }
}

fn table(Table { context, collection, rows }: Table) -> Iterations {
    Iterations {
        context,
        unknown: (!collection.is_known()).then(|| cell(&collection)),
        more: collection.children().len().saturating_sub(rows.len()),
        rounds: rows.iter().map(round).collect(),
    }
}

fn round(row: &Row) -> Round {
    Round {
        key: cell(&row.key),
        value: cell(&row.value),
        verdict: row.verdict.as_ref().map(cell),
        result_key: row.result_key.as_ref().map(cell),
        result: row.result.as_ref().map(cell),
    }
}

fn cell(value: &Value) -> Shown {
    let mut shown = shown::evaluated(value).value;
    if let Shown::Text(text) | Shown::Assumed(text) = &mut shown
        && let Some((end, _)) = text.char_indices().nth(LONGEST_CELL)
    {
        text.replace_range(end.., "…");
    }
    shown
}
