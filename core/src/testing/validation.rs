//! `terraform validate`: what is wrong with a module and its tests, whatever the variables are.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::suite::{self, Selection};
use crate::config::decode::Decoder;
use crate::config::inputs;
use crate::diag::{Diagnostic, Severity};
use crate::engine::{Needs, Options, in_order};
use crate::functions::{Context, Phase};
use crate::provider::{Providers, Shards};
use crate::schema::Coverage;
use crate::source::Sources;
use crate::state::State;
use crate::walk::LoadedProject;

pub struct Validation {
    pub sources: Rc<Sources>,
    pub diagnostics: Vec<Diagnostic>,
    /// The providers that Planground has no schema for. Their arguments were taken as written.
    pub unchecked: BTreeSet<String>,
}

/// Without `tests`, no test file is read.
pub fn validate(
    sources: Sources,
    shards: &Shards,
    options: &Options,
    tests: Option<&Selection>,
) -> Result<Validation, Needs> {
    let sources = Rc::new(sources);
    let context =
        Context::new(sources.clone(), options.dialect, Phase::Plan, options.now, options.seed);
    let values = inputs::collect(&mut Decoder::new(&context), &options.variables);
    let mut decoder = Decoder::new(&context);
    let files =
        tests.map(|it| suite::read_files(&mut decoder, &it.directory())).unwrap_or_default();
    let of_runs = files.iter().flat_map(|file| &file.runs).filter_map(|run| run.module.as_ref());
    let of_runs = of_runs.filter_map(|module| suite::folder_of(module, &sources));
    let folders: BTreeSet<_> = of_runs.chain([".".to_owned()]).collect();
    let (mut diagnostics, mut unchecked) = (decoder.diagnostics, BTreeSet::new());
    for folder in folders {
        let (config, mut found) = suite::load_unplanned(&context, &folder, &values);
        if folder != "." {
            suite::allow_ephemeral_outputs(&context, &mut found);
        }
        let providers = Providers::new(shards, &context, &mut found);
        let project =
            LoadedProject::new(&context, config, providers, &State::default(), &mut found);
        let project = Rc::new(project.map_err(|needs| Needs(needs.into_iter().collect()))?);
        if !project.config.has_syntax_error {
            // It reports running out of work itself.
            let _ = crate::validate::validate(&project, &mut found);
        }
        let types = project.graph.ids().filter_map(|id| project.resolved_type(id));
        let open = types.filter(|it| it.resource_type.schema().coverage == Coverage::Open);
        unchecked.extend(open.map(|it| it.provider.to_string()));
        diagnostics.append(&mut found);
    }
    require_modules(&mut diagnostics);
    Ok(Validation { sources, diagnostics: in_order(diagnostics), unchecked })
}

/// What `init` reports: mistakes in the declarations, and the modules that are not there.
pub fn check_modules(sources: Rc<Sources>, options: &Options) -> Vec<Diagnostic> {
    let context = Context::new(sources, options.dialect, Phase::Plan, options.now, options.seed);
    let values = inputs::collect(&mut Decoder::new(&context), &options.variables);
    let (_, mut diagnostics) = suite::load_unplanned(&context, ".", &values);
    require_modules(&mut diagnostics);
    in_order(diagnostics)
}

/// A plan goes on without a module, but nothing can be called valid that has not been read.
fn require_modules(diagnostics: &mut [Diagnostic]) {
    for missing in diagnostics.iter_mut().filter(|it| it.title == "Module not installed") {
        missing.severity = Severity::Error;
    }
}
