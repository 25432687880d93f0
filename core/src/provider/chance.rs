//! Made-up values that are the same on every run.

use super::Request;

/// A SplitMix64 generator. Its sequence is part of every shared link, so it must never change.
pub struct Chance(u64);

impl Chance {
    /// New for each instance and each apply.
    pub fn of(request: &Request) -> Self {
        let mut chance = Self::from_text(&request.address.to_string());
        for number in [request.seed, request.generation] {
            chance.0 = chance.next() ^ number;
        }
        chance
    }

    pub fn from_text(text: &str) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next() % limit.max(1) as u64) as usize
    }

    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        (0..length).map(|_| self.next() as u8).collect()
    }

    /// Characters drawn from an alphabet; none if that is empty.
    pub fn draw(&mut self, alphabet: &str, length: usize) -> String {
        let alphabet: Vec<char> = alphabet.chars().collect();
        (0..length).filter_map(|_| alphabet.get(self.below(alphabet.len()))).collect()
    }

    pub fn hex(&mut self, digits: usize) -> String {
        self.draw("0123456789abcdef", digits)
    }

    pub fn uuid(&mut self) -> String {
        uuid::Uuid::from_u64_pair(self.next(), self.next()).to_string()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
