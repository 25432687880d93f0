//! Writes DEFLATE (RFC 1951) with the very bytes that the real tools give.
//!
//! Any compressor's output would unpack alike, but `base64gzip` usually feeds `user_data`, where
//! one different byte reads as a change against real state. No library makes the same choices.

use super::huffman::{Bits, Code};
use super::matches::{Block, Piece, for_each_block};

const END_OF_BLOCK: usize = 256;
const LENGTH_ORDER: [usize; 19] =
    [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// Answers with the number of candidates for repeats that were tried.
pub fn deflate(text: &[u8], bits: &mut Bits) -> usize {
    let tried = for_each_block(text, |block| write_block(&block, bits));
    // The real tools flush, then close: an empty block for each.
    write_stored(&[], false, bits);
    write_stored(&[], true, bits);
    tried
}

/// A symbol of one of the three alphabets, and the plain bits that follow it.
#[derive(Clone, Copy)]
struct Symbol {
    number: usize,
    extra: usize,
    extra_width: usize,
}

impl Symbol {
    fn plain(number: usize) -> Self {
        Self { number, extra: 0, extra_width: 0 }
    }

    /// Lengths and distances are written like floats: `precision` bits after the leading one
    /// go into the symbol.
    fn scaled(first_symbol: usize, value: usize, precision: usize) -> Self {
        let extra_width = (value.max(1).ilog2() as usize).saturating_sub(precision);
        let number = first_symbol + (extra_width << precision) + (value >> extra_width);
        Self { number, extra: value & ((1 << extra_width) - 1), extra_width }
    }

    fn write(self, code: &Code, bits: &mut Bits) {
        code.write(self.number, bits);
        bits.push(self.extra, self.extra_width);
    }
}

/// A piece's symbol for a byte or a length, and its symbol for a distance.
fn symbols_of(piece: Piece) -> (Symbol, Option<Symbol>) {
    match piece {
        Piece::Byte(byte) => (Symbol::plain(byte.into()), None),
        Piece::Repeat { length, distance } => (
            if length == 258 { Symbol::plain(285) } else { Symbol::scaled(257, length - 3, 2) },
            Some(Symbol::scaled(0, distance - 1, 1)),
        ),
    }
}

/// How often each symbol occurs, up to the last that does, and the width of all plain bits.
fn tally(symbols: impl Iterator<Item = Symbol>) -> (Vec<usize>, usize) {
    let (mut counts, mut extra_width) = (Vec::new(), 0);
    for symbol in symbols {
        counts.resize(counts.len().max(symbol.number + 1), 0);
        counts[symbol.number] += 1;
        extra_width += symbol.extra_width;
    }
    (counts, extra_width)
}

/// Writes a block in the shortest of the three forms.
fn write_block(block: &Block<'_>, bits: &mut Bits) {
    let mut symbols: Vec<_> = block.pieces.iter().map(|&piece| symbols_of(piece)).collect();
    symbols.push((Symbol::plain(END_OF_BLOCK), None));
    let (main_counts, main_extra) = tally(symbols.iter().map(|symbol| symbol.0));
    let (mut distance_counts, distance_extra) = tally(symbols.iter().filter_map(|symbol| symbol.1));
    if distance_counts.is_empty() {
        distance_counts.push(1);
    }
    let cost = |(main, distance): &(Code, Code)| {
        3 + main.cost(&main_counts) + distance.cost(&distance_counts) + main_extra + distance_extra
    };
    let fixed = fixed_codes();
    let fitted = (Code::fitted(&main_counts, 15), Code::fitted(&distance_counts, 15));
    let header = Header::describing(&fitted);
    let (fixed_cost, fitted_cost) = (cost(&fixed), cost(&fitted) + header.cost);
    let is_shortest = |text: &&[u8]| (text.len() + 5) * 8 < fixed_cost.min(fitted_cost);
    if let Some(text) = block.text.filter(is_shortest).filter(|text| text.len() <= 0xffff) {
        return write_stored(text, false, bits);
    }
    let codes = if fitted_cost < fixed_cost {
        header.write(&fitted, bits);
        fitted
    } else {
        bits.push(0b010, 3);
        fixed
    };
    for (main, distance) in symbols {
        main.write(&codes.0, bits);
        distance.inspect(|distance| distance.write(&codes.1, bits));
    }
}

fn fixed_codes() -> (Code, Code) {
    let runs = [(8, 144), (9, 112), (7, 24), (8, 8)];
    let lengths = runs.into_iter().flat_map(|(length, count)| std::iter::repeat_n(length, count));
    (Code::from_lengths(lengths.collect()), Code::from_lengths(vec![5; 30]))
}

fn write_stored(text: &[u8], is_last: bool, bits: &mut Bits) {
    let length = text.len() as u16;
    bits.push(is_last.into(), 3);
    bits.push_bytes([length.to_le_bytes(), (!length).to_le_bytes()].as_flattened());
    bits.push_bytes(text);
}

/// The description of a block's own codes.
struct Header {
    symbols: Vec<Symbol>,
    code: Code,
    /// The lengths of `code`, as they are written.
    listed: Vec<usize>,
    cost: usize,
}

impl Header {
    fn describing((main, distance): &(Code, Code)) -> Self {
        let symbols = run_lengths(&[&main.lengths[..], &distance.lengths].concat());
        let (mut counts, extra_width) = tally(symbols.iter().copied());
        counts.resize(LENGTH_ORDER.len(), 0);
        let code = Code::fitted(&counts, 7);
        let mut listed = LENGTH_ORDER.map(|symbol| code.lengths[symbol]).to_vec();
        while listed.len() > 4 && listed.pop_if(|length| *length == 0).is_some() {}
        let cost = 14 + 3 * listed.len() + code.cost(&counts) + extra_width;
        Self { symbols, code, listed, cost }
    }

    fn write(&self, (main, distance): &(Code, Code), bits: &mut Bits) {
        bits.push(0b100, 3);
        bits.push(main.lengths.len() - 257, 5);
        bits.push(distance.lengths.len() - 1, 5);
        bits.push(self.listed.len() - 4, 4);
        self.listed.iter().for_each(|&length| bits.push(length, 3));
        self.symbols.iter().for_each(|symbol| symbol.write(&self.code, bits));
    }
}

fn run_lengths(lengths: &[usize]) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for run in lengths.chunk_by(|left, right| left == right) {
        let mut left = run.len();
        while left > 0 {
            let (number, least, most, extra_width) = match (run[0], left) {
                (0, 11..) => (18, 11, 138, 7),
                (0, 3..) => (17, 3, 10, 3),
                (_, 3..) if left < run.len() => (16, 3, 6, 2),
                (length, _) => (length, 1, 1, 0),
            };
            symbols.push(Symbol { number, extra: left.min(most) - least, extra_width });
            left -= left.min(most);
        }
    }
    symbols
}
