//! Everything that a plan depends on.

use std::collections::BTreeMap;
use std::rc::Rc;

use planground_answers::{Dialect, Step};
use planground_core::analysis::instance_table::AppliedElements;
use planground_core::diag::Diagnostic;
use planground_core::functions::{Context, Phase};
use planground_core::provider::Shards;
use planground_core::source::{DEFAULT_WORKSPACE, Environment, KeptSources, MemoryFiles, Sources};
use planground_core::{config, engine};

use crate::given_values::{VALUES_FILE, WithValues};
use crate::places::path_from;
use crate::{Assignment, Failure, Files, Message, Needs, Snapshot, State, message};

/// Files, options, provider data, and what has been applied so far. Cloning it is cheap.
///
/// It is an editor's workspace, not Terraform's: [`Options::workspace`] selects one of those.
#[derive(Clone)]
pub struct Workspace {
    pub files: Rc<dyn Files>,
    pub options: Options,
    pub provider_data: ProviderData,
    /// What a Terraform workspace starts from until something is applied in it.
    origin: Rc<Prior>,
    /// By the name of the Terraform workspace.
    pub(crate) applied: BTreeMap<String, Rc<Prior>>,
    /// How many applies led here.
    pub(crate) applies: usize,
    /// As [`Environment::symbols`]. Only a comparison sets it.
    pub(crate) symbols: Option<Vec<String>>,
    /// See [`Self::give_values`].
    values: Option<Rc<[u8]>>,
    kept: KeptSources,
}

/// What a [`Snapshot`] is made of.
pub(crate) type Planned = (Workspace, Rc<Prior>, engine::Outcome);

/// What a plan is made against.
#[derive(Default)]
pub(crate) struct Prior {
    pub state: State,
    pub elements: AppliedElements,
    /// The plans whose applies left the state, the newest first: the last whole one, and the
    /// targeted or failed ones since. Their texts show what has been edited.
    pub earlier: Vec<Rc<engine::Outcome>>,
    /// One warning for each earlier apply that failed.
    pub failures: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub dialect: Dialect,
    pub variables: Vec<Assignment>,
    /// Addresses, as typed after `-target=`, `-exclude=` and `-replace=`.
    pub targets: Vec<String>,
    pub excludes: Vec<String>,
    pub replace: Vec<String>,
    pub destroy: bool,
    /// `TF_WORKSPACE`. Without it, `environment` in the data directory decides.
    pub workspace: Option<String>,
    /// `TF_DATA_DIR`, from the root module. Without it, `.terraform`.
    pub data_dir: Option<String>,
    /// Decides every made-up id and random value.
    pub seed: u64,
    /// Seconds since 1970. Each apply moves it on by a minute.
    pub now: i64,
}

/// What Planground has measured of providers. The default has nothing, and a plan then asks for the
/// files that it [`Needs`]. Clones share their contents.
#[derive(Clone, Default)]
pub struct ProviderData(pub(crate) Shards);

impl ProviderData {
    /// All of it, compiled into the program.
    pub fn bundled() -> Self {
        Self(Shards::bundled())
    }

    /// Takes the bytes of a file that [`Needs`] named.
    pub fn add(&self, path: &str, bytes: &[u8]) -> Result<(), Message> {
        self.0.insert(path, bytes)
    }

    /// As [`Self::add`], for a host that undoes the file's gzip itself.
    pub fn add_inflated(&self, path: &str, text: String) -> Result<(), Message> {
        self.0.insert_inflated(path, text)
    }
}

/// Files held in memory, by their path from the root module.
pub fn files(
    texts: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
) -> Rc<dyn Files> {
    Rc::new(MemoryFiles::new(texts))
}

impl Workspace {
    /// It starts from an empty state.
    pub fn new(files: Rc<dyn Files>, options: Options, provider_data: ProviderData) -> Self {
        let (origin, applied, applies) = Default::default();
        Self {
            files,
            options,
            provider_data,
            origin,
            applied,
            applies,
            symbols: None,
            values: None,
            kept: KeptSources::default(),
        }
    }

    /// Gives variables the values of a `.tfvars.json` text, which beat all others.
    pub fn give_values(&mut self, json: &str) {
        self.values = Some(json.as_bytes().into());
    }

    /// Starts again from this state, and forgets what has been applied.
    pub fn start_from(&mut self, state: State) {
        self.origin = Rc::new(Prior { state, ..Prior::default() });
        (self.applied, self.applies) = Default::default();
    }

    /// Takes the files of a step, and the options that a step has.
    pub fn set_step(&mut self, step: &Step) {
        let texts = step.files.iter().map(|file| (&file.path, file.text.as_bytes()));
        self.files = Rc::new(MemoryFiles::new(texts).rooted_at(&step.root));
        // Given as `TF_VAR_` would, since a typed value may outlive its variable, and `-var` would
        // then be an error that nothing can clear.
        let typed = step.variables.clone().into_iter();
        let typed = typed.map(|(name, text)| Assignment::Environment { name, text });
        let named = step.var_files.iter().map(|path| Assignment::File(path_from(&step.root, path)));
        let name = if step.workspace.is_empty() { DEFAULT_WORKSPACE } else { &step.workspace };
        self.options = Options {
            variables: typed.chain(named).collect(),
            targets: step.targets.clone(),
            excludes: step.excludes.clone(),
            replace: step.replacements.clone(),
            destroy: step.destroy,
            workspace: Some(name.to_owned()),
            ..self.options.clone()
        };
    }

    /// The state that [`Self::start_from`] was given.
    pub fn origin(&self) -> &State {
        &self.origin.state
    }

    pub(crate) fn environment(&self) -> Environment {
        let Options { workspace, data_dir, .. } = &self.options;
        let environment = Environment::new(&*self.files, workspace.as_deref(), data_dir.as_deref());
        Environment { symbols: self.symbols.clone(), ..environment }
    }

    pub(crate) fn sources(&self) -> Sources {
        Sources::in_environment(self.files.clone(), self.environment()).keeping(&self.kept)
    }

    /// The value of `terraform.workspace`, if it is a name that is safe in a path.
    pub fn selected_workspace(&self) -> Result<String, Failure> {
        let environment = self.environment();
        if environment.has_valid_workspace() {
            return Ok(environment.workspace);
        }
        let detail = message!("workspace-name-invalid", name = environment.workspace);
        Err(Failure::new("Invalid workspace name", detail))
    }

    /// The folder and the files of each module that is called, after those of the root module.
    /// It only reads them, and so is much quicker than a plan.
    pub fn modules(&self) -> Vec<(String, Vec<String>)> {
        let found = self.config().nodes.into_iter().filter(|node| node.missing.is_none());
        found.map(|node| (node.folder.to_string(), node.module.files.clone())).collect()
    }

    /// As it is written, without the values of [`Self::give_values`].
    pub(crate) fn config(&self) -> config::Config {
        let Options { dialect, ref variables, now, seed, .. } = self.options;
        let sources = Rc::new(self.sources());
        config::load(&Context::new(sources, dialect, Phase::Plan, now, seed), variables).0
    }

    /// After [`Needs`], add those files to [`Self::provider_data`] and plan again.
    pub fn plan(&self) -> Result<Snapshot, Needs> {
        let (workspace, prior, outcome) = self.outcome()?;
        Ok(Snapshot::new(workspace, prior, outcome))
    }

    pub(crate) fn outcome(&self) -> Result<Planned, Needs> {
        let environment = self.environment();
        let prior = self.applied.get(&environment.workspace).unwrap_or(&self.origin).clone();
        let Options { dialect, variables, targets, excludes, replace, destroy, seed, now, .. } =
            self.options.clone();
        let mut options =
            engine::Options { dialect, variables, targets, excludes, replace, destroy, seed, now };
        let mut files = self.files.clone();
        if let Some(json) = self.values.clone() {
            files = Rc::new(WithValues { files, json });
            options.variables.push(Assignment::File(VALUES_FILE.to_owned()));
        }
        let sources = Sources::in_environment(files, environment).keeping(&self.kept);
        let outcome =
            engine::plan_sources(sources, &prior.state.0, &self.provider_data.0, &options)?;
        Ok((self.clone(), prior, outcome))
    }
}
