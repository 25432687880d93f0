use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::drafts::{Drafts, Listing, Saved, Slot};
use planground_model::examples::Example;
use planground_model::lessons::Source;
use planground_model::link;
use planground_protocol::Project;

use super::browser::{self, BrowserStorage};
use super::{Engine, Failure, Lessons, Loaded, Notices, Planner, Workspace, transfer};

const SAVE_DELAY_MS: u32 = 200;
/// Starts the fragment that names a draft other than the main one.
const DRAFT_FRAGMENT: &str = "#draft=";
const LESSON_FRAGMENT: &str = "#lesson=";

/// Opens what the address names, and keeps the work in the browser's storage.
#[derive(Clone, Copy)]
pub struct Session {
    slot: StoredValue<Slot>,
    saved_revision: StoredValue<u32>,
    save_failed: StoredValue<bool>,
    workspace: Workspace,
    planner: Planner,
    engine: Engine,
    notices: Notices,
    lessons: Lessons,
}

fn drafts() -> Drafts<BrowserStorage> {
    Drafts(BrowserStorage::find())
}

impl Session {
    pub fn provide() {
        let session = Self {
            slot: StoredValue::default(),
            saved_revision: StoredValue::default(),
            save_failed: StoredValue::default(),
            workspace: expect_context(),
            planner: expect_context(),
            engine: expect_context(),
            notices: expect_context(),
            lessons: expect_context(),
        };
        provide_context(session);
        if !session.open_address() {
            session.open_main();
        }
        Effect::new(move || {
            session.workspace.project().track();
            Timeout::new(SAVE_DELAY_MS, move || session.save_changes()).forget();
        });
        Effect::new(move || {
            if session.engine.failure.get().is_some() || session.planner.latest.read().is_some() {
                session.note_outcome();
            }
        });
        EventListener::new(&window(), "hashchange", move |_| _ = session.open_address()).forget();
        EventListener::new(&window(), "pagehide", move |_| {
            session.save_changes();
            session.note_outcome();
        })
        .forget();
    }

    /// The permalink of a project.
    pub fn link(project: &Project) -> Result<String, Message> {
        let fragment = link::write(project);
        fragment.map(|fragment| browser::address(&fragment)).map_err(link::LinkError::explain)
    }

    /// The saved drafts, but for the one that is open.
    pub fn other_drafts(self) -> Vec<Listing> {
        let open = self.slot.read_value().id.clone();
        drafts().list().into_iter().filter(|draft| Some(&draft.id) != open.as_ref()).collect()
    }

    pub fn delete_draft(self, id: &str) {
        drafts().delete(id);
        if self.save_failed.get_value() {
            self.save();
        }
    }

    pub fn open_example(self, example: &Example) {
        self.open_new(example.project(browser::random(), browser::now()), false);
    }

    /// Opens a project as the main draft. A `precious` one, such as an opened folder, stays among
    /// the drafts even if it is never edited.
    pub fn open_new(self, project: Project, precious: bool) {
        let mut slot = Slot::main();
        slot.edited = precious;
        self.open(project, slot);
        browser::set_fragment("");
        self.save();
    }

    /// Opens a draft, and makes it the main one.
    pub fn resume(self, id: &str) {
        if self.open_draft(id) {
            self.slot.write_value().is_main = true;
            self.save();
        }
    }

    pub fn open_lesson(self, source: Result<Source, Message>) {
        self.lessons.load(source, move |loaded| match loaded {
            Ok(loaded) => self.enter_lesson(loaded),
            Err(reason) => {
                self.notices.add(reason);
                if self.workspace.edition.get_untracked() == 0 {
                    self.open_main();
                }
            }
        });
    }

    pub fn pick_lesson(self) {
        let delivery = transfer::pick_files(false, false);
        leptos::task::spawn_local(async move {
            if let Some(delivered) = transfer::receive(delivery).await.transpose() {
                self.open_lesson(delivered.and_then(|(files, _)| Source::of_files(&files)));
            }
        });
    }

    pub fn leave_lesson(self) {
        self.open_main();
        browser::set_fragment("");
    }

    /// A lesson's work is saved as its progress, so the drafts stay as they are.
    fn enter_lesson(self, loaded: Loaded) {
        self.save_changes();
        let unsaved = self.is_only_copy().then(|| self.workspace.project().get_untracked());
        browser::set_fragment(&format!("{LESSON_FRAGMENT}{}", loaded.source.name()));
        self.lessons.start(loaded);
        if let Some(unsaved) = unsaved {
            let step = self.workspace.project().get_untracked();
            self.workspace.change(|project| *project = unsaved);
            self.workspace.change_undoably(message!("ui-replaced-unsaved"), |old| *old = step);
        }
        self.slot.set_value(Slot::default());
    }

    fn is_only_copy(self) -> bool {
        self.save_failed.get_value() && self.slot.read_value().edited
    }

    /// Whether the address named something that could be opened.
    fn open_address(self) -> bool {
        let fragment = browser::fragment();
        if let Some(id) = fragment.strip_prefix(DRAFT_FRAGMENT) {
            return self.open_draft(id);
        }
        if let Some(name) = fragment.strip_prefix(LESSON_FRAGMENT) {
            self.open_lesson(Source::read(name));
            return true;
        }
        match link::read(&fragment) {
            Some(Ok(project)) => {
                self.open_untried(project, Slot::default());
                // Saving the former project may have put its own name in the address.
                browser::set_fragment(&fragment);
                return true;
            }
            Some(Err(error)) => self.notices.add(error.explain()),
            None => {}
        }
        false
    }

    fn open_main(self) {
        match drafts().main_id().and_then(|id| drafts().open(&id)) {
            Some((project, slot)) => self.open_untried(project, slot),
            None => {
                let project = Example::first().project(browser::random(), browser::now());
                self.open(project, Slot::main());
            }
        }
    }

    fn open_draft(self, id: &str) -> bool {
        let Some((project, slot)) = drafts().open(id) else {
            self.notices.add(message!("ui-draft-missing"));
            return false;
        };
        self.open_untried(project, slot);
        true
    }

    /// Opens a project from a link or a draft. If planning it crashed the engine or the tab last
    /// time, it is not planned until the user asks, so that a reload does not crash again.
    fn open_untried(self, project: Project, slot: Slot) {
        let failed_before = drafts().is_unfinished(&project);
        drafts().note_unfinished(Some(&project));
        self.open(project, slot);
        if failed_before {
            self.planner.hold_back();
        }
    }

    fn open(self, project: Project, slot: Slot) {
        self.save_changes();
        self.lessons.close();
        if self.is_only_copy() {
            self.workspace.change_undoably(message!("ui-replaced-unsaved"), |old| *old = project);
        } else {
            self.workspace.open(project);
        }
        self.slot.set_value(slot);
        self.saved_revision.set_value(self.workspace.revision());
    }

    fn note_outcome(self) {
        let failure = self.engine.failure.get_untracked();
        let fatal =
            matches!(failure, Some(Failure::Crashed | Failure::Timeout | Failure::HeldBack));
        drafts().note_unfinished(fatal.then_some(&*self.workspace.project().read_untracked()));
    }

    fn save_changes(self) {
        if self.saved_revision.get_value() != self.workspace.revision() {
            self.saved_revision.set_value(self.workspace.revision());
            self.slot.write_value().edited = true;
            self.save();
        }
    }

    fn save(self) {
        if self.lessons.is_open() {
            return;
        }
        let project = self.workspace.project().read_untracked();
        let mut slot = self.slot.write_value();
        let new_id = format!("{:x}{:x}", browser::now(), browser::random());
        let Ok(saved) = drafts().save(&mut slot, &project, browser::now(), &new_id) else {
            if !self.save_failed.get_value() {
                self.notices.add(message!("ui-save-failed"));
            }
            return self.save_failed.set_value(true);
        };
        self.save_failed.set_value(false);
        self.notices.dismiss(&message!("ui-save-failed"));
        if saved == Saved::AsCopy {
            self.notices.add(message!("ui-saved-as-copy"));
        }
        let named = slot.id.as_ref().filter(|_| !slot.is_main);
        browser::set_fragment(&named.map(|id| format!("{DRAFT_FRAGMENT}{id}")).unwrap_or_default());
    }
}
