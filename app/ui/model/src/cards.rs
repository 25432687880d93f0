//! Arranges a report's blocks as cards.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::Arc;

use planground_protocol::{Action, Block, BlockKind, Remedy, Repetition, Report};

/// Up to this many blocks, even those without a change are shown.
const FEW_BLOCKS: usize = 8;

/// One block of a shared report. Cards are equal when they would look the same.
#[derive(Clone, Debug)]
pub struct Card {
    report: Arc<Report>,
    pub index: usize,
    /// It is drawn side by side with its neighbour, to compare `count` with `for_each`.
    pub paired: bool,
}

impl Default for Card {
    fn default() -> Self {
        let report = Report { blocks: vec![Block::default()], ..Report::default() };
        Self { report: Arc::new(report), index: 0, paired: false }
    }
}

impl Deref for Card {
    type Target = Block;

    fn deref(&self) -> &Block {
        &self.report.blocks[self.index]
    }
}

impl PartialEq for Card {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.paired) == (other.index, other.paired) && **self == **other
    }
}

#[derive(Clone, Debug, Default)]
pub struct CardList {
    pub cards: Vec<Card>,
    /// How many blocks have no change and no problem, and so can be hidden.
    pub quiet: usize,
    positions: BTreeMap<String, usize>,
}

impl CardList {
    /// In a plan of many blocks, hides those without a change or problem, unless they are `wanted`.
    pub fn new(report: &Arc<Report>, wanted: impl Fn(&Block) -> bool) -> Self {
        let blocks = &report.blocks;
        let mut quiet: Vec<bool> =
            blocks.iter().map(|block| blocks.len() > FEW_BLOCKS && is_quiet(block)).collect();
        for index in report.diagnostics.iter().filter_map(|diagnostic| diagnostic.block) {
            if let Some(quiet) = quiet.get_mut(index as usize) {
                *quiet = false;
            }
        }
        // A hint keeps its block visible, except "use `for_each`": in a large project nearly every
        // `count` block has that one.
        let mistakes = report.hints.iter().filter(|hint| hint.remedy != Remedy::ToForEach);
        let hinted: BTreeSet<_> = mistakes.filter_map(|hint| hint.block.as_ref()).collect();
        quiet
            .iter_mut()
            .zip(blocks)
            .for_each(|(quiet, block)| *quiet &= !hinted.contains(&block.address));
        let shown = |index: &usize| !quiet[*index] || wanted(&blocks[*index]);
        let partners = partners(report);
        let mut cards = Vec::new();
        for index in (0..blocks.len()).filter(shown) {
            let card = |index, paired| Card { report: report.clone(), index, paired };
            match partners[index].filter(shown) {
                Some(partner) if partner < index => {}
                Some(partner) => cards.extend([card(index, true), card(partner, true)]),
                None => cards.push(card(index, false)),
            }
        }
        let mut positions = BTreeMap::new();
        for (position, card) in cards.iter().enumerate() {
            positions.insert(card.address.clone(), position);
        }
        Self { cards, quiet: quiet.iter().filter(|quiet| **quiet).count(), positions }
    }

    pub fn position(&self, address: &str) -> Option<usize> {
        self.positions.get(address).copied()
    }

    pub fn card(&self, address: &str) -> Option<&Card> {
        self.cards.get(self.position(address)?)
    }
}

fn is_quiet(block: &Block) -> bool {
    !block.failed && block.rows.iter().all(|row| row.action == Action::None)
}

/// Pairs a `count` block with a `for_each` block over the same list, or else with one next to it.
fn partners(report: &Report) -> Vec<Option<usize>> {
    let blocks = &report.blocks;
    let mut partners = vec![None; blocks.len()];
    let mut pair_among = |candidates: &[u32]| {
        let free = |repetition| {
            candidates.iter().map(|index| *index as usize).find(|index| {
                let block = blocks.get(*index).filter(|block| block.kind == BlockKind::Resource);
                block.is_some_and(|block| block.repetition == repetition)
                    && partners[*index].is_none()
            })
        };
        if let (Some(left), Some(right)) = (free(Repetition::Count), free(Repetition::ForEach)) {
            (partners[left], partners[right]) = (Some(right), Some(left));
        }
    };
    report.removables.iter().for_each(|element| pair_among(&element.feeds));
    if blocks.len() <= FEW_BLOCKS {
        (1..blocks.len() as u32).for_each(|index| pair_among(&[index - 1, index]));
    }
    partners
}

/// The block whose source contains this offset.
pub fn block_at<'a>(report: &'a Report, file: &str, offset: u32) -> Option<&'a Block> {
    report.blocks.iter().find(|block| {
        let span = block.span.as_ref();
        span.is_some_and(|span| span.file == file && (span.from..=span.to).contains(&offset))
    })
}

#[cfg(test)]
mod tests {
    use planground_protocol::{Edit, Removable, Row, Span};

    use super::*;

    fn block(address: &str, repetition: Repetition, action: Action) -> Block {
        let rows = vec![Row { action, ..Row::default() }];
        Block { address: address.into(), repetition, rows, ..Block::default() }
    }

    fn layout(card_list: &CardList) -> Vec<(&str, bool)> {
        card_list.cards.iter().map(|card| (card.address.as_str(), card.paired)).collect()
    }

    #[test]
    fn count_and_for_each_over_one_list_stand_side_by_side() {
        let span = Span { file: String::new(), from: 0, to: 0 };
        let edit = Edit { span: span.clone(), text: String::new() };
        let report = Report {
            blocks: vec![
                block("by_index", Repetition::Count, Action::Create),
                block("between", Repetition::Single, Action::Create),
                block("by_key", Repetition::ForEach, Action::Create),
            ],
            removables: vec![Removable { name: String::new(), span, edit, feeds: vec![0, 2] }],
            ..Report::default()
        };
        let card_list = CardList::new(&Arc::new(report), |_| false);
        assert_eq!(layout(&card_list), [("by_index", true), ("by_key", true), ("between", false)]);
        assert_eq!(card_list.card("between").unwrap().index, 1);
    }

    #[test]
    fn among_many_blocks_the_quiet_ones_wait_to_be_asked_for() {
        let mut blocks: Vec<_> =
            (0..20).map(|n| block(&n.to_string(), Repetition::Single, Action::None)).collect();
        blocks[3].rows[0].action = Action::Destroy;
        let report = Arc::new(Report { blocks, ..Report::default() });
        let card_list = CardList::new(&report, |block| block.address == "7");
        assert_eq!(layout(&card_list), [("3", false), ("7", false)]);
        assert_eq!(card_list.quiet, 19);
    }
}
