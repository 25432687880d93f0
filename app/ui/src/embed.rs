//! A playground inside `<planground-embed>`. It has no session, so it leaves the host page's
//! address alone, and stores only a lesson's progress or what `keep` asks for.

use js_sys::Function;
use leptos::prelude::*;
use planground_messages::Message;
use planground_model::embed::events;
use planground_model::embed::settings::{GivenFiles, Settings};
use planground_model::language::Language;
use planground_model::lessons::{self, Source};
use planground_protocol::Dialect;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::shell::EmbeddedShell;
use crate::state::{
    self, Embedding, Engine, Failure, Lessons, Notices, Planner, Words, Workspace, browser,
};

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
            let keep = settings.keep.clone().filter(|_| !settings.readonly);
            let embed = Self {
                listener: StoredValue::new_local(listener),
                embedding: Embedding::provide(settings.panels().unwrap_or_default(), home, keep),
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
            embed.report_failures();
            embed.report_progress();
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
                self.tell("shown", "{}");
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
        self.embedding.modules.set_value(settings.modules.clone().unwrap_or_default());
        settings.panels()?;
        match settings.lesson() {
            Some(source) => self.open_lesson(source, settings.dialect()?.unwrap_or_default()),
            None => {
                self.embedding.open(settings.project(browser::random(), browser::now())?);
                self.tell("shown", "{}");
            }
        }
        Ok(())
    }

    fn open_lesson(self, source: Result<Source, Message>, dialect: Dialect) {
        self.lessons.load(source, move |loaded| match loaded {
            Ok(loaded) => {
                self.workspace.change(|project| project.dialect = dialect);
                self.lessons.start(loaded);
                self.tell("shown", "{}");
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

    fn report_progress(self) {
        let progress = Memo::new(move |_| {
            Some(events::progress(&self.lessons.open.get()?.lesson, &self.lessons.progress.read()))
        });
        Effect::new(move || {
            if let Some(progress) = progress.get() {
                self.tell("progress", &progress);
            }
        });
    }

    /// The results say so too, with a button to try again.
    fn report_failures(self) {
        Effect::new(move || {
            match self.engine.failure.get() {
                None | Some(Failure::Cancelled) => {}
                Some(Failure::Download) => self.tell_error(&Failure::Download.explain()),
                // The engine is here, and other files may suit it better.
                Some(failure) => {
                    self.tell("ready", "{}");
                    self.tell_error(&failure.explain());
                }
            }
        });
    }

    fn report_plans(self) {
        Effect::new(move || {
            let project = self.workspace.project().read_untracked();
            if let Some(report) = self.planner.latest.get()
                && !report.is_sketch
                && self.planner.is_fresh()
                && !project.current.files.is_empty()
            {
                self.tell("ready", "{}");
                if self.lessons.with_step(|step, _| lessons::is_only_prose(step)) == Some(true) {
                    return;
                }
                self.tell("plan", &events::plan(&report, &project));
                if let Some(reason) = events::missing_data(&report) {
                    self.tell_error(&reason);
                }
            }
        });
    }

    fn refuse(self, reason: Message) {
        self.tell_error(&reason);
        self.notices.add(reason);
    }

    fn tell_error(self, reason: &Message) {
        let text = self.words.with(|catalog| catalog.format(reason));
        self.tell("error", &events::error(&reason.code, &text));
    }

    fn tell(self, event: &str, detail: &str) {
        let _ = self.listener.read_value().call2(&JsValue::NULL, &event.into(), &detail.into());
    }
}
