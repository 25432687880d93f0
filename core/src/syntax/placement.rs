//! Turns offsets in a text being parsed into spans of the file that holds it.

use std::ops::Range;

use crate::source::{FileId, Span};

#[derive(Clone, Debug)]
pub(super) enum Placement {
    /// The text is the whole file.
    File(FileId),
    /// The text is a decoded JSON string. Each anchor pairs an offset in the text with one in the
    /// file: first its start, then the end of each escape.
    Decoded { file: FileId, anchors: Vec<(usize, usize)> },
    /// All that is known is that the text lies here.
    Within(Span),
}

impl Placement {
    pub fn span(&self, range: Range<usize>) -> Span {
        match self {
            Self::File(file) => Span::new(*file, range),
            Self::Decoded { file, anchors } => {
                let in_file = |offset: usize| {
                    let passed = anchors.partition_point(|&(decoded, _)| decoded <= offset);
                    anchors[..passed].last().map_or(offset, |(decoded, raw)| raw + offset - decoded)
                };
                Span::new(*file, in_file(range.start)..in_file(range.end))
            }
            Self::Within(span) => *span,
        }
    }
}
