//! Mistakes that only show when declarations are seen together.

use crate::addr::{Key, Target};
use crate::config::{Config, Import, ModuleId, Removed, Repetition, Resource};
use crate::diag::Diagnostic;
use crate::dialect::Difference;
use crate::graph::NodeId;
use crate::message;
use crate::syntax::Expression;
use crate::walk::LoadedProject;

pub fn check(project: &LoadedProject, diagnostics: &mut Vec<Diagnostic>) {
    let config = &project.config;
    diagnostics.extend(project.graph.cycles.iter().map(|members| cycle(project, members)));
    for id in config.ids() {
        let module = config.module(id);
        diagnostics.extend(module.removed.iter().filter_map(|it| still_declared(project, id, it)));
    }
    for import in &config.root().imports {
        let module =
            descend(config, ModuleId::ROOT, import.to.calls.iter().map(|(name, _)| &**name));
        let lacks = |id: ModuleId| {
            let node = config.node(id);
            node.missing.is_none()
                && !node.module.incomplete
                && !node.module.resources.contains_key(&import.to.resource)
        };
        if module.map_or_else(|deepest| config.node(deepest).missing.is_none(), lacks) {
            diagnostics.push(project.absent_import_target(import, import.to.resource.to_string()));
        }
        let resource =
            module.ok().and_then(|id| config.module(id).resources.get(&import.to.resource));
        diagnostics.extend(resource.and_then(|resource| import_provider(import, resource)));
        if let Some(resource) =
            resource.filter(|_| project.dialect.has(Difference::StaticImportKeys))
        {
            diagnostics.extend(import_keys(import, &resource.repetition));
        }
    }
}

fn import_provider(import: &Import, resource: &Resource) -> Option<Diagnostic> {
    let named = import.provider.as_ref().filter(|_| import.to.calls.is_empty())?;
    let is_same =
        resource.provider.as_ref().is_some_and(|own| own.full_name() == named.full_name());
    let detail = message!("import-provider-differs", address = resource.address.to_string());
    (!is_same).then(|| Diagnostic::error("Invalid import provider argument", detail).at(named.span))
}

fn import_keys(
    Import { to, for_each, .. }: &Import,
    repetition: &Repetition,
) -> Option<Diagnostic> {
    let mut keys = to.calls.iter().flat_map(|(_, key)| key).chain(&to.key);
    if for_each.is_none() && keys.any(|key| key.as_key().is_none()) {
        return Some(
            Diagnostic::error("Invalid expression", message!("import-key-computed")).at(to.span),
        );
    }
    let fits = match (to.key.as_ref().map(Expression::as_key), repetition) {
        (None, Repetition::Count(_) | Repetition::ForEach(_)) => false,
        (Some(Some(Key::Index(_)) | None), Repetition::Count(_))
        | (Some(Some(Key::Name(_)) | None), Repetition::ForEach(_))
        | (None, _) => true,
        (Some(_), _) => false,
    };
    let detail = message!("import-key-unfit", address = to.resource.to_string());
    (!fits).then(|| Diagnostic::error("Invalid import 'to' expression", detail).at(to.span))
}

/// The module at the end of some calls, or else the last one on the way that exists.
fn descend<'a>(
    config: &Config,
    from: ModuleId,
    mut calls: impl Iterator<Item = &'a str>,
) -> Result<ModuleId, ModuleId> {
    calls.try_fold(from, |parent, name| config.child(parent, name).ok_or(parent))
}

/// Points at a reference that closes the loop, where the real tools point nowhere.
fn cycle(project: &LoadedProject, members: &[NodeId]) -> Diagnostic {
    const MOST_NAMED: usize = 20;
    let LoadedProject { config, graph, .. } = project;
    let mut names: Vec<_> =
        members.iter().take(MOST_NAMED).map(|id| graph[*id].name(config)).collect();
    names.dedup();
    let names = names.join(", ");
    let mut error = Diagnostic::error(format!("Cycle: {names}"), message!("cycle", names = &names));
    error.span = members.iter().find_map(|id| {
        let closes = |to: NodeId| to != *id && members.binary_search(&to).is_ok();
        let closing =
            graph[*id].uses.iter().find(|it| graph.used(config, it).is_some_and(closes))?;
        Some(closing.traversal.span())
    });
    error
}

fn still_declared(
    project: &LoadedProject,
    within: ModuleId,
    removed: &Removed,
) -> Option<Diagnostic> {
    let config = &project.config;
    let module = descend(config, within, removed.from.module().calls().map(|name| &**name)).ok()?;
    let (declaration, titles) = match &removed.from {
        Target::Module(_) => (
            config.call(module)?.declaration,
            ["Removed module still exists", "Removed module block still exists"],
        ),
        Target::Resource(instance) => (
            config.module(module).resources.get(&instance.resource)?.declaration,
            ["Removed resource still exists", "Removed resource block still exists"],
        ),
    };
    let detail = message!("removed-still-declared", address = removed.from.to_string());
    Some(match project.dialect.has(Difference::BlamesRefactoringBlock) {
        true => Diagnostic::error(titles[1], detail).at(removed.declaration.header),
        false => Diagnostic::error(titles[0], detail).at(declaration.header),
    })
}
