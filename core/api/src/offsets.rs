//! The engine counts bytes. The editor counts UTF-16 units, and `\r\n` as one.

/// Both offsets after each character for which the two counts differ.
pub struct Offsets(Vec<(u32, u32)>);

impl Offsets {
    pub fn of(text: &str) -> Self {
        let (mut marks, mut units) = (vec![(0, 0)], 0);
        if text.is_ascii() && !text.contains('\r') {
            return Self(marks);
        }
        for (start, character) in text.char_indices() {
            let end = start + character.len_utf8();
            let is_joined = character == '\n' && text[..start].ends_with('\r');
            units += if is_joined { 0 } else { character.len_utf16() as u32 };
            if is_joined || !character.is_ascii() {
                marks.push((end as u32, units));
            }
        }
        Self(marks)
    }

    pub fn in_editor(&self, bytes: u32) -> u32 {
        let (byte, unit) = self.0[self.0.partition_point(|(byte, _)| *byte <= bytes) - 1];
        unit + (bytes - byte)
    }

    /// The nearest boundary of a character in `text`, which these must be the offsets of.
    pub fn in_engine(&self, text: &str, units: u32) -> usize {
        let (byte, unit) = self.0[self.0.partition_point(|(_, unit)| *unit <= units) - 1];
        text.floor_char_boundary(byte.saturating_add(units - unit) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_directions_agree_with_the_editor() {
        let text = "\u{feff}# привет 🙂\r\na = \"я\"\r\n\r\nb\n";
        let offsets = Offsets::of(text);
        let inside_break = |at: usize| text[..at].ends_with('\r');
        for (at, _) in text.char_indices().filter(|(at, _)| !inside_break(*at)) {
            let units = text[..at].replace("\r\n", "\n").encode_utf16().count() as u32;
            assert_eq!(offsets.in_editor(at as u32), units);
            assert_eq!(offsets.in_engine(text, units), at);
        }
        assert_eq!(offsets.in_engine(text, u32::MAX), text.len());
    }
}
