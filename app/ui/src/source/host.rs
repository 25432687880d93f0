use leptos::prelude::*;
use planground_protocol::File;
use wasm_bindgen::prelude::*;

use super::assist::Assist;
use crate::state::{Focus, Planner, Workspace};

/// The page as the editor sees it: `Host` in `app/editor/types.ts`.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub struct EditorHost {
    /// The files as the editor last heard of them.
    pub(super) known: StoredValue<Vec<File>>,
    workspace: Workspace,
    planner: Planner,
    focus: Focus,
    assist: Assist,
}

impl EditorHost {
    pub fn from_context() -> Self {
        Self {
            known: StoredValue::default(),
            workspace: expect_context(),
            planner: expect_context(),
            focus: expect_context(),
            assist: Assist::from_context(),
        }
    }

    /// Takes the project's files as known to the editor, and gives those that were.
    pub(super) fn catch_up(self) -> Vec<File> {
        let files = self.workspace.project().read_untracked().current.files.clone();
        std::mem::replace(&mut *self.known.write_value(), files)
    }
}

#[wasm_bindgen]
impl EditorHost {
    pub fn changed(&self, path: String, text: Option<String>) {
        match text {
            Some(text) => self.workspace.write(File { path, text: text.into() }),
            None => self.workspace.change(|it| it.current.files.retain(|file| file.path != path)),
        }
        self.catch_up();
    }

    pub fn typed(&self, path: String, text: String) {
        self.changed(path, Some(text));
        self.planner.plan_at_once();
    }

    pub fn open(&self, path: String) {
        self.workspace.file.set(path);
    }

    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&self) -> bool {
        let is_offered = self.workspace.undo.read_untracked().is_some();
        self.workspace.take_back();
        is_offered
    }

    pub fn moved(&self, offset: u32) {
        self.focus.move_cursor(offset);
    }

    pub fn remove(&self, index: usize) {
        self.planner.remove(index);
    }

    pub fn format(&self) {
        self.assist.format();
    }

    pub fn ask(&self, question: &str, offset: u32) -> js_sys::Promise {
        js_sys::Promise::new(&mut |resolve, _| {
            self.assist.ask(question, offset, move |json| {
                let _ = resolve.call1(&JsValue::NULL, &json.into());
            });
        })
    }
}
