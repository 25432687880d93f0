use leptos::prelude::*;
use planground_protocol::File;
use wasm_bindgen::prelude::*;

use super::assist::Assist;
use crate::state::{Focus, Planner, Workspace};

/// The page as the editor sees it: `Host` in `app/editor/types.ts`.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub struct EditorHost {
    /// The file as the editor has it.
    pub(super) shown: StoredValue<Option<File>>,
    workspace: Workspace,
    planner: Planner,
    focus: Focus,
    assist: Assist,
}

impl EditorHost {
    pub fn from_context() -> Self {
        Self {
            shown: StoredValue::new(None),
            workspace: expect_context(),
            planner: expect_context(),
            focus: expect_context(),
            assist: Assist::from_context(),
        }
    }
}

#[wasm_bindgen]
impl EditorHost {
    pub fn changed(&self, text: &str) {
        if let Some(File { path, .. }) = self.shown.get_value() {
            let file = File { path, text: text.into() };
            self.shown.set_value(Some(file.clone()));
            self.workspace.write(file);
        }
    }

    pub fn moved(&self, offset: u32) {
        self.focus.cursor.set(Some((self.workspace.file.get_untracked(), offset)));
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
