//! What every pass starts from and none changes.

use std::cell::{Cell, OnceCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use foldhash::HashSet;

use crate::addr::{self, Mode};
use crate::config::{Config, Import, locked_providers};
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::functions::{Context, Phase};
use crate::graph::{Graph, NodeId};
use crate::message;
use crate::provider::{Lookup, Providers, ResourceType, canonical};
use crate::source::{Sources, Span};
use crate::state::State;

pub struct LoadedProject {
    pub sources: Rc<Sources>,
    pub dialect: Dialect,
    pub now: i64,
    pub seed: u64,
    pub config: Config,
    pub graph: Graph,
    pub providers: Providers,
    /// The bad references that validation found, by place. Those in the content of a `dynamic`
    /// block keep their error here: as in the real tools, it is reported once a block is made.
    pub bad_references: OnceCell<HashMap<Span, Option<Diagnostic>>>,
    /// How many references to undeclared names have been reported.
    pub undeclared_names: Cell<usize>,
    /// As the prior state says.
    pub(crate) placeholders_ignore_alias: bool,
    /// Of each resource block whose type exists.
    types: HashMap<NodeId, ResolvedType>,
}

/// A resource type, with the provider that it came from.
#[derive(Clone)]
pub struct ResolvedType {
    pub provider: Rc<str>,
    pub resource_type: Rc<ResourceType>,
}

impl LoadedProject {
    /// Fails with the provider shards that the host has yet to supply.
    pub fn new(
        context: &Context,
        config: Config,
        providers: Providers,
        state: &State,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, BTreeSet<String>> {
        let Context { sources, dialect, now, seed, .. } = context;
        pin_versions(&config, &providers, sources, diagnostics);
        let graph = Graph::build(&config, *dialect);
        let (mut types, mut needs) = (HashMap::new(), BTreeSet::new());
        for id in graph.ids() {
            let Some(resource) = graph[id].resource(&config) else { continue };
            let source = config.module(graph[id].module).provider_source(resource.provider_name());
            let provider: Rc<str> = source.in_full(*dialect).into();
            let (mode, name) = (resource.address.mode, &resource.address.type_name);
            match providers.resource_type(&provider, mode, name, Some(resource.type_span)) {
                Lookup::Found(resource_type) => {
                    _ = types.insert(id, ResolvedType { provider, resource_type })
                }
                Lookup::Needs(shard) => _ = needs.insert(shard),
                Lookup::Missing(diagnostic) => diagnostics.push(diagnostic),
            }
        }
        let managed = state.instances.iter().filter(|(at, _)| at.resource.mode == Mode::Managed);
        let stored: HashSet<_> =
            managed.map(|(at, it)| (&it.provider, &at.resource.type_name)).collect();
        for (provider, name) in stored {
            if let Lookup::Needs(shard) =
                providers.resource_type(provider, Mode::Managed, name, None)
            {
                needs.insert(shard);
            }
        }
        let (sources, dialect, now, seed) = (sources.clone(), *dialect, *now, *seed);
        let (bad_references, undeclared_names) = Default::default();
        let project = Self {
            placeholders_ignore_alias: state.placeholders_ignore_alias,
            sources,
            dialect,
            now,
            seed,
            config,
            graph,
            providers,
            bad_references,
            undeclared_names,
            types,
        };
        if needs.is_empty() { Ok(project) } else { Err(needs) }
    }

    /// The surroundings of a new pass, with a budget of its own.
    pub fn context(&self, phase: Phase) -> Context {
        Context::new(self.sources.clone(), self.dialect, phase, self.now, self.seed)
    }

    pub fn resolved_type(&self, node: NodeId) -> Option<&ResolvedType> {
        self.types.get(&node)
    }

    /// The type of an object in the state. It can be destroyed even if our data lacks the type.
    pub fn stored_type(&self, provider: &Rc<str>, resource: &addr::Resource) -> ResolvedType {
        let name = &resource.type_name;
        let resource_type = match self.providers.resource_type(provider, resource.mode, name, None)
        {
            Lookup::Found(resource_type) => resource_type,
            Lookup::Needs(_) | Lookup::Missing(_) => self.providers.without_schema(provider, name),
        };
        ResolvedType { provider: provider.clone(), resource_type }
    }

    pub fn absent_import_target(&self, import: &Import, address: String) -> Diagnostic {
        let span = match self.dialect.has(Difference::BlamesRefactoringBlock) {
            true => import.declaration.header,
            false => import.to.span,
        };
        let detail = message!("import-target-absent", address = address);
        Diagnostic::error("Configuration for import target does not exist", detail).at(span)
    }
}

/// A version in the lock file counts as a constraint does. Of the two, only the lock file is blamed.
fn pin_versions(
    config: &Config,
    providers: &Providers,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut wishes = Vec::new();
    for locked in locked_providers(sources, diagnostics) {
        wishes.push((canonical(&locked.source), locked.version.to_string(), locked.span, true));
    }
    for required in config.nodes.iter().flat_map(|node| node.module.required_providers.values()) {
        if let Some(version) = &required.version {
            let source = canonical(&required.source.to_string());
            wishes.push((source, version.to_string(), required.span, false));
        }
    }
    for (source, constraint, _, is_locked) in &wishes {
        providers.want(source, constraint, *is_locked);
    }
    let mut warned = Vec::new();
    for (source, constraint, span, is_locked) in &wishes {
        if !warned.contains(&source)
            && let Some(warning) = providers.version_warning(source, constraint, *span)
        {
            diagnostics.push(warning);
            warned.extend(is_locked.then_some(source));
        }
    }
}
