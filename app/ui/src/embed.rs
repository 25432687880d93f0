//! A playground inside `<planground-embed>`. It has no session, so it leaves the host page's
//! address and storage alone.

use js_sys::Function;
use leptos::prelude::*;
use planground_messages::Message;
use planground_model::embed::events;
use planground_model::embed::settings::{GivenFiles, Settings};
use planground_model::language::Language;
use planground_model::lessons::Source;
use planground_protocol::Dialect;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::shell::EmbeddedShell;
use crate::state::{self, Embedding, Engine, Lessons, Notices, Planner, Words, Workspace, browser};

/// The element's handle on its playground.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub struct Embed {
    /// Takes an event's name, and its detail as JSON.
    listener: StoredValue<Function, LocalStorage>,
    embedding: Embedding,
    workspace: Workspace,
    planner: Planner,
    engine: Engine,
    lessons: Lessons,
    notices: Notices,
    words: Words,
}

#[wasm_bindgen]
impl Embed {
    #[wasm_bindgen(constructor)]
    pub fn new(
        element: HtmlElement,
        settings: &str,
        home: String,
        listener: Function,
    ) -> Result<Embed, JsError> {
        let settings: Settings = serde_json::from_str(settings)?;
        let (sender, receiver) = std::sync::mpsc::channel();
        let playground = move || {
            state::provide();
            let embed = Self {
                listener: StoredValue::new_local(listener),
                embedding: Embedding::provide(settings.panels().unwrap_or_default(), home),
                workspace: expect_context(),
                planner: expect_context(),
                engine: expect_context(),
                lessons: expect_context(),
                notices: expect_context(),
                words: expect_context(),
            };
            embed.speak(&settings.lang);
            embed.start(&settings).unwrap_or_else(|reason| embed.refuse(reason));
            embed.report_plans();
            embed.report_solved();
            let _ = sender.send(embed);
            view! { <EmbeddedShell /> }
        };
        leptos::mount::mount_to(element, playground).forget();
        Ok(receiver.try_recv()?)
    }

    /// Switches language. A tag that has no catalogue, such as `de`, changes nothing.
    pub fn speak(&self, tag: &str) {
        if let Some(language) = Language::of(tag) {
            self.words.speak(language);
        }
    }

    #[wasm_bindgen(js_name = setFiles)]
    pub fn set_files(&self, given: &str) -> Result<(), JsError> {
        let given: GivenFiles = serde_json::from_str(given)?;
        let mut project = self.workspace.project().get_untracked();
        match given.put(&mut project) {
            Ok(()) => {
                self.notices.clear();
                self.embedding.open(project);
                self.tell("ready", "{}");
            }
            Err(reason) => self.refuse(reason),
        }
        Ok(())
    }

    /// Stops the worker. The files stay, in case the element is put back on the page.
    pub fn suspend(&self) {
        self.engine.stop();
    }

    pub fn resume(&self) {
        self.planner.plan();
    }
}

impl Embed {
    fn start(self, settings: &Settings) -> Result<(), Message> {
        self.workspace.read_only.set_value(settings.readonly);
        settings.panels()?;
        match &settings.lesson {
            Some(name) => self.open_lesson(name, settings.dialect()?.unwrap_or_default()),
            None => {
                self.embedding.open(settings.project(browser::random(), browser::now())?);
                self.tell("ready", "{}");
            }
        }
        Ok(())
    }

    fn open_lesson(self, name: &str, dialect: Dialect) {
        self.lessons.load(Source::read(name), move |loaded| match loaded {
            Ok(loaded) => {
                self.workspace.change(|project| project.dialect = dialect);
                self.lessons.start(loaded);
                self.tell("ready", "{}");
            }
            Err(reason) => self.refuse(reason),
        });
    }

    fn report_solved(self) {
        Effect::new(move || {
            if let Some(it) = self.lessons.solved.get() {
                self.tell(
                    "solved",
                    &events::solved(it.step, &it.title, it.complete, it.saw_solution),
                );
            }
        });
    }

    fn report_plans(self) {
        Effect::new(move || {
            let project = self.workspace.project().read_untracked();
            if let Some(report) = self.planner.latest.get()
                && self.planner.is_fresh()
                && !project.current.files.is_empty()
            {
                self.tell("plan", &events::plan(&report, &project));
            }
        });
    }

    fn refuse(self, reason: Message) {
        let text = self.words.with(|catalog| catalog.format(&reason));
        self.tell("error", &events::error(&reason.code, &text));
        self.notices.add(reason);
    }

    fn tell(self, event: &str, detail: &str) {
        let _ = self.listener.read_value().call2(&JsValue::NULL, &event.into(), &detail.into());
    }
}
