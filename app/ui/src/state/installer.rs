//! Fetches modules into the project's steps.

use leptos::prelude::*;
use planground_messages::{Message, message};
use planground_model::modules::{self, Installation, Order, Pin};
use planground_model::steps;
use planground_protocol::{ModuleCall, Package, Project, Reply, Request, Step};

use super::{Embedding, Engine, GitHub, Lessons, Workspace};

/// Modules that call each other could go on for ever.
const MOST_MODULES: usize = 200;

#[derive(Clone)]
pub struct Installer {
    pub github: GitHub,
    workspace: Workspace,
    engine: Engine,
    lessons: Lessons,
    embedding: Option<Embedding>,
}

/// What one click has fetched. Nothing is installed until all of it is there.
#[derive(Default)]
struct Batch {
    /// Each with the position of its step in [`steps::all`].
    calls: Vec<(usize, ModuleCall, Installation)>,
    pins: Vec<Installation>,
}

impl Installer {
    pub fn from_context() -> Self {
        Self {
            github: GitHub::from_context(),
            workspace: expect_context(),
            engine: expect_context(),
            lessons: expect_context(),
            embedding: use_context(),
        }
    }

    /// The calls of a step whose modules are missing and could be fetched.
    pub async fn missing(&self, step: Step) -> Result<Vec<ModuleCall>, Message> {
        let dialect = self.workspace.project().read_untracked().dialect;
        let Some(Reply::ModuleCalls(mut calls)) =
            self.engine.reply(Request::ModuleCalls(step, dialect)).await
        else {
            return Err(message!("ui-modules-no-engine"));
        };
        calls.retain(|call| call.folder.is_none() && Pin::of(call).is_some());
        Ok(calls)
    }

    /// Fetches what has this source in any step, with all that it calls.
    pub async fn fetch(&self, source: &str) -> Result<(), Message> {
        let edition = self.workspace.edition.get_untracked();
        let batch = self.gather(|call| call.source == source).await?;
        if edition == self.workspace.edition.get_untracked() {
            self.workspace.change(|project| batch.install(project));
        }
        Ok(())
    }

    /// Gives the pins their files back.
    pub async fn restore(&self, may_ask: bool) -> Result<(), Message> {
        let (edition, mut batch) = (self.workspace.edition.get_untracked(), Batch::default());
        for pin in modules::pins_to_restore(&self.workspace.project().get_untracked()) {
            batch.pins.push(self.download(&pin, may_ask).await?);
        }
        self.complete(edition, &batch);
        Ok(())
    }

    /// Whether a course has put its modules on its own site, which a request tells nothing new.
    pub fn is_course(&self) -> bool {
        (self.embedding.is_some() || self.lessons.is_open()) && self.github.is_own_site()
    }

    /// Fetches the modules that the course's author has named. The reader's own wait for a click.
    pub async fn fetch_authored(&self) -> Result<(), Message> {
        let edition = self.workspace.edition.get_untracked();
        let start = self.embedding.and_then(|it| it.start.get_untracked()).unwrap_or_default();
        let mut texts: Vec<_> = steps::versions(&start).into_iter().map(|file| file.text).collect();
        self.lessons.with_step(|step, _| {
            let runs = step.starter.applied.iter().chain([&step.starter.current]);
            let versions = runs.map(|run| &run.files).chain(&step.solution);
            texts.extend(versions.flat_map(|files| files.values().cloned()));
        });
        let is_authored = |call: &ModuleCall| {
            texts.iter().any(|text| text.contains(&format!("\"{}\"", call.source)))
        };
        self.complete(edition, &self.gather(is_authored).await?);
        Ok(())
    }

    /// The project only becomes what it already meant, so this is no edit.
    fn complete(&self, edition: u32, batch: &Batch) {
        let is_empty = batch.calls.is_empty() && batch.pins.is_empty();
        if is_empty || self.workspace.edition.try_get_untracked() != Some(edition) {
            return;
        }
        let unchanged = self.embedding.filter(|it| !untrack(|| it.is_changed()));
        self.workspace.complete(|project| batch.install(project));
        if let Some(embedding) = unchanged {
            embedding.start.update(|start| start.iter_mut().for_each(|it| batch.install(it)));
        }
    }

    async fn gather(&self, is_asked: impl Fn(&ModuleCall) -> bool) -> Result<Batch, Message> {
        let (project, mut batch) = (self.workspace.project().get_untracked(), Batch::default());
        for (position, step) in steps::all(&project).enumerate() {
            let (mut step, mut done) = (step.clone(), Vec::<String>::new());
            loop {
                let is_nested = |call: &ModuleCall| {
                    done.iter().any(|key| call.key.starts_with(&format!("{key}.")))
                };
                let mut calls = self.missing(step.clone()).await?.into_iter();
                let next =
                    calls.find(|it| !done.contains(&it.key) && (is_asked(it) || is_nested(it)));
                let Some(call) = next else { break };
                if done.len() == MOST_MODULES {
                    return Err(message!("modules-too-many", limit = MOST_MODULES));
                }
                let same = |it: &&(_, ModuleCall, _)| {
                    (&it.1.source, &it.1.version) == (&call.source, &call.version)
                };
                let installation = match batch.calls.iter().find(same) {
                    Some((_, _, known)) => Installation::clone(known),
                    None => self.download(&self.choose(&call).await?, true).await?,
                };
                installation.install(&mut step, &call);
                done.push(call.key.clone());
                batch.calls.push((position, call, installation));
            }
        }
        Ok(batch)
    }

    async fn choose(&self, call: &ModuleCall) -> Result<Pin, Message> {
        let pin = Pin::of(call).unwrap_or_default();
        if !matches!(call.remote.as_ref().map(|it| &it.package), Some(Package::Registry { .. })) {
            return Ok(pin);
        }
        let (constraint, versions) =
            (call.version.clone(), self.github.versions(&pin.repository).await?);
        match self.engine.reply(Request::ChooseVersion { constraint, versions }).await {
            Some(Reply::ChooseVersion(chosen)) => Ok(Pin { reference: chosen?, ..pin }),
            _ => Err(message!("ui-modules-no-engine")),
        }
    }

    async fn download(&self, pin: &Pin, may_ask: bool) -> Result<Installation, Message> {
        let fetched = self.github.download(Order { pin, whole: false }, may_ask).await?;
        Ok(Installation::new(fetched.pin, &fetched.files))
    }
}

impl Batch {
    fn install(&self, project: &mut Project) {
        for (position, call, installation) in &self.calls {
            if let Some(step) = steps::all_mut(project).nth(*position) {
                installation.install(step, call);
            }
        }
        self.pins.iter().for_each(|installation| installation.restore(project));
    }
}
