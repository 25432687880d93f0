//! Applies the worker's edits to the project's files.

use planground_protocol::{Edit, File};

/// Makes edits whose spans all refer to the unedited text. New lines end as the file's do.
pub fn apply(files: &mut [File], edits: &[Edit]) {
    for file in files {
        let mut own: Vec<&Edit> = edits.iter().filter(|edit| edit.span.file == file.path).collect();
        if !own.is_empty() {
            own.sort_by_key(|edit| edit.span.from);
            file.text = edited(&file.text, &own).into();
        }
    }
}

fn edited(text: &str, edits: &[&Edit]) -> String {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut result = String::new();
    let (mut rest, mut offset) = (text, 0);
    let mut take_until = |end: u32| {
        let (taken, after) = rest.split_at(byte_offset(rest, end.saturating_sub(offset)));
        (rest, offset) = (after, end.max(offset));
        taken
    };
    for edit in edits {
        result.push_str(take_until(edit.span.from));
        result.push_str(&edit.text.replace("\r\n", "\n").replace('\n', line_end));
        take_until(edit.span.to);
    }
    result + rest
}

/// Where an offset, counted as the editor does, lies in the text's bytes.
fn byte_offset(text: &str, offset: u32) -> usize {
    let mut units = 0;
    for (index, character) in text.char_indices() {
        if units >= offset as usize {
            return index;
        }
        if !text[index..].starts_with("\r\n") {
            units += character.len_utf16();
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use planground_protocol::Span;

    use super::*;
    use crate::examples::step;

    fn edit(from: u32, to: u32, text: &str) -> Edit {
        Edit { span: Span { file: "a.tf".into(), from, to }, text: text.into() }
    }

    fn after(text: &str, edits: &[Edit]) -> String {
        let mut files = step(&[("a.tf", text), ("b.tf", text)]).files;
        apply(&mut files, edits);
        assert_eq!(&*files[1].text, text);
        files[0].text.to_string()
    }

    #[test]
    fn offsets_count_utf16_units() {
        assert_eq!(after("я😀abc", &[edit(4, 5, "")]), "я😀ac");
    }

    #[test]
    fn a_windows_line_end_counts_once_and_is_kept() {
        assert_eq!(after("a\r\nb\r\nc", &[edit(2, 4, "x\ny\n")]), "a\r\nx\r\ny\r\nc");
        assert_eq!(after("a\r\nb", &[edit(1, 1, "!")]), "a!\r\nb");
    }

    #[test]
    fn edits_may_come_in_any_order() {
        assert_eq!(after("one two", &[edit(4, 7, "2"), edit(7, 7, "."), edit(0, 3, "1")]), "1 2.");
    }
}
