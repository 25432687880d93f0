//! The way in: files, prior state and options go in, and an outcome comes out.

use std::rc::Rc;

use crate::addr::{Mode, ResourceInstance, Target};
use crate::config::{self, Config};
use crate::diag::{Diagnostic, merge_repeats};
use crate::dialect::{Dialect, Difference};
use crate::eval::Evaluator;
use crate::functions::{Context, Phase};
use crate::graph::{Counter, Selection, Site, Use};
use crate::plan::{self, Goal, Plan};
use crate::provider::{Providers, Shards};
use crate::sort;
use crate::source::{Files, Sources};
use crate::state::State;
use crate::value::Value;
use crate::walk::{Evaluation, LoadedProject, PlaceScope};
use crate::{addr, apply, message, syntax, validate};

pub use crate::walk::Place;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub dialect: Dialect,
    pub variables: Vec<config::Assignment>,
    /// Addresses, as typed after `-target=`, `-exclude=` and `-replace=`.
    pub targets: Vec<String>,
    pub excludes: Vec<String>,
    pub replace: Vec<String>,
    pub destroy: bool,
    /// Decides every made-up id and random value.
    pub seed: u64,
    /// Seconds since 1970.
    pub now: i64,
}

/// The provider shards that the host must add before it asks again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Needs(pub Vec<String>);

/// A plan of everything that errors left standing, with the values that led to it.
pub struct Outcome {
    pub plan: Plan,
    pub diagnostics: Vec<Diagnostic>,
    pub evaluation: Evaluation,
    pub prior: Rc<State>,
    pub options: Options,
    shards: Shards,
    goal: Goal,
}

pub struct Applied {
    pub state: State,
    /// Only what the apply itself met.
    pub diagnostics: Vec<Diagnostic>,
}

pub fn plan(
    files: Rc<dyn Files>,
    prior: &Rc<State>,
    shards: &Shards,
    options: &Options,
) -> Result<Outcome, Needs> {
    plan_sources(Sources::new(files), prior, shards, options)
}

/// As [`plan`], for a host that chooses the workspace or the data directory.
pub fn plan_sources(
    sources: Sources,
    prior: &Rc<State>,
    shards: &Shards,
    options: &Options,
) -> Result<Outcome, Needs> {
    let sources = Rc::new(sources);
    let context = Context::new(sources, options.dialect, Phase::Plan, options.now, options.seed);
    let (config, mut diagnostics) = config::load(&context, &options.variables);
    let environment = context.sources.environment();
    if !environment.has_valid_workspace() {
        let detail = message!("workspace-name-invalid", name = &environment.workspace);
        diagnostics.push(Diagnostic::error("Invalid workspace name", detail));
    }
    let providers = Providers::new(shards, &context, &mut diagnostics);
    if prior.is_real {
        providers.expect_real_state();
    }
    let project = LoadedProject::new(&context, config, providers, prior, &mut diagnostics);
    let project = Rc::new(project.map_err(|needs| Needs(needs.into_iter().collect()))?);
    let mut goal = goal(&project, options, &mut diagnostics);
    // After a syntax error, whatever else could be said would be about half a configuration.
    if project.config.has_syntax_error || validate::validate(&project, &mut diagnostics).is_err() {
        goal.selection = Selection::nothing(&project.graph);
    }
    if project.config.root().files.is_empty() && !options.destroy {
        diagnostics.push(Diagnostic::error("No configuration files", message!("no-configuration")));
    }
    let (plan, evaluation) = plan::plan(&project, prior, &goal, &mut diagnostics);
    let (prior, options, shards) = (prior.clone(), options.clone(), shards.clone());
    Ok(Outcome {
        plan,
        diagnostics: in_order(diagnostics),
        evaluation,
        prior,
        options,
        shards,
        goal,
    })
}

impl Outcome {
    pub fn sources(&self) -> &Sources {
        &self.evaluation.project.sources
    }

    pub fn config(&self) -> &Config {
        &self.evaluation.project.config
    }

    pub fn dialect(&self) -> Dialect {
        self.evaluation.project.dialect
    }

    pub(crate) fn selection(&self) -> &Selection {
        &self.goal.selection
    }

    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// The prior state as the real tools keep it in a plan: moved, and with the outputs that are known.
    pub(crate) fn refreshed(&self) -> Rc<State> {
        let refresh =
            || plan::refreshed(&self.evaluation, &self.prior, &self.plan, self.selection());
        self.plan.refreshed.clone().unwrap_or_else(|| Rc::new(refresh()))
    }

    /// Plans other files as these were planned. `None` if they need more provider data.
    pub fn replan(&self, files: Rc<dyn Files>) -> Option<Self> {
        plan_sources(self.sources().of_files(files), &self.prior, &self.shards, &self.options).ok()
    }

    /// As [`Self::replan`], against any state, and with nothing targeted, replaced or destroyed.
    pub fn replan_whole(&self, files: Rc<dyn Files>, prior: &Rc<State>) -> Option<Self> {
        let Options { dialect, variables, seed, now, .. } = self.options.clone();
        let options = Options { dialect, variables, seed, now, ..Options::default() };
        plan_sources(self.sources().of_files(files), prior, &self.shards, &options).ok()
    }

    /// Simulates the apply. A plan with errors changes nothing.
    pub fn apply(&self) -> Applied {
        let mut diagnostics = Vec::new();
        let (project, selection) = (&self.evaluation.project, &self.goal.selection);
        let state = match self.has_errors() {
            true => (*self.prior).clone(),
            false => apply::apply(project, &self.prior, &self.plan, selection, &mut diagnostics).0,
        };
        Applied { state, diagnostics: in_order(diagnostics) }
    }

    /// Simulates the apply of all that the errors leave standing, as applies with `-target` would.
    pub fn apply_despite_errors(&self) -> Applied {
        let mut diagnostics = Vec::new();
        let (project, selection) = (&self.evaluation.project, &self.goal.selection);
        let (state, _) =
            apply::apply(project, &self.prior, &self.plan, selection, &mut diagnostics);
        Applied { state, diagnostics: in_order(diagnostics) }
    }

    /// Evaluates a line typed at the console, against the planned values.
    pub fn console(&self, place: &Place, line: &str) -> (Value, Vec<Diagnostic>) {
        let project = &self.evaluation.project;
        let source = project.sources.add("<console-input>", line);
        let (expression, mut diagnostics) = syntax::parse_expression(&source);
        let module = self.evaluation[place.module].module;
        let counter = match place.each.key {
            addr::Key::None => Counter::None,
            addr::Key::Index(_) => Counter::Count,
            addr::Key::Name(_) => Counter::Each,
        };
        for traversal in syntax::references(&expression) {
            let used = Use { traversal: traversal.clone(), module, site: Site::Argument, counter };
            let fault = validate::check_reference(project, None, &used).err();
            diagnostics.extend(validate::nameless_lookup(traversal).or(fault));
        }
        if !diagnostics.is_empty() {
            return (Value::failed(), diagnostics);
        }
        let context = project.context(Phase::Console);
        let scope = PlaceScope { evaluation: &self.evaluation, place };
        let mut evaluator = Evaluator::new(&context, &scope);
        let value = evaluator.evaluate(&expression);
        (value, merge_repeats(evaluator.finish()))
    }
}

/// Errors first, then by file and position. A value that is yet to be given can wait for the
/// mistakes in the text, which may be its cause.
pub(crate) fn in_order(diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut merged = merge_repeats(diagnostics);
    sort::by_key(&mut merged, |it| {
        (!it.is_error(), it.detail.code == "config-input-missing", it.span)
    });
    merged
}

fn goal(project: &LoadedProject, options: &Options, diagnostics: &mut Vec<Diagnostic>) -> Goal {
    let LoadedProject { config, graph, sources, dialect, .. } = project;
    let mut parse = |texts: &[String], kind: &str| -> Vec<Target> {
        let parsed = texts.iter().map(|text| {
            parse_address(sources, text)
                .map_err(|detail| Diagnostic::error(format!("Invalid {kind} {text:?}"), detail))
        });
        parsed.filter_map(|result| result.map_err(|it| diagnostics.push(it)).ok()).collect()
    };
    let (targets, excludes) =
        (parse(&options.targets, "target"), parse(&options.excludes, "exclude"));
    let replace = parse(&options.replace, "force-replace address").into_iter();
    let replace: Vec<_> =
        replace.filter_map(|it| replaceable(it).map_err(|it| diagnostics.push(it)).ok()).collect();
    let mut conflict = |title, detail| diagnostics.push(Diagnostic::error(title, detail));
    if options.destroy && !replace.is_empty() {
        conflict("Unsupported plan mode", message!("replace-with-destroy"));
    }
    let selection = match (targets.is_empty(), excludes.is_empty()) {
        (true, true) => Selection::default(),
        (false, true) => Selection::targeting(config, graph, targets),
        (true, false) if dialect.has(Difference::Exclude) => {
            Selection::excluding(config, graph, excludes)
        }
        (true, false) => {
            conflict("Failed to parse command-line flags", message!("exclude-unsupported"));
            Selection::default()
        }
        (false, false) => {
            conflict("Invalid combination of arguments", message!("exclude-with-target"));
            Selection::default()
        }
    };
    Goal { selection, replace, destroy: options.destroy }
}

/// Reads an address such as `module.app["eu"].aws_instance.web[0]`.
pub fn parse_address(sources: &Sources, text: &str) -> Result<Target, crate::Message> {
    let traversal = syntax::parse_traversal(&sources.add("<address>", text)).ok();
    let parts = traversal.and_then(|traversal| traversal.parts().ok());
    Target::from_parts(&parts.ok_or(message!("address-unreadable"))?)
}

pub(crate) fn replaceable(target: Target) -> Result<ResourceInstance, Diagnostic> {
    match target {
        Target::Resource(instance) if instance.resource.mode == Mode::Managed => Ok(instance),
        other => {
            let title = format!("Invalid force-replace address {:?}", other.to_string());
            Err(Diagnostic::error(title, message!("replace-not-resource")))
        }
    }
}
