use std::sync::Arc;

use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use planground_messages::{Message, message};
use planground_model::intake::{self, Arrival, Bundle, RawFile};
use planground_model::{kinds, real_plan, run_context, timeline};
use planground_protocol::{CheckedPlan, File, Project, Reply, Request};

use super::{Comparer, Engine, Notices, Session, Words, Workspace, browser, transfer};
use crate::on_demand;

/// Brings the user's own files and state into the page. Only a page of its own has one.
#[derive(Clone, Copy)]
pub struct Importer {
    /// A project that waits for its root module and state to be chosen.
    pub pending: RwSignal<Option<Arc<Bundle>>>,
    /// Files are being dragged over the page.
    pub hovering: RwSignal<bool>,
    pub comparer: Comparer,
    /// The dialog for GitHub is open, and starts with this address.
    pub github: RwSignal<Option<String>>,
    workspace: Workspace,
    session: Session,
    engine: Engine,
    notices: Notices,
    words: Words,
}

impl Importer {
    pub fn provide() {
        let importer = Self {
            pending: RwSignal::default(),
            hovering: RwSignal::default(),
            comparer: Comparer::default(),
            github: expect_context::<Session>().github,
            workspace: expect_context(),
            session: expect_context(),
            engine: expect_context(),
            notices: expect_context(),
            words: expect_context(),
        };
        provide_context(importer);
        transfer::watch_drops(
            move |hovering| importer.hovering.set(hovering),
            move |delivery| {
                spawn_local(async move {
                    match on_demand::parts().await {
                        Ok(parts) => (parts.receive_drop)(importer, delivery),
                        Err(reason) => importer.refuse(reason),
                    }
                })
            },
        );
    }

    pub fn receive_drop(self, delivery: Promise) {
        if self.comparer.open.get_untracked() {
            return self.comparer.receive_drop(delivery);
        }
        self.receive(delivery, intake::sort);
    }

    pub fn pick_folder(self) {
        self.receive(transfer::pick_files(true, false), intake::sort);
    }

    pub fn pick_files(self) {
        self.receive(transfer::pick_files(false, true), intake::sort);
    }

    /// Any picked file is checked as a state, so that picking a saved plan says how to get a state.
    pub fn pick_state(self) {
        self.receive(transfer::pick_files(false, false), |files, _| match &files[..] {
            [file] => {
                Ok(match real_plan::text_of(file).filter(|_| !kinds::is_saved_plan(&file.bytes)) {
                    Some(text) => Arrival::Plan(file.path.clone(), text),
                    None => Arrival::State(file.clone()),
                })
            }
            _ => Err(message!("ui-state-not-one-file")),
        });
    }

    /// Any picked file is checked as a plan, so that a wrong one is told how to get the right one.
    pub fn pick_plan(self) {
        self.receive(transfer::pick_files(false, false), |files, unread| match &files[..] {
            [file] => {
                let other = || String::from_utf8_lossy(&file.bytes).into();
                Ok(Arrival::Plan(file.path.clone(), real_plan::text_of(file).unwrap_or_else(other)))
            }
            _ if unread.is_empty() => Err(message!("real-plan-unrecognised")),
            _ => Err(message!("real-plan-is-binary")),
        });
    }

    fn receive(
        self,
        delivery: Promise,
        sort: fn(Vec<RawFile>, Vec<String>) -> Result<Arrival, Message>,
    ) {
        spawn_local(async move {
            let Some(delivered) = transfer::receive(delivery).await.transpose() else { return };
            self.notices.dismiss(&message!("ui-import-refused", reason = ""));
            match delivered.and_then(|(files, unread)| sort(files, unread)) {
                Ok(arrival) => self.accept(arrival),
                Err(reason) => self.refuse(reason),
            }
        });
    }

    fn refuse(self, reason: Message) {
        self.notices.add(message!("ui-import-refused", reason = reason));
    }

    fn accept(self, arrival: Arrival) {
        match arrival {
            Arrival::Shared(project) => self.session.open_new(*project, true),
            Arrival::Project(bundle)
                if bundle.is_missed_by(&self.workspace.project().get_untracked()) =>
            {
                self.accept(Arrival::Extras(bundle));
            }
            Arrival::Project(bundle) => self.open_bundle(bundle),
            Arrival::Extras(bundle) => {
                let label = message!("ui-import-added", count = bundle.files.len());
                self.workspace.change_undoably(label, |project| bundle.add_to(project));
                if let Some(path) = bundle.left_out.first() {
                    self.notices.add(message!("ui-import-unusable", path = path));
                }
            }
            Arrival::Plan(path, text) => {
                self.check_plan(path, text.clone(), move |checked| match checked.is_of_files {
                    true => self.attach_plan(text, checked),
                    false => self.open_plan_alone(text, checked),
                })
            }
            Arrival::State(file) => self.check_state(file.clone(), move |checked| match checked {
                Ok(text) => {
                    let label = message!("ui-state-loaded", path = &file.path);
                    self.workspace.change_undoably(label, |project| {
                        timeline::start_from(project, text);
                        if let Some(name) = run_context::workspace_of_state(&file.path) {
                            name.clone_into(&mut project.current.workspace);
                        }
                    });
                }
                Err(reason) => self.refuse(reason),
            }),
        }
    }

    /// Asks first, if there is anything to choose or to own up to.
    pub fn open_bundle(self, bundle: Bundle) {
        match &intake::roots(&bundle.files)[..] {
            [root] if bundle.states.is_empty() && bundle.left_out.is_empty() => {
                self.open(&bundle, root.clone(), None);
            }
            _ => self.pending.set(Some(bundle.into())),
        }
    }

    /// Gives `then` the state's text, or the engine's reason to refuse it.
    pub fn check_state(self, file: RawFile, then: impl FnOnce(Result<&str, Message>) + 'static) {
        self.engine.ask(Request::CheckState(file.bytes.to_vec()), move |reply| {
            let refusal = match reply {
                Some(Reply::CheckState(Ok(text))) => return then(Ok(&text)),
                Some(Reply::CheckState(Err(refusal))) => refusal,
                _ => message!("ui-state-unchecked"),
            };
            then(Err(message!("ui-state-refused", path = &file.path, reason = refusal)));
        });
    }

    /// Calls `then` unless the engine refuses the plan. It is checked with the open files.
    pub fn check_plan(
        self,
        path: String,
        text: Arc<str>,
        then: impl FnOnce(CheckedPlan) + 'static,
    ) {
        let step = self.workspace.project().read_untracked().current.clone();
        let edition = self.workspace.edition.get_untracked();
        self.engine.ask(Request::CheckPlan(text, step), move |reply| {
            let refusal = match reply {
                _ if edition != self.workspace.edition.get_untracked() => return,
                Some(Reply::CheckPlan(Ok(checked))) => return then(checked),
                Some(Reply::CheckPlan(Err(refusal))) => refusal,
                _ => message!("ui-real-plan-unchecked"),
            };
            self.refuse(message!("ui-state-refused", path = path, reason = refusal));
        });
    }

    pub fn attach_plan(self, text: Arc<str>, checked: CheckedPlan) {
        let attach = |project: &mut Project| real_plan::attach(project, text, checked);
        self.workspace.change_undoably(message!("ui-real-plan-loaded"), attach);
    }

    /// In a project of its own, since beside other files it would seem to be their plan.
    fn open_plan_alone(self, text: Arc<str>, checked: CheckedPlan) {
        let mut project =
            Project { seed: browser::random(), clock: browser::now(), ..Project::default() };
        let comment = self.words.with(|it| it.format(&message!("ui-real-plan-placeholder"))) + "\n";
        project.current.files.push(File { path: "main.tf".into(), text: comment.into() });
        real_plan::attach(&mut project, text, checked);
        self.session.open_new(project, false);
    }

    /// `state` is the chosen state's path and text.
    pub fn open(self, bundle: &Bundle, root: String, state: Option<(&str, &str)>) {
        let (path, state) = state.unzip();
        let mut project = bundle.project(root, path, browser::random(), browser::now());
        project.dialect = self.workspace.project().read_untracked().dialect;
        project.imported_state = state.map(Into::into);
        self.pending.set(None);
        let open_plan = real_plan::attached(&self.workspace.project().read_untracked());
        self.session.open_new(project, true);
        // The plan may have come first, and these be its files.
        if let Some(text) = open_plan.filter(|_| state.is_none()) {
            self.check_plan(String::new(), text.clone(), move |checked| {
                if checked.is_of_files {
                    self.attach_plan(text, checked);
                }
            });
        }
    }

    pub fn download(self) {
        let files = self.workspace.project().read_untracked().current.files.clone();
        spawn_local(async move {
            if let Err(reason) = transfer::save_zip("project.zip", &files).await {
                self.notices.add(reason);
            }
        });
    }
}
