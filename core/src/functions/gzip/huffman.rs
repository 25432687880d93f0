//! Prefix codes, and the stream of bits that they are written to.

/// Bits, least significant first.
#[derive(Default)]
pub struct Bits {
    bytes: Vec<u8>,
    count: usize,
}

impl Bits {
    pub fn push(&mut self, value: usize, width: usize) {
        for bit in 0..width {
            self.bytes.resize(self.count / 8 + 1, 0);
            self.bytes[self.count / 8] |= u8::from(value >> bit & 1 == 1) << (self.count % 8);
            self.count += 1;
        }
    }

    /// Fills the current byte, then appends whole ones.
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.count = self.bytes.len() * 8;
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

/// A canonical prefix code: the lengths decide the words.
pub struct Code {
    pub lengths: Vec<usize>,
    words: Vec<usize>,
}

impl Code {
    pub fn from_lengths(lengths: Vec<usize>) -> Self {
        let mut words = vec![0; lengths.len()];
        let mut next = 0;
        for length in 1..16 {
            for symbol in (0..lengths.len()).filter(|&symbol| lengths[symbol] == length) {
                words[symbol] = usize::reverse_bits(next) >> (usize::BITS as usize - length);
                next += 1;
            }
            next *= 2;
        }
        Self { lengths, words }
    }

    /// The best code with no word longer than `longest`, by the package-merge method.
    pub fn fitted(counts: &[usize], longest: usize) -> Self {
        let mut used: Vec<usize> = (0..counts.len()).filter(|&at| counts[at] > 0).collect();
        used.sort_by_key(|&symbol| counts[symbol]);
        // An entry is a weight, and whether it is a symbol. So on a tie the package comes first.
        let mut rounds: Vec<Vec<(usize, bool)>> = Vec::new();
        for _ in 0..longest.min(used.len().max(2) - 1) {
            let pairs = rounds.last().into_iter().flat_map(|round| round.chunks_exact(2));
            let mut round: Vec<_> = pairs.map(|pair| (pair[0].0 + pair[1].0, false)).collect();
            round.extend(used.iter().map(|&symbol| (counts[symbol], true)));
            round.sort();
            rounds.push(round);
        }
        let mut lengths = vec![0; counts.len()];
        let mut taken = 2 * used.len().max(2) - 2;
        for round in rounds.iter().rev() {
            let symbols = round.iter().take(taken).filter(|(_, is_symbol)| *is_symbol).count();
            used[..symbols].iter().for_each(|&symbol| lengths[symbol] += 1);
            taken = 2 * (taken - symbols);
        }
        Self::from_lengths(lengths)
    }

    /// How many bits symbols that occur this often would take.
    pub fn cost(&self, counts: &[usize]) -> usize {
        counts.iter().zip(&self.lengths).map(|(count, length)| count * length).sum()
    }

    pub fn write(&self, symbol: usize, bits: &mut Bits) {
        bits.push(self.words[symbol], self.lengths[symbol]);
    }
}
