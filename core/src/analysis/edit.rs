//! Changes to the user's text, made by span so that comments and layout stay.

use std::collections::HashMap;
use std::rc::Rc;

use crate::source::{Entry, FileError, FileId, Files, Sources, Span, path};
use crate::syntax::{self, Block};

/// Replaces a span with a text. Edits that come together all refer to the unedited text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

impl TextEdit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// Adds blocks after the one at `span`. `None` if that is written in JSON.
pub(super) fn blocks_after(sources: &Sources, span: Span, blocks: &str) -> Option<TextEdit> {
    let source = Some(sources.get(span.file)).filter(|it| !it.path.ends_with(".json"))?;
    // After any comment that shares the closing brace's line.
    let rest = source.text.get(span.end as usize..)?;
    let end = span.end as usize + rest.find(['\r', '\n']).unwrap_or(rest.len());
    let text = format!("\n\n{}", blocks.trim_end());
    Some(lines(sources, Span::new(source.id, end..end), &text))
}

/// Replaces a span with several lines, which end as the file's do.
pub(super) fn lines(sources: &Sources, span: Span, text: &str) -> TextEdit {
    let source = sources.get(span.file);
    let is_crlf = source.text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let newline = if is_crlf { "\r\n" } else { "\n" };
    TextEdit::new(span, text.replace("\r\n", "\n").replace('\n', newline))
}

/// Deletes an argument or a block, with its line and a blank line that would be left over.
pub(super) fn deletion(sources: &Sources, span: Span) -> TextEdit {
    let source = sources.get(span.file);
    let before = source.text.get(..span.start as usize).unwrap_or_default();
    let after = source.text.get(span.end as usize..).unwrap_or_default();
    let above = before.trim_end_matches([' ', '\t']);
    let (rest_of_line, below) = after.split_once('\n').unwrap_or((after, ""));
    let is_alone = above.trim_start_matches('\u{feff}').is_empty() || above.ends_with('\n');
    if !is_alone || !rest_of_line.trim().is_empty() {
        return TextEdit::new(span, "");
    }
    let is_last = matches!(below.lines().next().unwrap_or_default().trim(), "" | "}");
    let blank = above.strip_suffix("\r\n").or(above.strip_suffix('\n'));
    let kept = blank.filter(|it| is_last && it.ends_with('\n')).unwrap_or(above);
    TextEdit::new(Span::new(span.file, kept.len()..source.text.len() - below.len()), "")
}

/// The top-level block around a span, with the meta-arguments that loading takes out of it.
pub(super) fn block_around(sources: &Sources, span: Span) -> Option<Block> {
    let (file, _) = syntax::parse_file(&sources.get(span.file));
    file.blocks.iter().find(|block| block.span().encloses(span)).cloned()
}

/// `stem`, or else the first of `stem_2`, `stem_3`… that is free.
pub(super) fn free_name(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut name, mut number) = (stem.to_owned(), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name
}

/// A project's files as some edits would leave them, so that a rewrite can be tried by planning.
pub struct EditedFiles {
    sources: Rc<Sources>,
    /// By path from the root module.
    pub texts: HashMap<String, String>,
}

impl EditedFiles {
    /// `None` if two edits overlap.
    pub fn new(sources: &Rc<Sources>, edits: &[TextEdit]) -> Option<Self> {
        let mut edits: Vec<_> = edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let edit_file = |file: FileId, edits: &[&TextEdit]| {
            let source = sources.get(file);
            let (mut text, mut done) = (String::new(), 0);
            for edit in edits {
                text.extend([source.text.get(done..edit.span.start as usize)?, &edit.text]);
                done = edit.span.end as usize;
            }
            Some((source.path.clone(), text + source.text.get(done..)?))
        };
        let by_file = edits.chunk_by(|a, b| a.span.file == b.span.file);
        let texts = by_file.map(|edits| edit_file(edits[0].span.file, edits));
        Some(Self { sources: sources.clone(), texts: texts.collect::<Option<_>>()? })
    }
}

impl Files for EditedFiles {
    fn read(&self, name: &str) -> Result<Rc<[u8]>, FileError> {
        match self.texts.get(&path::clean(name)) {
            Some(text) => Ok(text.as_bytes().into()),
            None => self.sources.files().read(name),
        }
    }

    fn list(&self, folder: &str) -> Result<Vec<Entry>, FileError> {
        self.sources.files().list(folder)
    }

    fn working_directory(&self) -> String {
        self.sources.files().working_directory()
    }
}
