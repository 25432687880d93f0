use leptos::prelude::*;
use planground_messages::message;
use planground_model::embed::kept::{Edits, Keep};
use planground_protocol::Project;

use super::browser::BrowserStorage;
use super::{Notices, Planner, Workspace};

/// What only a playground on someone else's page has.
#[derive(Clone, Copy)]
pub struct Embedding {
    /// What Reset returns to. `None` while there is nothing to show, and in a lesson.
    pub start: RwSignal<Option<Project>>,
    /// The names of the panels to show, in order.
    pub panels: StoredValue<Vec<&'static str>>,
    /// The address of the playground's own page.
    pub home: StoredValue<String>,
    /// The `modules` attribute. Empty if there is none.
    pub modules: StoredValue<String>,
    keep: StoredValue<Option<Keep>>,
    /// Merely opening an embed writes nothing, so a second tab cannot undo the first one's edits.
    saved_revision: StoredValue<u32>,
    save_failed: StoredValue<bool>,
    workspace: Workspace,
    notices: Notices,
}

impl Embedding {
    pub fn provide(panels: Vec<&'static str>, home: String, keep: Option<Keep>) -> Self {
        let embedding = Self {
            start: RwSignal::default(),
            panels: StoredValue::new(panels),
            home: StoredValue::new(home),
            modules: StoredValue::default(),
            keep: StoredValue::new(keep),
            saved_revision: StoredValue::default(),
            save_failed: StoredValue::default(),
            workspace: expect_context(),
            notices: expect_context(),
        };
        provide_context(embedding);
        Effect::new(move || {
            embedding.workspace.project().track();
            if embedding.saved_revision.get_value() != embedding.workspace.revision() {
                embedding.keep_edits();
            }
        });
        // A value may have been typed, and saved, before its variable was made sensitive.
        let planner = expect_context::<Planner>();
        Effect::new(move || {
            if let Some(report) = planner.latest.get()
                && untrack(|| embedding.is_changed())
                && embedding.workspace.note_secrets(&report.inputs)
            {
                embedding.keep_edits();
            }
        });
        embedding
    }

    /// Opens a project, or the reader's kept edits of it. Once the embed has started, files that
    /// the host sets are not hidden behind edits of other files.
    pub fn open(self, project: Project) {
        let is_first = self.start.read_untracked().is_none();
        let edits =
            self.keep.with_value(|keep| keep.as_ref()?.load(&BrowserStorage::find(), &project));
        match edits.filter(|edits| is_first || !edits.is_outdated) {
            Some(Edits { project, is_outdated }) => {
                self.workspace.open(project);
                if is_outdated {
                    self.notices.add(message!("ui-embed-revised"));
                }
            }
            None => self.workspace.open(project.clone()),
        }
        self.start.set(Some(project));
        self.saved_revision.set_value(self.workspace.revision());
    }

    pub fn is_changed(self) -> bool {
        self.start.read().as_ref().is_some_and(|start| *start != *self.workspace.project().read())
    }

    pub fn reset(self) {
        if let Some(start) = self.start.get_untracked() {
            self.notices.dismiss(&message!("ui-embed-revised"));
            self.workspace.change_undoably(message!("ui-embed-was-reset"), |now| *now = start);
        }
    }

    fn keep_edits(self) {
        let (keep, start) = (self.keep.read_value(), self.start.read_untracked());
        let (Some(keep), Some(start)) = (&*keep, &*start) else { return };
        self.saved_revision.set_value(self.workspace.revision());
        let now = self.workspace.project().read_untracked();
        let failed = keep.save(&BrowserStorage::find(), start, &now).is_err();
        if failed && !self.save_failed.get_value() {
            self.notices.add(message!("ui-embed-save-failed"));
        }
        self.save_failed.set_value(failed);
    }
}
