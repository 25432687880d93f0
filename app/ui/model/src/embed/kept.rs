//! The edits of an embed with the `keep` attribute, in the browser's storage.

use planground_protocol::Project;
use serde::{Deserialize, Serialize};

use crate::drafts::{Refused, Storage};
use crate::stored::StoredProject;
use crate::{fingerprint, to_json};

const PREFIX: &str = "planground.embed.v1.";

/// `Keep` in `app/embed/types.ts`.
#[derive(Clone, Debug, Deserialize)]
pub struct Keep {
    /// The author's name for the embed, or else its place on the site.
    pub name: String,
    /// The name stays with the embed whatever its code is. A place may pass to another embed, so
    /// there the code tells them apart.
    pub named: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// The fingerprint of the code that the reader started from.
    start: String,
    project: StoredProject,
}

#[derive(Debug, PartialEq)]
pub struct Edits {
    pub project: Project,
    /// They were made to other code than the embed has now.
    pub is_outdated: bool,
}

impl Keep {
    pub fn load(&self, storage: &impl Storage, start: &Project) -> Option<Edits> {
        let code = code(start);
        let stored: Stored = serde_json::from_str(&storage.get(&self.key(&code))?).ok()?;
        Some(Edits { project: stored.project.open()?, is_outdated: stored.start != code })
    }

    pub fn save(
        &self,
        storage: &impl Storage,
        start: &Project,
        now: &Project,
    ) -> Result<(), Refused> {
        let stored = Stored { start: code(start), project: StoredProject::new(now) };
        let key = self.key(&stored.start);
        if now == start {
            storage.remove(&key);
            return Ok(());
        }
        storage.set(&key, &to_json(&stored))
    }

    fn key(&self, code: &str) -> String {
        format!("{PREFIX}{}#{}", self.name, if self.named { "" } else { code })
    }
}

/// Only the files count: the seed and the clock are new at every visit.
fn code(start: &Project) -> String {
    let files = start.applied.iter().chain([&start.current]).flat_map(|step| &step.files);
    fingerprint(&files.map(|file| (&file.path, &file.text)).collect::<Vec<_>>())
}
