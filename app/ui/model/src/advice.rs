//! Which hints, loops and offers apply.

use std::collections::BTreeSet;

use planground_protocol::{Action, Attribute, Block, Hint, Outcome, Report, Span};

/// Hints that the user has dismissed. Editing the text around one does not bring it back.
#[derive(Clone, Debug, Default)]
pub struct Dismissed(BTreeSet<(String, String)>);

fn identity(hint: &Hint) -> (String, String) {
    (hint.text.code.to_string(), hint.block.clone().unwrap_or_else(|| hint.span.file.clone()))
}

impl Dismissed {
    pub fn add(&mut self, hint: &Hint) {
        self.0.insert(identity(hint));
    }

    /// The hints that are left for a block, or for no block.
    pub fn remaining(&self, report: &Report, block: Option<&str>) -> Vec<Hint> {
        let own = report.hints.iter().filter(|hint| hint.block.as_deref() == block);
        own.filter(|hint| !self.0.contains(&identity(hint))).cloned().collect()
    }
}

/// Whether removing a written element could shift the instances of the block at `index`.
pub fn is_at_risk(report: &Report, index: usize) -> bool {
    report.outcome == Outcome::Planned
        && report.blocks.get(index).is_some_and(|block| block.is_positional)
        && report.removables.iter().any(|element| element.feeds.contains(&(index as u32)))
}

/// Whether a plan destroys one instance and creates another, which may be one renamed.
pub fn may_have_renames(report: &Report) -> bool {
    let has = |action| report.blocks.iter().flat_map(|it| &it.rows).any(|row| row.action == action);
    report.outcome == Outcome::Planned && has(Action::Destroy) && has(Action::Create)
}

pub fn collateral_rows(block: &Block) -> usize {
    block.rows.iter().filter(|row| row.collateral).count()
}

/// The innermost loop around an offset.
pub fn loop_at<'a>(loops: &'a [Span], file: &str, offset: u32) -> Option<&'a Span> {
    let around = loops.iter().filter(|it| it.file == file && (it.from..=it.to).contains(&offset));
    around.min_by_key(|span| span.to - span.from)
}

/// For each line of a diff, the names of the lines that enclose it, and its own.
pub fn paths(lines: &[&Attribute]) -> Vec<Vec<String>> {
    let paths = lines.iter().scan(Vec::new(), |path, line| {
        path.truncate(line.depth.into());
        path.push(line.name.clone());
        Some(path.clone())
    });
    paths.collect()
}

#[cfg(test)]
mod tests {
    use planground_messages::Message;
    use planground_protocol::Remedy;

    use super::*;

    fn span(from: u32, to: u32) -> Span {
        Span { file: "main.tf".into(), from, to }
    }

    #[test]
    fn a_dismissed_hint_stays_away_when_it_moves_but_only_in_its_block() {
        let hint = |block: &str, from| Hint {
            text: Message::new("a-hint"),
            span: span(from, from + 1),
            range: Default::default(),
            block: Some(block.into()),
            remedy: Remedy::None,
        };
        let mut dismissed = Dismissed::default();
        dismissed.add(&hint("a.b", 0));
        let report = Report { hints: vec![hint("a.b", 7), hint("a.c", 9)], ..Report::default() };
        assert_eq!(dismissed.remaining(&report, Some("a.b")), []);
        assert_eq!(dismissed.remaining(&report, Some("a.c")), [hint("a.c", 9)]);
    }

    #[test]
    fn the_innermost_loop_is_chosen() {
        let loops = [span(0, 50), span(10, 20)];
        assert_eq!(loop_at(&loops, "main.tf", 15), Some(&loops[1]));
        assert_eq!(loop_at(&loops, "main.tf", 30), Some(&loops[0]));
        assert_eq!(loop_at(&loops, "other.tf", 15), None);
    }

    #[test]
    fn a_line_is_named_by_those_around_it() {
        let line =
            |depth, name: &str| Attribute { depth, name: name.into(), ..Attribute::default() };
        let lines = [line(0, "a"), line(1, "[0]"), line(1, "[1]"), line(0, "b")];
        let paths: Vec<_> = paths(&lines.each_ref()).iter().map(|path| path.concat()).collect();
        assert_eq!(paths, ["a", "a[0]", "a[1]", "b"]);
    }
}
