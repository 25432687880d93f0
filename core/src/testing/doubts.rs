//! What keeps a run from passing although no assertion is false.

use super::mocks::RunMocks;
use crate::addr::Target;
use crate::config::test_file::Run;
use crate::diag::Diagnostic;
use crate::plan::{Expansion, Plan};
use crate::provider::Basis;
use crate::walk::LoadedProject;
use crate::{Message, message};

/// Ends the title of every warning that leaves a run undecided, the engine's own included.
const NOT_SIMULATED: &str = " not simulated";

pub fn doubt(what: &str, detail: Message) -> Diagnostic {
    Diagnostic::warning(format!("{what}{NOT_SIMULATED}"), detail)
}

pub fn is_doubt(diagnostic: &Diagnostic) -> bool {
    diagnostic.title.ends_with(NOT_SIMULATED)
}

/// Tells whether one of them leaves open which objects there are.
pub fn of_plan(
    project: &LoadedProject,
    plan: &Plan,
    run: &Run,
    mocks: &RunMocks,
    found: &mut Vec<Diagnostic>,
) -> bool {
    let LoadedProject { config, graph, .. } = project;
    let before = found.len();
    let is_guessed = |it: &&Expansion| {
        it.is_partial() || it.value.as_ref().is_some_and(|value| value.marks().assumed())
    };
    for expansion in plan.expansions.iter().filter(is_guessed) {
        let detail = message!("test-instances-guessed", address = expansion.block.to_string());
        found.push(doubt("Instances", detail));
    }
    for change in &plan.changes {
        let address = change.address.to_string();
        let is_imported = change.importing.is_some() && !mocks.overrides(&change.address);
        if is_imported && mocks.mock_of(&change.address).is_some() {
            let detail = message!("test-import-mocked", address = address);
            found.push(Diagnostic::error("Invalid import request", detail));
        } else if is_imported && change.basis != Basis::Language {
            found.push(doubt("Import", message!("test-import-guessed", address = address)));
        } else if change.may_replace() {
            found.push(doubt("Change", message!("test-change-guessed", address = address)));
        }
    }
    let is_shapeless = found.len() > before;
    for module in plan.missing_modules.iter().filter(|it| !mocks.hides(it)) {
        found.push(doubt("Module", message!("test-module-missing", name = module.to_string())));
    }
    for change in plan.changes.iter().filter(|it| run.applies && it.action.adds()) {
        let resource =
            graph.block_of(config, &change.address).and_then(|it| graph[it].resource(config));
        let mut provisioners = resource.into_iter().flat_map(|it| &it.provisioners);
        if let Some(provisioner) = provisioners.find(|it| !it.on_destroy) {
            let doubt = doubt("Provisioner", message!("test-provisioner"));
            let instance = Target::Resource(change.address.clone());
            found.push(doubt.at(provisioner.declaration.header).in_instance(instance));
        }
    }
    is_shapeless
}
