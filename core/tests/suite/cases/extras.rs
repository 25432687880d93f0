//! Our own errors and warnings, which the real tools did not give. Each folder's `extras.txt` lists
//! them, so that a new one fails a test until someone has judged it true. `PIN=1` rewrites the lists.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Pins {
    path: PathBuf,
    lines: BTreeSet<String>,
    is_rewritten: bool,
}

impl Pins {
    pub fn beside(case: &Path) -> Self {
        let path = case.with_file_name("extras.txt");
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        let lines = text.lines().map(str::to_owned).collect();
        Self { path, lines, is_rewritten: std::env::var_os("PIN").is_some() }
    }

    /// How the extras of one case in one dialect differ from the pinned ones.
    pub fn check(&mut self, run: &str, extras: &[String]) -> Vec<String> {
        let found: BTreeSet<_> = extras.iter().map(|extra| format!("{run} {extra}")).collect();
        let pinned: BTreeSet<_> =
            self.lines.iter().filter(|line| line.starts_with(run)).cloned().collect();
        if self.is_rewritten {
            self.lines = &(&self.lines - &pinned) | &found;
            return Vec::new();
        }
        let new =
            found.difference(&pinned).map(|line| format!("not pinned (if true, PIN=1): {line}"));
        let gone = pinned.difference(&found).map(|line| format!("pinned, and gone: {line}"));
        new.chain(gone).collect()
    }

    pub fn save(self) {
        if self.is_rewritten && (!self.lines.is_empty() || self.path.exists()) {
            let text: String = self.lines.iter().flat_map(|line| [line, "\n"]).collect();
            std::fs::write(self.path, text).expect("a writable folder");
        }
    }
}
