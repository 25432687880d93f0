//! Work kept in the browser's storage.
//!
//! Every draft has a key of its own, and a tab overwrites only what it last read or wrote itself.
//! So neither a link, an example nor another tab can cost anyone their work.

use std::hash::{DefaultHasher, Hash, Hasher};

use planground_protocol::Project;
use serde::{Deserialize, Serialize};

use crate::stored::StoredProject;

const DRAFT_PREFIX: &str = "planground.draft.";
/// Names the draft that the page opens on when its address names none.
const MAIN_KEY: &str = "planground.main";
/// Holds the fingerprint of a project whose plan never came back.
const UNFINISHED_KEY: &str = "planground.unfinished";

/// The storage is blocked or full.
#[derive(Debug, PartialEq, Eq)]
pub struct Refused;

pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, value: &str) -> Result<(), Refused>;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
}

#[derive(Serialize, Deserialize)]
struct StoredDraft {
    version: u32,
    /// Seconds since 1970.
    saved: i64,
    /// An example that nobody has edited is not worth listing or keeping.
    edited: bool,
    project: StoredProject,
}

/// Where one tab saves the project that it shows.
#[derive(Debug, Default)]
pub struct Slot {
    /// Nothing until the first save.
    pub id: Option<String>,
    /// Saving here makes this the draft that the page opens on.
    pub is_main: bool,
    pub edited: bool,
    last_seen: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Saved {
    InPlace,
    /// Another tab changed the draft, so this version went to a new one.
    AsCopy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub id: String,
    pub saved: i64,
    pub title: String,
}

impl Slot {
    pub fn main() -> Self {
        Self { is_main: true, ..Self::default() }
    }
}

pub struct Drafts<S>(pub S);

impl<S: Storage> Drafts<S> {
    pub fn main_id(&self) -> Option<String> {
        self.0.get(MAIN_KEY)
    }

    pub fn open(&self, id: &str) -> Option<(Project, Slot)> {
        let text = self.0.get(&key(id))?;
        let draft = parse(&text)?;
        let is_main = self.main_id().as_deref() == Some(id);
        let slot =
            Slot { id: Some(id.into()), is_main, edited: draft.edited, last_seen: Some(text) };
        Some((draft.project.open()?, slot))
    }

    /// Saves to the slot's draft, or under `new_id` if it has none or may not overwrite it.
    pub fn save(
        &self,
        slot: &mut Slot,
        project: &Project,
        now: i64,
        new_id: &str,
    ) -> Result<Saved, Refused> {
        let stored = slot.id.as_deref().and_then(|id| self.0.get(&key(id)));
        let conflict = stored.is_some() && stored != slot.last_seen;
        let id = slot.id.clone().filter(|_| !conflict).unwrap_or_else(|| new_id.into());
        let project = StoredProject::new(project);
        let draft = StoredDraft { version: 1, saved: now, edited: slot.edited, project };
        let text = serde_json::to_string(&draft).or(Err(Refused))?;
        self.0.set(&key(&id), &text)?;
        slot.is_main &= !conflict;
        slot.last_seen = Some(text);
        slot.id = Some(id.clone());
        if slot.is_main {
            self.make_main(&id)?;
        }
        Ok(if conflict { Saved::AsCopy } else { Saved::InPlace })
    }

    fn make_main(&self, id: &str) -> Result<(), Refused> {
        let former = self.main_id().filter(|former| former != id);
        if let Some(former) = former.filter(|id| self.read(id).is_some_and(|draft| !draft.edited)) {
            self.delete(&former);
        }
        self.0.set(MAIN_KEY, id)
    }

    pub fn delete(&self, id: &str) {
        self.0.remove(&key(id));
    }

    /// The edited drafts, newest first.
    pub fn list(&self) -> Vec<Listing> {
        let listing = |key: String| {
            let id = key.strip_prefix(DRAFT_PREFIX)?.to_owned();
            let draft = self.read(&id).filter(|draft| draft.edited)?;
            Some(Listing { id, saved: draft.saved, title: title(&draft.project.open()?) })
        };
        let mut listings: Vec<Listing> = self.0.keys().into_iter().filter_map(listing).collect();
        listings.sort_unstable_by_key(|listing| -listing.saved);
        listings
    }

    fn read(&self, id: &str) -> Option<StoredDraft> {
        parse(&self.0.get(&key(id))?)
    }

    /// Notes the project whose plan has not come back, so that a reload need not run into it again.
    pub fn note_unfinished(&self, project: Option<&Project>) {
        match project {
            // Without storage the only loss is a second try.
            Some(project) => drop(self.0.set(UNFINISHED_KEY, &fingerprint(project))),
            None => self.0.remove(UNFINISHED_KEY),
        }
    }

    pub fn is_unfinished(&self, project: &Project) -> bool {
        self.0.get(UNFINISHED_KEY).is_some_and(|noted| noted == fingerprint(project))
    }
}

fn key(id: &str) -> String {
    format!("{DRAFT_PREFIX}{id}")
}

fn parse(text: &str) -> Option<StoredDraft> {
    serde_json::from_slice(text.as_bytes()).ok().filter(|draft: &StoredDraft| draft.version == 1)
}

fn fingerprint(project: &Project) -> String {
    let mut hasher = DefaultHasher::new();
    project.current.files.iter().for_each(|file| file.text.hash(&mut hasher));
    project.applied.len().hash(&mut hasher);
    hasher.finish().to_string()
}

/// The first resource's or module's name, or else the first file's.
fn title(project: &Project) -> String {
    let files = &project.current.files;
    let mut lines = files.iter().flat_map(|file| file.text.lines());
    match lines.find_map(|line| line.strip_prefix("resource ").or(line.strip_prefix("module "))) {
        Some(header) => header.split('"').skip(1).step_by(2).collect::<Vec<_>>().join("."),
        None => files.first().map(|file| file.path.clone()).unwrap_or_default(),
    }
}
