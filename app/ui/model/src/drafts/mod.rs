//! Work kept in the browser's storage.
//!
//! Every draft has a key of its own, and a tab overwrites only what it last read or wrote itself.
//! So neither a link, an example nor another tab can cost anyone their work.

mod bookmark;
mod pack;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use bookmark::Bookmark;
use pack::Borrowed;
pub use pack::{INLINE_BYTES, Pack};
use planground_protocol::Project;
use serde::{Deserialize, Serialize};

use crate::stored::StoredProject;

const DRAFT_PREFIX: &str = "planground.draft.";
/// Apart from the draft, so that ticking a box is no edit that another tab would meet.
const SHARE_PREFIX: &str = "planground.share.";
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
    /// 2 if it is `packed`, and else 1.
    version: u32,
    /// Seconds since 1970.
    saved: i64,
    /// An example that nobody has edited is not worth listing or keeping.
    edited: bool,
    project: StoredProject,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    packed: Option<Packed>,
}

/// The rest of the project's texts are in the [`Pack`] with this key.
#[derive(Serialize, Deserialize)]
struct Packed {
    key: String,
    title: String,
    borrowed: Vec<Borrowed>,
}

/// Where one tab saves the project that it shows.
#[derive(Debug, Default)]
pub struct Slot {
    /// Nothing until the first save.
    pub id: Option<String>,
    /// Saving here makes this the draft that the page opens on.
    pub is_main: bool,
    pub edited: bool,
    /// The share dialog's [`crate::sharing::Choices`], as they are written.
    pub share_choices: String,
    /// Set it only once the pack is safely stored.
    pub pack: Option<Pack>,
    /// The last save found that a new pack is due.
    pub wants_pack: bool,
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

    fn draft(&mut self, project: &Project, saved: i64) -> StoredDraft {
        let mut stored = StoredProject::new(project);
        let packed = self.pack.as_ref().map(|pack| Packed {
            key: pack.key.clone(),
            title: title(project),
            borrowed: pack.subtract_from(&mut stored),
        });
        let inline: usize = stored.texts_mut().map(|(_, text)| text.len()).sum();
        self.wants_pack = inline > INLINE_BYTES
            || self.pack.as_ref().is_some_and(|pack| pack.outlives_a_file(project));
        let version = if packed.is_some() { 2 } else { 1 };
        StoredDraft { version, saved, edited: self.edited, project: stored, packed }
    }
}

pub struct Drafts<S>(pub S);

impl<S: Storage> Drafts<S> {
    pub fn main_id(&self) -> Option<String> {
        self.0.get(MAIN_KEY)
    }

    pub fn has(&self, id: &str) -> bool {
        self.read(id).is_some()
    }

    /// The key of the pack that a draft needs in order to open.
    pub fn pack_key(&self, id: &str) -> Option<String> {
        Some(self.read(id)?.packed?.key)
    }

    pub fn open(&self, id: &str) -> Option<(Project, Slot)> {
        self.open_with(id, None)
    }

    pub fn open_with(&self, id: &str, pack: Option<Pack>) -> Option<(Project, Slot)> {
        let text = self.0.get(&key(id))?;
        let StoredDraft { edited, mut project, packed, .. } = parse(&text)?;
        let pack = pack.filter(|pack| packed.as_ref().is_some_and(|it| it.key == pack.key));
        if let Some(packed) = packed {
            pack.as_ref()?.add_to(&mut project, &packed.borrowed)?;
        }
        let slot = Slot {
            id: Some(id.into()),
            is_main: self.main_id().as_deref() == Some(id),
            edited,
            share_choices: self.0.get(&share_key(id)).unwrap_or_default(),
            pack,
            wants_pack: false,
            last_seen: Some(text),
        };
        Some((project.open()?, slot))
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
        if stored != slot.last_seen {
            // Whoever changed or deleted the draft may have deleted its pack.
            (slot.pack, slot.last_seen) = (None, None);
        }
        slot.is_main &= !conflict;
        slot.id = Some(id.clone());
        let text = crate::to_json(&slot.draft(project, now));
        self.0.set(&key(&id), &text)?;
        slot.last_seen = Some(text);
        self.note_share_choices(slot);
        if slot.is_main {
            self.make_main(&id)?;
        }
        Ok(if conflict { Saved::AsCopy } else { Saved::InPlace })
    }

    /// Without a draft, they last as long as the slot.
    pub fn note_share_choices(&self, slot: &Slot) {
        if let Some(id) = slot.id.as_ref().filter(|_| !slot.share_choices.is_empty()) {
            let _ = self.0.set(&share_key(id), &slot.share_choices);
        }
    }

    pub fn make_main(&self, id: &str) -> Result<(), Refused> {
        let former = self.main_id().filter(|former| former != id);
        if let Some(former) = former.filter(|id| self.read(id).is_some_and(|draft| !draft.edited)) {
            self.delete(&former);
        }
        self.0.set(MAIN_KEY, id)
    }

    pub fn delete(&self, id: &str) {
        self.0.remove(&key(id));
        self.0.remove(&share_key(id));
    }

    /// The edited drafts, newest first.
    pub fn list(&self) -> Vec<Listing> {
        let listing = |key: String| {
            let id = key.strip_prefix(DRAFT_PREFIX)?.to_owned();
            let draft = self.read(&id).filter(|draft| draft.edited)?;
            let title = match draft.packed {
                Some(packed) => packed.title,
                None => title(&draft.project.open()?),
            };
            Some(Listing { id, saved: draft.saved, title })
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

fn share_key(id: &str) -> String {
    format!("{SHARE_PREFIX}{id}")
}

fn parse(text: &str) -> Option<StoredDraft> {
    serde_json::from_slice(text.as_bytes()).ok().filter(|draft: &StoredDraft| draft.version <= 2)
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
