//! What happened to the files between two versions: `FileChange` in `app/editor/types.ts`.

use planground_protocol::File;
use serde::Serialize;

/// `None` where the file does not exist.
#[derive(Debug, PartialEq, Serialize)]
struct FileChange<'a> {
    path: &'a str,
    before: Option<&'a str>,
    after: Option<&'a str>,
}

/// `None` if nothing happened.
pub fn json(before: &[File], after: &[File]) -> Option<String> {
    let changes = between(before, after);
    (!changes.is_empty()).then(|| crate::to_json(&changes))
}

fn between<'a>(before: &'a [File], after: &'a [File]) -> Vec<FileChange<'a>> {
    // Files seldom change places, so a project of thousands needs no search.
    let text = |files: &'a [File], likely: usize, path: &str| {
        let mut candidates = files.get(likely).into_iter().chain(files);
        candidates.find(|file| file.path == path).map(|file| &*file.text)
    };
    let mut changes = Vec::new();
    for (index, File { path, text: new }) in after.iter().enumerate() {
        let old = text(before, index, path);
        if !old.is_some_and(|old| std::ptr::eq(old, &**new) || old == &**new) {
            changes.push(FileChange { path, before: old, after: Some(new) });
        }
    }
    for (index, File { path, text: old }) in before.iter().enumerate() {
        if text(after, index, path).is_none() {
            changes.push(FileChange { path, before: Some(old), after: None });
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::step;

    #[test]
    fn edited_added_and_deleted_files_are_listed() {
        let before = step(&[("gone.tf", "1"), ("same.tf", "2"), ("edited.tf", "3")]).files;
        let after = step(&[("same.tf", "2"), ("edited.tf", "4"), ("new.tf", "")]).files;
        let expected = [
            FileChange { path: "edited.tf", before: Some("3"), after: Some("4") },
            FileChange { path: "new.tf", before: None, after: Some("") },
            FileChange { path: "gone.tf", before: Some("1"), after: None },
        ];
        assert_eq!(between(&before, &after), expected);
    }
}
