//! Which text to delete so that an element leaves its list or map cleanly.

use std::ops::Range;

/// Where an element lies in a file's text, and where its neighbours do.
pub(super) struct ElementText<'a> {
    pub text: &'a str,
    /// Where the previous element, or the opening bracket, ends.
    pub previous: usize,
    pub element: Range<usize>,
    /// Where the next element, or the closing bracket, starts.
    pub next: usize,
    pub is_only: bool,
    /// JSON has no trailing commas.
    pub is_json: bool,
}

const BLANKS: [char; 2] = [' ', '\t'];

impl ElementText<'_> {
    /// The range to delete: the element, one comma, and its line if it has one to itself.
    pub fn cut(&self) -> Range<usize> {
        let Self { text, previous, next, .. } = *self;
        let start = self.element.start;
        // A heredoc may end with its line break.
        let end = start + text[self.element.clone()].trim_end().len();
        let comma_before = find_outside_comments(text, previous..start, ',');
        let comma_after = find_outside_comments(text, end..next, ',');
        let line_break = find_outside_comments(text, end..next, '\n');
        let indent = previous + text[previous..start].trim_end_matches(BLANKS).len();
        let is_blank = |range: Range<usize>| text[range].trim().trim_matches(',').trim().is_empty();
        let comma_leads = line_break.zip(comma_after).is_some_and(|(line, comma)| line < comma);
        let past_blanks = |from: usize| next - text[from..next].trim_start_matches(BLANKS).len();

        if self.is_only && is_blank(previous..start) && is_blank(end..next) {
            return previous..next;
        }
        if self.is_json && comma_after.is_none() {
            return previous..end;
        }
        if let Some(line_break) = line_break.filter(|_| !comma_leads)
            && text[..indent].ends_with('\n')
        {
            return indent..line_break + 1;
        }
        match (comma_before.filter(|comma| is_blank(*comma..start)), comma_after) {
            (Some(comma), _) if comma_after.is_none() || comma_leads => {
                let line_start = text[..comma].trim_end_matches(BLANKS);
                match line_break.filter(|_| line_start.ends_with('\n')) {
                    Some(line_break) => line_start.len()..line_break + 1,
                    None => comma..end,
                }
            }
            (_, Some(comma)) if line_break.is_some() && !comma_leads => indent..comma + 1,
            (_, Some(comma)) => start..past_blanks(comma + 1),
            (_, None) => indent..end,
        }
    }
}

/// Searches text that holds only blanks, commas and comments. The line break that ends a
/// `#` comment is not part of the comment.
fn find_outside_comments(text: &str, gap: Range<usize>, wanted: char) -> Option<usize> {
    let mut rest = &text[gap.clone()];
    while !rest.starts_with(wanted) {
        rest = match rest.strip_prefix("/*") {
            Some(comment) => comment.split_once("*/")?.1,
            None if rest.starts_with(['#', '/']) => &rest[rest.find('\n')?..],
            None => &rest[rest.chars().next()?.len_utf8()..],
        };
    }
    Some(gap.end - rest.len())
}
