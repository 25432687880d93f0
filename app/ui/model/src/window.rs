//! Which lines of a long list are worth drawing.

use std::ops::Range;

/// Lines drawn beyond each edge, so that scrolling and tabbing never meet a gap.
const MARGIN: usize = 12;

/// The lines in or near a viewport that shows `shown` lines, starting at line `first`.
/// `first` is `None` until the list is scrolled. Most never are, so they get one extra line only.
pub fn visible(count: usize, first: Option<usize>, shown: usize) -> Range<usize> {
    let Some(first) = first else { return 0..count.min(shown + 1) };
    // The list may have shrunk before the browser has moved the scroll position.
    let first = first.min(count.saturating_sub(shown));
    first.saturating_sub(MARGIN)..count.min(first + shown + MARGIN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_follows_the_viewport_and_stays_inside_the_list() {
        assert_eq!(visible(4, Some(0), 10), 0..4);
        assert_eq!(visible(15_000, None, 10), 0..11);
        assert_eq!(visible(15_000, Some(7_000), 10), 6_988..7_022);
        assert_eq!(visible(30, Some(7_000), 10), 8..30);
    }
}
