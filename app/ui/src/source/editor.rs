//! Keeps CodeMirror (`app/editor`) in step with the page's state.

use leptos::html;
use leptos::prelude::*;
use planground_messages::message;
use planground_model::marks::Marks;
use planground_model::{file_changes, phrases};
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
    fn show(this: &Editor, edition: u32, path: &str, text: &str, changes: Option<String>);
    #[wasm_bindgen(method)]
    fn mark(this: &Editor, marks: &str, parsed: bool);
    #[wasm_bindgen(method)]
    fn note(this: &Editor, notes: &str);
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
    /// The edition and the path that the editor was last given.
    given: StoredValue<Option<(u32, String)>>,
    host: EditorHost,
    workspace: Workspace,
}

impl Link {
    /// Loads the current file into the editor, and returns the editor. Every effect calls this
    /// first, because effects run in no fixed order.
    fn synced(self) -> Editor {
        let (editor, workspace) = (self.editor.get_value(), self.workspace);
        let Some(file) = workspace.shown_file() else { return editor };
        let (edition, known) = (workspace.edition.get_untracked(), self.host.catch_up());
        let given = self.given.get_value().filter(|(earlier, _)| *earlier == edition);
        let changes =
            given.as_ref().and_then(|_| file_changes::json(&known, &self.host.known.read_value()));
        if changes.is_some() || given.is_none_or(|(_, path)| path != file.path) {
            editor.show(edition, &file.path, &file.text, changes);
            self.given.set_value(Some((edition, file.path)));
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
    let link = Link { editor, given: StoredValue::default(), host, workspace };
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
        let span = focus.shaded().filter(|span| span.file == file);
        link.synced().highlight(span.as_ref().map(|span| span.from), span.map(|span| span.to));
    });
    Effect::new(move || link.synced().note(&focus.notes.get()));
    // A change of language makes a new editor, which must not go there again.
    Effect::new(move |earlier: Option<()>| {
        if let Some(span) = focus.revealed.get().filter(|_| earlier.is_some()) {
            link.synced().reveal(span.from);
        }
    });
}
