use leptos::prelude::*;
use planground_messages::message;
use planground_protocol::Project;

use super::Workspace;

/// What only a playground on someone else's page has.
#[derive(Clone, Copy)]
pub struct Embedding {
    /// What Reset returns to. `None` while there is nothing to show, and in a lesson.
    pub start: RwSignal<Option<Project>>,
    /// The names of the panels to show, in order.
    pub panels: StoredValue<Vec<&'static str>>,
    /// The address of the playground's own page.
    pub home: StoredValue<String>,
    workspace: Workspace,
}

impl Embedding {
    pub fn provide(panels: Vec<&'static str>, home: String) -> Self {
        let embedding = Self {
            start: RwSignal::default(),
            panels: StoredValue::new(panels),
            home: StoredValue::new(home),
            workspace: expect_context(),
        };
        provide_context(embedding);
        embedding
    }

    pub fn open(self, project: Project) {
        self.workspace.open(project.clone());
        self.start.set(Some(project));
    }

    pub fn is_changed(self) -> bool {
        self.start.read().as_ref().is_some_and(|start| *start != *self.workspace.project().read())
    }

    pub fn reset(self) {
        if let Some(start) = self.start.get_untracked() {
            self.workspace.change_undoably(message!("ui-embed-was-reset"), |now| *now = start);
        }
    }
}
