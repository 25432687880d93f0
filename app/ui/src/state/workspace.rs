use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::{edits, files, left_out, modules};
use planground_protocol::{Edit, File, Input, Project};

use super::Notices;

/// The project being edited: the one source of truth, which the editor and the planner follow.
#[derive(Clone, Copy)]
pub struct Workspace {
    project: RwSignal<Project>,
    /// The path of the file in the editor.
    pub file: RwSignal<String>,
    /// Counts the projects that have been opened.
    pub edition: RwSignal<u32>,
    /// Counts the times that modules have arrived by themselves.
    pub completions: RwSignal<u32>,
    revision: StoredValue<u32>,
    pub undo: RwSignal<Option<Undo>>,
    /// Fixes and rewrites are declined. Only an embed can be read-only.
    pub read_only: StoredValue<bool>,
    notices: Notices,
}

/// The project as it was before the last change. The next change discards it.
#[derive(Clone)]
pub struct Undo {
    pub label: Message,
    project: Project,
    file: String,
}

impl Workspace {
    pub fn provide() {
        provide_context(Self {
            project: RwSignal::default(),
            file: RwSignal::default(),
            edition: RwSignal::default(),
            completions: RwSignal::default(),
            revision: StoredValue::default(),
            undo: RwSignal::default(),
            read_only: StoredValue::default(),
            notices: expect_context(),
        });
    }

    pub fn project(self) -> ReadSignal<Project> {
        self.project.read_only()
    }

    /// Counts the changes. Not reactive.
    pub fn revision(self) -> u32 {
        self.revision.get_value()
    }

    /// The file in the editor. Not reactive.
    pub fn shown_file(self) -> Option<File> {
        files::find(&self.project.read_untracked().current, &self.file.read_untracked()).cloned()
    }

    pub fn open(self, project: Project) {
        self.file.set(files::first_to_show(&project.current));
        *self.edition.write() += 1;
        self.change(|current| *current = project);
    }

    pub fn change(self, change: impl FnOnce(&mut Project)) {
        self.undo.set(None);
        *self.revision.write_value() += 1;
        self.project.update(change);
        if self.shown_file().is_none() {
            self.file.set(files::first_to_show(&self.project.read_untracked().current));
        }
    }

    /// Adds what the project already names. It is planned again, but not saved as an edit.
    pub fn complete(self, change: impl FnOnce(&mut Project)) {
        self.project.update(change);
        *self.completions.write() += 1;
    }

    /// Whether any of these inputs is newly found to hold a secret. That is no edit.
    pub fn note_secrets(self, inputs: &[Input]) -> bool {
        left_out::note_secrets(&mut self.project.write_untracked(), inputs)
    }

    /// Makes a change, says what it was, and offers to undo it.
    pub fn change_undoably(self, label: Message, change: impl FnOnce(&mut Project)) {
        if self.read_only.get_value() {
            return self.notices.add(message!("ui-embed-read-only"));
        }
        let (project, file) = (self.project.get_untracked(), self.file.get_untracked());
        self.change(change);
        self.undo.set(Some(Undo { label, project, file }));
    }

    pub fn take_back(self) {
        if let Some(Undo { project, file, .. }) = self.undo.get_untracked() {
            self.file.set(file);
            self.change(|current| *current = project);
        }
    }

    pub fn edit(self, label: Message, edits: &[Edit]) {
        self.change_undoably(label, |project| edits::apply(&mut project.current.files, edits));
    }

    /// Gives a file its text, adding the file if it is new.
    pub fn write(self, file: File) {
        self.change(|project| {
            modules::unpin(&mut project.current, &file.path);
            let files = &mut project.current.files;
            match files.iter_mut().find(|other| other.path == file.path) {
                Some(existing) => *existing = file,
                None => files.push(file),
            }
        });
    }
}
