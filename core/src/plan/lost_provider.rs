//! An object that left the configuration still needs the `provider` block that it was applied with.

use crate::addr::ResourceInstance;
use crate::config::{Config, ModuleId, ProviderSource};
use crate::diag::Diagnostic;
use crate::graph::{NodeId, ProviderChoice, choose_provider};
use crate::message;
use crate::state::{Instance, ProviderConfiguration};
use crate::walk::{Evaluation, LoadedProject, Presence};

enum Search {
    Block(ModuleId, usize),
    Gone,
    /// It needs no block, or its module could not be read.
    Elsewhere,
}

/// For an object whose resource block is gone. No `-target` gets round this one.
pub(super) fn block(
    config: &Config,
    address: &ResourceInstance,
    stored: &Instance,
) -> Option<Diagnostic> {
    let recorded = stored.configuration.as_deref()?;
    matches!(search(config, &stored.provider, recorded), Search::Gone).then(|| {
        let provider = recorded.address(&stored.provider);
        let detail =
            message!("provider-block-gone", address = address.keyless(), provider = provider);
        Diagnostic::error("Provider configuration not present", detail)
    })
}

/// For an object whose key in a `provider` block with `for_each` only the state can tell.
pub(super) fn instance(
    evaluation: &Evaluation,
    block: Option<NodeId>,
    address: &ResourceInstance,
    stored: &Instance,
) -> Option<Diagnostic> {
    let LoadedProject { config, graph, .. } = &*evaluation.project;
    let recorded = stored.configuration.as_deref()?;
    let (module, position, is_same_block) = match block.map(|block| &graph[block]) {
        Some(node) => {
            let choice = choose_provider(config, node.module, node.resource(config)?);
            let ProviderChoice::Block { module, position, key: Some((_, written_in_call)) } =
                choice
            else {
                return None;
            };
            // A key that is written in a module call can be worked out while that call's instance lasts.
            let calls = written_in_call.map(|called| config.node(called).calls.len());
            let keyed =
                calls.map(|calls| address.module.steps().iter().take(calls).cloned().collect());
            if keyed.is_some_and(|keyed| evaluation.find(&keyed) != Err(Presence::ModuleGone)) {
                return None;
            }
            (module, position, choice.configuration(config).is_same_block(recorded))
        }
        None => match search(config, &stored.provider, recorded) {
            Search::Block(module, position) => (module, position, true),
            Search::Gone | Search::Elsewhere => return None,
        },
    };
    let title = if !is_same_block && evaluation.find(&address.module).is_err() {
        "Unable to use fallback provider from state"
    } else if evaluation.lacks_provider_instance(module, position, recorded) {
        "Provider instance not present"
    } else {
        return None;
    };
    let (address, provider) = (address.keyless(), recorded.address(&stored.provider));
    let detail = match is_same_block {
        true => message!("provider-instance-gone", address = address, provider = provider),
        false => message!("provider-block-changed", address = address, provider = provider),
    };
    Some(Diagnostic::error(title, detail))
}

fn search(config: &Config, source: &str, wanted: &ProviderConfiguration) -> Search {
    let found = (wanted.calls.iter())
        .try_fold(ModuleId::ROOT, |parent, name| config.child(parent, name).ok_or(parent));
    let (Ok(id) | Err(id)) = found;
    let module = config.module(id);
    let Some(source) = ProviderSource::parse(source).ok().filter(|_| !module.incomplete) else {
        return Search::Elsewhere;
    };
    if found.is_err() {
        return Search::Gone;
    }
    let is_wanted = |name: &str, alias: &Option<_>| {
        *alias == wanted.alias && module.provider_source(name) == source
    };
    let mut passed = config.call(id).into_iter().flat_map(|call| &call.providers);
    match module.providers.iter().position(|it| is_wanted(&it.name, &it.alias)) {
        Some(position) => Search::Block(id, position),
        None if id == ModuleId::ROOT && wanted.alias.is_none() => Search::Elsewhere,
        None if passed.any(|it| is_wanted(&it.in_child.name, &it.in_child.alias)) => {
            Search::Elsewhere
        }
        None => Search::Gone,
    }
}
