//! One lesson's place in the browser's storage, which several tabs may share.
//!
//! Under the lesson's prefix, each step has a record named by [`step_keys`]. Any other record is
//! earlier work: from a version of the lesson that has since changed, or from another tab.

use planground_lesson::Lesson;
use planground_protocol::{File, Project};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::step_keys::step_keys;
use super::{Progress, StepProgress};
use crate::drafts::{Refused, Storage};
use crate::stored::StoredProject;
use crate::{fingerprint, to_json};

const PREFIX: &str = "planground.lesson.v1.";
const OUTLINE: &str = "outline";
const POSITION: &str = "position";

#[derive(Default)]
pub struct Shelf {
    prefix: String,
    keys: Vec<String>,
    /// Each step's record as this tab last read or wrote it.
    known: Vec<Option<String>>,
    /// The lesson is not the one that was last open here.
    pub is_revised: bool,
}

/// The lesson as it was last open. The course list reads it without fetching the lesson.
#[derive(Serialize, Deserialize)]
struct Outline {
    keys: Vec<String>,
    done: usize,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Record {
    progress: StepProgress,
    work: Option<StoredProject>,
    /// With `position`, says which step to show the work under once this one is gone.
    title: String,
    position: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EarlierWork {
    /// The step of today's lesson that it belongs with.
    pub position: usize,
    pub files: Vec<File>,
}

impl Record {
    pub fn new(lesson: &Lesson, position: usize, progress: StepProgress) -> Self {
        let title = lesson.steps.get(position).map(|step| step.title.clone()).unwrap_or_default();
        Self { work: progress.work.as_ref().map(StoredProject::new), progress, title, position }
    }

    pub fn open(self) -> StepProgress {
        StepProgress { work: self.work.and_then(StoredProject::open), ..self.progress }
    }
}

impl Shelf {
    /// Whatever is missing or unreadable counts as not begun.
    pub fn open(storage: &impl Storage, identity: &str, lesson: &Lesson) -> (Self, Progress) {
        let (prefix, keys) = (prefix(identity), step_keys(lesson));
        let mut shelf = Self { prefix, known: vec![None; keys.len()], keys, is_revised: false };
        let mut position = shelf.read(storage, POSITION).unwrap_or(0);
        match shelf.read::<Outline>(storage, OUTLINE) {
            Some(Outline { keys, .. }) => {
                shelf.is_revised = keys != shelf.keys;
                let moved = shelf.keys.iter().position(|key| Some(key) == keys.get(position));
                position = moved.unwrap_or(position);
            }
            None => shelf.adopt_numbered_records(storage, lesson),
        }
        let position = if position < lesson.steps.len() { position } else { 0 };
        let mut progress = Progress { position, ..Progress::fresh(lesson) };
        shelf.refresh(storage, &mut progress);
        (shelf, progress)
    }

    /// How many steps of a lesson are done, and how many it has, if it was ever opened.
    pub fn tally(storage: &impl Storage, identity: &str) -> Option<(usize, usize)> {
        let shelf = Self { prefix: prefix(identity), ..Self::default() };
        shelf.read(storage, OUTLINE).map(|Outline { keys, done }| (done, keys.len()))
    }

    /// Whether anything is stored for a lesson, with or without an outline.
    pub fn is_begun(storage: &impl Storage, identity: &str) -> bool {
        storage.get(&format!("{}{POSITION}", prefix(identity))).is_some()
    }

    /// Planground 0.1 named records by their step's position, and kept no outline.
    fn adopt_numbered_records(&mut self, storage: &impl Storage, lesson: &Lesson) {
        for position in 0..self.keys.len() {
            let numbered = position.to_string();
            let Some(record) = self.read::<Record>(storage, &numbered) else { continue };
            let record = Record { title: lesson.steps[position].title.clone(), position, ..record };
            match storage.set(&self.key(&self.keys[position]), &to_json(&record)) {
                Ok(()) => storage.remove(&self.key(&numbered)),
                Err(Refused) => self.keys[position] = numbered,
            }
        }
    }

    /// Takes in the steps that another tab has written since this one last looked.
    pub fn refresh(&mut self, storage: &impl Storage, progress: &mut Progress) {
        for ((key, known), step) in self.keys.iter().zip(&mut self.known).zip(&mut progress.steps) {
            let stored = storage.get(&format!("{}{key}", self.prefix));
            if stored != *known {
                let record = stored.as_deref().and_then(|text| serde_json::from_str(text).ok());
                (*step, *known) = (record.map(Record::open).unwrap_or_default(), stored);
            }
        }
    }

    /// Saves one step, and which step is in view.
    pub fn save(
        &mut self,
        storage: &impl Storage,
        lesson: &Lesson,
        progress: &Progress,
        position: usize,
    ) -> Result<(), Refused> {
        let Some(step) = progress.steps.get(position).cloned() else { return Ok(()) };
        let text = to_json(&Record::new(lesson, position, step));
        storage.set(&self.key(&self.keys[position]), &text)?;
        self.known[position] = Some(text);
        let done = self.keys.len() - progress.remaining(lesson).len();
        storage.set(&self.key(OUTLINE), &to_json(&Outline { keys: self.keys.clone(), done }))?;
        storage.set(&self.key(POSITION), &progress.position.to_string())
    }

    /// Keeps work that is about to be overwritten by someone who has not seen it.
    pub fn set_aside(
        &self,
        storage: &impl Storage,
        lesson: &Lesson,
        position: usize,
        work: Project,
    ) -> Result<(), Refused> {
        let aside = StepProgress { work: Some(work), ..StepProgress::default() };
        let record = Record::new(lesson, position, aside);
        storage.set(&self.key(&fingerprint(&record)), &to_json(&record))
    }

    pub fn earlier_work(&self, storage: &impl Storage, lesson: &Lesson) -> Vec<EarlierWork> {
        let work = |part: String| {
            let record = self.read::<Record>(storage, &part)?;
            let was_at = part.parse().unwrap_or(record.position);
            let namesakes =
                (0..lesson.steps.len()).filter(|it| lesson.steps[*it].title == record.title);
            let position = namesakes.min_by_key(|it| it.abs_diff(was_at));
            let position = position.unwrap_or(was_at.min(lesson.steps.len().saturating_sub(1)));
            Some(EarlierWork { position, files: record.open().work?.current.files })
        };
        let others = self.parts(storage).into_iter().filter(|part| !self.keys.contains(part));
        others.filter_map(work).collect()
    }

    pub fn clear(&mut self, storage: &impl Storage) {
        self.parts(storage).iter().for_each(|part| storage.remove(&self.key(part)));
        self.known.fill(None);
    }

    fn key(&self, part: &str) -> String {
        format!("{}{part}", self.prefix)
    }

    fn parts(&self, storage: &impl Storage) -> Vec<String> {
        let keys = storage.keys().into_iter();
        keys.filter_map(|key| key.strip_prefix(&self.prefix).map(str::to_owned)).collect()
    }

    fn read<T: DeserializeOwned>(&self, storage: &impl Storage, part: &str) -> Option<T> {
        serde_json::from_str(&storage.get(&self.key(part))?).ok()
    }
}

fn prefix(identity: &str) -> String {
    format!("{PREFIX}{identity}#")
}
