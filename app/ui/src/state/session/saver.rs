//! Keeps one project saved. The browser's side of its packs is `js/storage.ts`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::task::spawn_local;
use planground_model::drafts::{Drafts, Pack, Refused, Saved, Slot};
use planground_protocol::Project;
use wasm_bindgen::prelude::*;

use crate::state::browser::{self, BrowserStorage};

#[wasm_bindgen(raw_module = "planground:storage")]
extern "C" {
    #[wasm_bindgen(js_name = readPack, catch)]
    async fn read_pack(key: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = writePack, catch)]
    async fn write_pack(key: &str, json: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = deletePacks, catch)]
    async fn delete_packs(draft: &str, spared: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = askForPersistence)]
    pub fn ask_for_persistence();
}

pub fn drafts() -> Drafts<BrowserStorage> {
    Drafts(BrowserStorage::find())
}

pub async fn load_pack(key: String) -> Option<Pack> {
    let json = read_pack(&key).await.ok()?.as_string()?;
    Pack::read(key, &json)
}

pub async fn delete_draft(id: &str) {
    drafts().delete(id);
    let _ = delete_packs(id, "").await;
}

type Listener = Box<dyn Fn(&Rc<Saver>, Result<Saved, Refused>)>;

/// It outlives its project's time in the editor, until the pack that it is writing is stored.
pub struct Saver {
    pub slot: RefCell<Slot>,
    /// What was last to be saved. Nothing while the project has only been looked at.
    project: RefCell<Option<Project>>,
    packing: Cell<Packing>,
    pub has_failed: Cell<bool>,
    on_saved: Listener,
}

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    Idle,
    Busy,
    /// IndexedDB is blocked or full, and is not tried at every keystroke.
    Refused,
}

impl Saver {
    pub fn new(slot: Slot, on_saved: Listener) -> Rc<Self> {
        Rc::new(Self {
            slot: slot.into(),
            project: RefCell::default(),
            packing: Packing::Idle.into(),
            has_failed: Cell::default(),
            on_saved,
        })
    }

    pub fn has_saved(&self) -> bool {
        self.project.borrow().is_some()
    }

    pub fn save(self: &Rc<Self>, project: Project) {
        self.project.replace(Some(project));
        self.write();
    }

    /// For when room has been made.
    pub fn retry(self: &Rc<Self>) {
        if self.packing.get() == Packing::Refused {
            self.packing.set(Packing::Idle);
        }
        self.write();
    }

    fn write(self: &Rc<Self>) -> bool {
        let project = self.project.borrow();
        let Some(project) = &*project else { return false };
        let new_id = format!("{:x}{:x}", browser::now(), browser::random());
        let saved = drafts().save(&mut self.slot.borrow_mut(), project, browser::now(), &new_id);
        if self.slot.borrow().wants_pack && self.packing.get() == Packing::Idle {
            self.packing.set(Packing::Busy);
            spawn_local(self.clone().pack());
        }
        let is_saved = saved.is_ok();
        // What is too large for `localStorage` may fit once it is packed.
        if is_saved || self.packing.get() != Packing::Busy {
            (self.on_saved)(self, saved);
            self.has_failed.set(!is_saved);
        }
        is_saved
    }

    async fn pack(self: Rc<Self>) {
        let id = self.slot.borrow().id.clone().unwrap_or_default();
        let key = format!("{id}.{:x}", browser::random());
        let project = self.project.borrow().clone().unwrap_or_default();
        let pack = Pack::new(key.clone(), &project);
        let is_stored = write_pack(&key, &pack.write()).await.is_ok();
        let is_own = || self.slot.borrow().id.as_ref() == Some(&id);
        let mut is_in_use = false;
        if is_stored && is_own() {
            self.slot.borrow_mut().pack = Some(pack);
            // Saving may find that another tab has changed the draft, whose packs then are its own.
            is_in_use = self.write() && is_own() && self.slot.borrow().pack.is_some();
        }
        if is_in_use {
            let _ = delete_packs(&id, &key).await;
        }
        self.packing.set(if is_stored { Packing::Idle } else { Packing::Refused });
        if !is_in_use || self.slot.borrow().wants_pack {
            self.write();
        }
    }
}
