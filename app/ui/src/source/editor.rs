//! Keeps CodeMirror (`app/editor`) in step with the page's state.

use leptos::html;
use leptos::prelude::*;
use planground_messages::message;
use planground_model::marks::Marks;
use planground_model::phrases;
use planground_protocol::Outcome;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::host::EditorHost;
use crate::state::{Focus, Planner, Words, Workspace, say};

#[wasm_bindgen(raw_module = "planground:editor")]
extern "C" {
    #[derive(Clone)]
    type Editor;

    #[wasm_bindgen(constructor)]
    fn new(parent: &HtmlElement, host: EditorHost, label: &str, phrases: &str) -> Editor;
    #[wasm_bindgen(method)]
    fn show(this: &Editor, path: &str, text: &str);
    #[wasm_bindgen(method)]
    fn reset(this: &Editor);
    #[wasm_bindgen(method)]
    fn mark(this: &Editor, marks: &str, parsed: bool);
    #[wasm_bindgen(method)]
    fn highlight(this: &Editor, from: Option<u32>, to: Option<u32>);
    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, offset: u32);
    #[wasm_bindgen(method)]
    fn destroy(this: &Editor);
}

#[derive(Clone, Copy)]
struct Link {
    editor: StoredValue<Editor, LocalStorage>,
    edition: StoredValue<u32>,
    host: EditorHost,
    workspace: Workspace,
}

impl Link {
    /// Loads the current file into the editor, and returns the editor. Every effect calls this
    /// first, because effects run in no fixed order.
    fn synced(self) -> Editor {
        let editor = self.editor.get_value();
        let edition = self.workspace.edition.get_untracked();
        if self.edition.get_value() != edition {
            self.edition.set_value(edition);
            self.host.shown.set_value(None);
            editor.reset();
        }
        let wanted = self.workspace.shown_file();
        if let Some(file) =
            wanted.filter(|file| self.host.shown.read_value().as_ref() != Some(file))
        {
            editor.show(&file.path, &file.text);
            self.host.shown.set_value(Some(file));
        }
        editor
    }
}

#[component]
pub fn EditorView() -> impl IntoView {
    let parent = NodeRef::<html::Div>::new();
    Effect::new(move || {
        if let Some(parent) = parent.get() {
            attach(&parent);
        }
    });
    view! { <div class="editor" node_ref=parent /> }
}

fn attach(parent: &HtmlElement) {
    let (workspace, planner) = (expect_context::<Workspace>(), expect_context::<Planner>());
    let (focus, words) = (expect_context::<Focus>(), expect_context::<Words>());
    let host = EditorHost::from_context();
    let editor = Editor::new(parent, host, &say(message!("ui-editor")), &words.with(phrases::json));
    let editor = StoredValue::new_local(editor);
    let link = Link { editor, edition: StoredValue::default(), host, workspace };
    on_cleanup(move || editor.read_value().destroy());

    Effect::new(move || {
        workspace.project().track();
        workspace.file.track();
        link.synced();
    });
    Effect::new(move || {
        let file = workspace.file.get();
        if let Some(report) = planner.latest.get().filter(|_| planner.is_fresh()) {
            let marks = words.with(|catalog| Marks::new(&report, &file, catalog).json());
            link.synced().mark(&marks, report.outcome != Outcome::Unparsed);
        }
    });
    Effect::new(move || {
        let file = workspace.file.get();
        let span = focus.pointed.get().filter(|span| span.file == file);
        link.synced().highlight(span.as_ref().map(|span| span.from), span.map(|span| span.to));
    });
    Effect::new(move || {
        if let Some(span) = focus.revealed.get() {
            link.synced().reveal(span.from);
        }
    });
}
