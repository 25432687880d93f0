//! A large draft's texts, kept outside `localStorage`, which holds only about 5 MB in all.
//!
//! IndexedDB has room, but a write to it may not finish before a reload. So a pack is written once
//! and never changed, and the draft in `localStorage` holds how each text differs from it.

use std::collections::BTreeSet;
use std::sync::Arc;

use planground_protocol::Project;

use crate::steps;
use crate::stored::StoredProject;

/// Bytes of text that a draft may keep in `localStorage`.
pub const INLINE_BYTES: usize = 64 << 10;

/// A position in the pack, and how many bytes of that text go before and after the draft's own.
pub(super) type Borrowed = (usize, usize, usize);

#[derive(Debug)]
pub struct Pack {
    /// The draft's id, a dot, and something unique.
    pub key: String,
    /// Every version of every file, by path.
    files: Vec<(String, Arc<str>)>,
}

impl Pack {
    pub fn new(key: String, project: &Project) -> Self {
        let files = steps::versions(project).into_iter().map(|file| (file.path, file.text));
        let mut files: Vec<_> = files.collect();
        files.sort_unstable();
        Self { key, files }
    }

    pub fn read(key: String, json: &str) -> Option<Self> {
        Some(Self { key, files: serde_json::from_slice(json.as_bytes()).ok()? })
    }

    pub fn write(&self) -> String {
        crate::to_json(&self.files)
    }

    /// Whether it holds a file that has been deleted, and should not linger.
    pub(super) fn outlives_a_file(&self, project: &Project) -> bool {
        let paths: BTreeSet<_> =
            steps::all(project).flat_map(|step| &step.files).map(|file| &*file.path).collect();
        self.files.iter().any(|(path, _)| !paths.contains(&**path))
    }

    /// Cuts from each text the start and the end that it shares with a packed version of its file.
    pub(super) fn subtract_from(&self, stored: &mut StoredProject) -> Vec<Borrowed> {
        let subtract = |(path, text): (&str, &mut Arc<str>)| {
            let first = self.files.partition_point(|(other, _)| **other < *path);
            let versions = self.files[first..].iter().take_while(|(other, _)| other == path);
            let overlaps = versions.zip(first..).map(|((_, packed), position)| {
                let (head, tail) = overlap(packed, text);
                (position, head, tail)
            });
            let best = overlaps.max_by_key(|(_, head, tail)| head + tail).unwrap_or_default();
            *text = text[best.1..text.len() - best.2].into();
            best
        };
        stored.texts_mut().map(subtract).collect()
    }

    /// Nothing if the two do not fit together.
    pub(super) fn add_to(&self, stored: &mut StoredProject, borrowed: &[Borrowed]) -> Option<()> {
        for (position, (_, text)) in stored.texts_mut().enumerate() {
            let (file, head, tail) = *borrowed.get(position)?;
            let (_, packed) = self.files.get(file)?;
            let end = packed.get(packed.len().checked_sub(tail)?..)?;
            *text = [packed.get(..head)?, &**text, end].concat().into();
        }
        Some(())
    }
}

/// How many bytes two texts share at their start, and then at their end, in whole characters.
fn overlap(packed: &str, text: &str) -> (usize, usize) {
    if packed == text {
        return (text.len(), 0);
    }
    let (old, new) = (packed.as_bytes(), text.as_bytes());
    let mut head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    while !text.is_char_boundary(head) {
        head -= 1;
    }
    let ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let mut tail = ends.take_while(|(a, b)| a == b).count();
    while !text.is_char_boundary(text.len() - tail) {
        tail -= 1;
    }
    (head, tail)
}
