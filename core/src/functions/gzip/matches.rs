//! Finds the repeats in a text, choosing among them as the real tools' compressor does.

use std::ops::Range;

use foldhash::HashMap;

const WINDOW: usize = 1 << 15;
const SHORTEST: usize = 4;
const LONGEST: usize = 258;
/// A repeat of the shortest length is not worth a distance greater than this.
const NEAR: usize = 4096;
/// A repeat this long is taken without looking whether a longer one starts a byte later.
const LONG_ENOUGH_TO_TAKE: usize = 16;
/// A repeat this long ends the search.
const LONG_ENOUGH_TO_STOP: usize = 128;
const MOST_CANDIDATES: usize = 128;
const SYMBOLS_PER_BLOCK: usize = 1 << 14;

#[derive(Clone, Copy)]
pub enum Piece {
    Byte(u8),
    Repeat { length: usize, distance: usize },
}

impl Piece {
    fn length(self) -> usize {
        match self {
            Self::Byte(_) => 1,
            Self::Repeat { length, .. } => length,
        }
    }
}

pub struct Block<'a> {
    pub pieces: &'a [Piece],
    /// The text that the pieces stand for, while the real compressor would still hold it.
    pub text: Option<&'a [u8]>,
}

/// Cuts `text` into pieces, and hands them over a block at a time. Answers with the number of
/// candidates for repeats that it tried.
pub fn for_each_block(text: &[u8], mut emit: impl FnMut(Block<'_>)) -> usize {
    let earlier = vec![None; WINDOW.min(text.len())];
    let mut finder = Finder { text, latest: HashMap::default(), earlier, held: 0..0, tried: 0 };
    let (mut pieces, mut block_start, mut position) = (Vec::new(), 0, 0);
    let mut found_ahead = None;
    while position < text.len() {
        let mut piece = found_ahead.take().unwrap_or_else(|| finder.piece_at(position));
        let mut unseen = position + 1;
        if (SHORTEST..LONG_ENOUGH_TO_TAKE).contains(&piece.length()) {
            let next = finder.piece_at(unseen);
            unseen += 1;
            if next.length() > piece.length() {
                (piece, found_ahead) = (Piece::Byte(text[position]), Some(next));
            }
        }
        position += piece.length();
        (unseen..position).for_each(|skipped| _ = finder.note(skipped));
        pieces.push(piece);
        if pieces.len() == SYMBOLS_PER_BLOCK || position == text.len() {
            let text = (block_start >= finder.held.start).then(|| &text[block_start..position]);
            emit(Block { pieces: &pieces, text });
            pieces.clear();
            block_start = position;
        }
    }
    finder.tried
}

struct Finder<'a> {
    text: &'a [u8],
    /// By the hash of four bytes, where they last stood.
    latest: HashMap<u32, usize>,
    /// By position in the window, the position before it with the same hash.
    earlier: Vec<Option<usize>>,
    /// The real compressor holds two windows of the text, and drops one when near their end.
    held: Range<usize>,
    tried: usize,
}

impl Finder<'_> {
    /// Enters a position in the index, and answers with the last one like it.
    fn note(&mut self, position: usize) -> Option<usize> {
        let bytes = self.text.get(position..)?.first_chunk()?;
        let hash = u32::from_be_bytes(*bytes).wrapping_mul(0x1e35_a7bd) >> 15;
        self.earlier[position % WINDOW] = self.latest.insert(hash, position);
        self.earlier[position % WINDOW]
    }

    fn piece_at(&mut self, position: usize) -> Piece {
        while self.held.end < self.text.len().min(position + SHORTEST + LONGEST) {
            let start = self.held.end.saturating_sub(WINDOW);
            self.held = start..start + 2 * WINDOW;
        }
        let ahead = &self.text[position..self.text.len().min(position + LONGEST)];
        let farthest = position.saturating_sub(WINDOW).max(self.held.start);
        let last_like_it = self.note(position);
        let candidates = std::iter::successors(last_like_it, |&candidate| {
            self.earlier[candidate % WINDOW].filter(|&earlier| earlier < candidate)
        });
        let mut best = Piece::Byte(ahead[0]);
        for candidate in candidates.take(MOST_CANDIDATES).take_while(|&at| at >= farthest) {
            self.tried += 1;
            let length =
                ahead.iter().zip(&self.text[candidate..]).take_while(|(a, b)| a == b).count();
            let distance = position - candidate;
            let worthwhile = length > SHORTEST || length == SHORTEST && distance <= NEAR;
            if worthwhile && length > best.length() {
                best = Piece::Repeat { length, distance };
                if length >= LONG_ENOUGH_TO_STOP {
                    break;
                }
            }
        }
        best
    }
}
