mod autosave;
mod saver;

use std::rc::Rc;

use gloo::events::EventListener;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planground_messages::{Message, message};
use planground_model::drafts::{Bookmark, Listing, Pack, Slot};
use planground_model::examples::Example;
use planground_model::lessons::Source;
use planground_model::{link, modules};
use planground_protocol::Project;
use saver::{Saver, drafts};

use super::{Engine, Failure, Lessons, Loaded, Notices, Planner, Workspace, browser, transfer};

/// Starts the fragment that names a draft other than the main one.
const DRAFT_FRAGMENT: &str = "#draft=";
const LESSON_FRAGMENT: &str = "#lesson=";

/// Opens what the address names, and keeps the work in the browser's storage.
#[derive(Clone, Copy)]
pub struct Session {
    /// What followed `#github=` in the address, until its reader has decided.
    pub github: RwSignal<Option<String>>,
    saver: StoredValue<Rc<Saver>, LocalStorage>,
    saved_revision: StoredValue<u32>,
    has_just_saved: StoredValue<bool>,
    /// The address already names what is opened next, and saving must leave it alone.
    is_leaving: StoredValue<bool>,
    /// Goes up with each opening, so that a slow one cannot replace a later one.
    openings: StoredValue<u32>,
    workspace: Workspace,
    planner: Planner,
    engine: Engine,
    notices: Notices,
    lessons: Lessons,
}

impl Session {
    pub fn provide() {
        let session = Self {
            github: RwSignal::default(),
            saver: StoredValue::new_local(Saver::new(Slot::default(), Box::new(|_, _| {}))),
            saved_revision: StoredValue::default(),
            has_just_saved: StoredValue::default(),
            is_leaving: StoredValue::default(),
            openings: StoredValue::default(),
            workspace: expect_context(),
            planner: expect_context(),
            engine: expect_context(),
            notices: expect_context(),
            lessons: expect_context(),
        };
        provide_context(session);
        if !session.open_address() {
            session.open_own();
        }
        Effect::new(move || {
            session.workspace.project().track();
            untrack(|| session.save_soon());
        });
        Effect::new(move || {
            if session.engine.failure.get().is_some() || session.planner.latest.read().is_some() {
                session.note_outcome();
                untrack(|| session.note_secrets());
            }
        });
        EventListener::new(&window(), "popstate", move |_| session.follow_address()).forget();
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

    pub fn share_choices(self) -> String {
        self.saver().slot.borrow().share_choices.clone()
    }

    pub fn keep_share_choices(self, choices: String) {
        let saver = self.saver();
        saver.slot.borrow_mut().share_choices = choices;
        drafts().note_share_choices(&saver.slot.borrow());
    }

    /// The saved drafts, but for the one that is open.
    pub fn other_drafts(self) -> Vec<Listing> {
        drafts().list().into_iter().filter(|draft| !self.is_open(&draft.id)).collect()
    }

    pub fn delete_draft(self, id: String) {
        spawn_local(async move {
            saver::delete_draft(&id).await;
            if self.saver().has_failed.get() {
                self.saver().retry();
            }
        });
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

    /// Opens a draft, and makes it the main one. The draft itself is not written: another tab may be
    /// editing it.
    pub fn resume(self, id: &str) {
        self.leave();
        if drafts().has(id) {
            let _ = drafts().make_main(id);
            browser::set_fragment("");
        }
        self.open_draft(id, true);
    }

    pub fn open_lesson(self, source: Result<Source, Message>) {
        self.lessons.load(source, move |loaded| match loaded {
            Ok(loaded) => self.enter_lesson(loaded),
            Err(reason) => {
                self.notices.add(reason);
                self.is_leaving.set_value(false);
                if self.workspace.edition.get_untracked() == 0 {
                    self.open_own();
                }
            }
        });
    }

    pub fn pick_lesson(self) {
        let delivery = transfer::pick_files(false, false);
        spawn_local(async move {
            if let Some(delivered) = transfer::receive(delivery).await.transpose() {
                self.open_lesson(delivered.and_then(|(files, _)| Source::of_files(&files)));
            }
        });
    }

    pub fn leave_lesson(self) {
        self.open_own();
        browser::set_fragment("");
    }

    /// A lesson's work is saved as its progress, so the drafts stay as they are.
    fn enter_lesson(self, loaded: Loaded) {
        self.leave();
        let unsaved = self.is_only_copy().then(|| self.workspace.project().get_untracked());
        browser::set_fragment(&format!("{LESSON_FRAGMENT}{}", loaded.source.name()));
        self.lessons.start(loaded);
        if let Some(unsaved) = unsaved {
            let step = self.workspace.project().get_untracked();
            self.workspace.change(|project| *project = unsaved);
            self.workspace.change_undoably(message!("ui-replaced-unsaved"), |old| *old = step);
        }
        self.save_to(Slot::default());
    }

    fn saver(self) -> Rc<Saver> {
        self.saver.get_value()
    }

    fn is_open(self, id: &str) -> bool {
        self.saver().slot.borrow().id.as_deref() == Some(id)
    }

    fn is_only_copy(self) -> bool {
        self.saver().has_failed.get() && self.saver().slot.borrow().edited
    }

    /// After Back, Forward, or a link that was pasted into the address bar.
    fn follow_address(self) {
        self.leave();
        if browser::fragment().is_empty() {
            self.open_own();
        } else if !self.open_address() {
            self.is_leaving.set_value(false);
        }
    }

    /// Whether the address named something that could be opened.
    fn open_address(self) -> bool {
        let fragment = browser::fragment();
        if let Some(id) = fragment.strip_prefix(DRAFT_FRAGMENT) {
            return self.open_draft(id, false);
        }
        if let Some(name) = fragment.strip_prefix(LESSON_FRAGMENT) {
            self.open_lesson(Source::read(name));
            return true;
        }
        if let Some(address) = fragment.strip_prefix(modules::FRAGMENT) {
            self.github.set(Some(address.to_owned()));
        }
        match link::read(&fragment) {
            Some(Ok(project)) => {
                self.open_untried(project, Slot::default());
                return true;
            }
            Some(Err(error)) => self.notices.add(error.explain()),
            None => {}
        }
        false
    }

    /// What this tab showed at this point of its history, or else the main draft.
    fn open_own(self) {
        let own = match browser::bookmark().and_then(|text| Bookmark::read(&text)) {
            Some(Bookmark::Example(project)) => return self.open_untried(*project, Slot::main()),
            Some(Bookmark::Draft(id)) => Some(id),
            None => None,
        };
        match own.into_iter().chain(drafts().main_id()).find(|id| drafts().has(id)) {
            Some(id) => drop(self.open_draft(&id, true)),
            None => self.open_first_example(),
        }
    }

    fn open_first_example(self) {
        self.open(Example::first().project(browser::random(), browser::now()), Slot::main());
    }

    /// Whether there is such a draft. A large one opens a moment later.
    fn open_draft(self, id: &str, as_main: bool) -> bool {
        if !drafts().has(id) {
            self.notices.add(message!("ui-draft-missing"));
            self.is_leaving.set_value(false);
            return false;
        }
        if self.is_open(id) {
            // Opening it again would lose the state and the secrets that only this tab holds.
            self.saver().slot.borrow_mut().is_main = as_main;
            self.is_leaving.set_value(false);
        } else if let Some(key) = drafts().pack_key(id) {
            let (id, opening) = (id.to_owned(), self.openings.get_value());
            spawn_local(async move {
                let pack = saver::load_pack(key).await;
                if opening == self.openings.get_value() {
                    self.enter_draft(&id, pack, as_main);
                }
            });
        } else {
            self.enter_draft(id, None, as_main);
        }
        true
    }

    fn enter_draft(self, id: &str, pack: Option<Pack>, as_main: bool) {
        let Some((project, mut slot)) = drafts().open_with(id, pack) else {
            self.notices.add(message!("ui-draft-unreadable"));
            self.is_leaving.set_value(false);
            if self.workspace.edition.get_untracked() == 0 {
                self.open_first_example();
            }
            return;
        };
        slot.is_main |= as_main;
        self.open_untried(project, slot);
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
        self.leave();
        self.lessons.close();
        if self.is_only_copy() {
            self.workspace.change_undoably(message!("ui-replaced-unsaved"), |old| *old = project);
        } else {
            self.workspace.open(project);
        }
        self.save_to(slot);
        self.set_bookmark();
    }

    fn note_outcome(self) {
        let failure = self.engine.failure.get_untracked();
        let fatal =
            matches!(failure, Some(Failure::Crashed | Failure::Timeout | Failure::HeldBack));
        drafts().note_unfinished(fatal.then_some(&*self.workspace.project().read_untracked()));
    }
}
