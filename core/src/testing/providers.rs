//! Which of a test file's `provider` and `mock_provider` blocks serves each resource of a run.

use crate::config::test_file::{Run, TestFile, TestProvider};
use crate::config::{Module, ModuleId, ProviderConfig};
use crate::dialect::{Dialect, Difference};
use crate::graph::{ProviderChoice, choose_provider};
use crate::syntax::Body;
use crate::walk::LoadedProject;

/// Puts the test file's providers in the place of the module's own. Their bodies see other names
/// than the module's, so `RunMocks` evaluates them.
pub fn add_providers(file: &TestFile, run: &Run, root: &mut Module, dialect: Dialect) {
    let all = file.providers.iter().map(|provider| provider.config.clone());
    let passed = run.providers.iter().filter_map(|passed| {
        let config = all.clone().find(|it| it.full_name() == passed.in_parent.full_name())?;
        let (name, alias) = (passed.in_child.name.clone(), passed.in_child.alias.clone());
        Some(ProviderConfig { name, alias, ..config })
    });
    let reaches =
        |it: &ProviderConfig| !dialect.has(Difference::MocksNeedMention) || names(root, &it.name);
    let added: Vec<_> = match run.providers.is_empty() {
        true => all.clone().filter(reaches).collect(),
        false => passed.collect(),
    };
    for mut config in added {
        if config.for_each.is_none() {
            config.body = Body::empty(config.body.span);
        }
        root.providers.retain(|own| own.full_name() != config.full_name());
        root.providers.push(config);
    }
}

fn names(module: &Module, provider: &str) -> bool {
    let passed = module.calls.values().flat_map(|call| &call.providers);
    module.required_providers.contains_key(provider)
        || module.providers.iter().any(|it| &*it.name == provider)
        || module.resources.values().any(|it| it.provider_name() == provider)
        || passed.map(|it| &*it.in_parent.name).any(|name| name == provider)
}

/// Each resource block that a provider of the test file serves, by its address without keys.
pub fn served_blocks<'a>(
    project: &LoadedProject,
    file: &'a TestFile,
) -> Vec<(String, &'a TestProvider)> {
    let LoadedProject { config, graph, .. } = project;
    let served = graph.ids().filter_map(|id| {
        let (module, resource) = (graph[id].module, graph[id].resource(config)?);
        let ProviderChoice::Block { module: ModuleId::ROOT, position, .. } =
            choose_provider(config, module, resource)
        else {
            return None;
        };
        let header = config.root().providers.get(position)?.declaration.header;
        let provider = file.providers.iter().find(|it| it.config.declaration.header == header)?;
        let calls: String =
            config.node(module).calls.iter().map(|it| format!("module.{it}.")).collect();
        Some((format!("{calls}{}", resource.address), provider))
    });
    served.collect()
}
