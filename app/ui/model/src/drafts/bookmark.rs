//! What a tab shows, as its entry in the browser's history remembers it.
//!
//! The address of the main draft names nothing, and another tab may have made another draft the main
//! one by the time this tab is reloaded or goes back.

use planground_protocol::Project;

use super::Slot;
use crate::stored::StoredProject;

#[derive(Debug, PartialEq)]
pub enum Bookmark {
    Draft(String),
    /// An example that is not edited, and so is not among the drafts.
    Example(Box<Project>),
}

impl Bookmark {
    /// Nothing for a link that is not edited: its address holds it.
    pub fn write(slot: &Slot, project: &Project) -> Option<String> {
        match slot.edited {
            true => slot.id.clone(),
            false => slot.is_main.then(|| crate::to_json(&StoredProject::new(project))),
        }
    }

    pub fn read(text: &str) -> Option<Self> {
        if !text.starts_with('{') {
            return Some(Self::Draft(text.to_owned()));
        }
        let stored: StoredProject = serde_json::from_slice(text.as_bytes()).ok()?;
        Some(Self::Example(stored.open()?.into()))
    }
}
