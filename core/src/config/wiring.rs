//! Checks how provider configurations reach resources and pass from module to module.

use std::collections::{HashMap, HashSet};

use super::decode::Decoder;
use super::provider_source::{full_name, is_provider_name};
use super::{Config, Module, ModuleCall, ModuleId, PassedProvider, ProviderConfig};
use super::{ProviderReference, ProviderSource, Repetition};
use crate::addr::Mode;
use crate::source::Span;
use crate::syntax::{Expression, ExpressionKind, references};
use crate::{message, sort};

pub fn check(decoder: &mut Decoder, config: &Config) {
    for id in config.ids().filter(|id| !config.module(*id).incomplete) {
        let (module, call) = (config.module(id), config.call(id));
        if call.is_some_and(|call| call.declaration.broken) {
            continue;
        }
        check_requirements(decoder, module);
        check_references(decoder, module, call);
        if let (Some(call), Some(parent)) = (call, config.node(id).parent) {
            check_own_configurations(decoder, config, id, call);
            check_passed(decoder, config.module(parent), call, module);
        }
    }
}

/// An empty block only says that the module expects to be passed a configuration.
fn is_configured(provider: &ProviderConfig) -> bool {
    provider.version.is_some()
        || !provider.body.attributes.is_empty()
        || !provider.body.blocks.is_empty()
}

/// The aliases that a module asks its caller for.
fn wanted_aliases(module: &Module) -> impl Iterator<Item = String> {
    module.required_providers.iter().flat_map(|(name, required)| {
        required.configuration_aliases.iter().map(move |alias| full_name(name, Some(alias)))
    })
}

fn check_requirements(decoder: &mut Decoder, module: &Module) {
    let mut requirements: Vec<_> = module.required_providers.values().collect();
    sort::by_key(&mut requirements, |required| required.span);
    let mut seen = HashSet::new();
    for repeat in requirements.into_iter().filter(|required| !seen.insert(&required.source)) {
        let detail = message!("config-provider-required-twice", source = repeat.source.to_string());
        decoder.warning("Duplicate required provider", detail, repeat.span);
    }
}

fn check_references(decoder: &mut Decoder, module: &Module, call: Option<&ModuleCall>) {
    let passed = call.into_iter().flat_map(|call| &call.providers);
    let from_caller =
        passed.map(|passed| passed.in_child.full_name()).chain(wanted_aliases(module));
    let own = module.providers.iter().map(|it| (it.full_name(), it.for_each.is_some()));
    let is_repeated: HashMap<String, bool> =
        from_caller.map(|name| (name, false)).chain(own).collect();
    for resource in module.resources.values().filter(|it| !it.declaration.broken) {
        let name = resource.provider_name();
        if let Some(reference) = &resource.provider {
            check_reference(decoder, module, reference, &is_repeated, "resource");
            if resource.address.mode == Mode::Managed {
                check_shared_keys(decoder, module, reference, &resource.repetition, "resource");
            }
        } else if !is_provider_name(name) {
            let detail = message!("config-provider-name-invalid", name = name);
            decoder.error("Invalid provider local name", detail, resource.declaration.header);
        }
    }
    for call in module.calls.values() {
        for passed in &call.providers {
            check_reference(decoder, module, &passed.in_parent, &is_repeated, "module");
            check_shared_keys(decoder, module, &passed.in_parent, &call.repetition, "module");
        }
    }
}

/// A key that leaves both at once takes away the provider instance that must destroy its objects.
fn check_shared_keys(
    decoder: &mut Decoder,
    module: &Module,
    reference: &ProviderReference,
    repetition: &Repetition,
    block: &str,
) {
    let (Repetition::ForEach(own), Some(_)) = (repetition, &reference.key) else { return };
    let name = reference.full_name();
    let provider = module.providers.iter().find(|it| it.full_name() == name);
    let Some(theirs) = provider.and_then(|it| it.for_each.as_ref()) else { return };
    let spelling = |mut expression: &Expression| {
        while let ExpressionKind::Parentheses(inner) = &expression.kind {
            expression = inner;
        }
        decoder.context.sources.snippet(expression.span).replace(char::is_whitespace, "")
    };
    if !references(own).is_empty() && spelling(own) == spelling(theirs) {
        let title = format!("Provider configuration for_each matches {block}");
        decoder.warning(title, message!("config-provider-shares-keys", name = name), own.span);
    }
}

fn check_reference(
    decoder: &mut Decoder,
    module: &Module,
    reference: &ProviderReference,
    is_repeated: &HashMap<String, bool>,
    block: &str,
) {
    let name = reference.full_name();
    let detail = match (is_repeated.get(&name), &reference.key) {
        (Some(true), None) => message!("config-provider-key-missing", name = name),
        (Some(false) | None, Some(_)) => message!("config-provider-key-unwanted", name = name),
        (None, None) => {
            let Some(alias) = &reference.alias else { return };
            let source = module.provider_source(&reference.name).in_full(decoder.dialect);
            let title = match block {
                "resource" => "Provider configuration not present".to_owned(),
                _ => format!("missing provider provider[\"{source}\"].{alias}"),
            };
            return decoder.error(
                title,
                message!("config-provider-absent", name = name),
                reference.span,
            );
        }
        _ => return,
    };
    decoder.error(format!("Invalid {block} provider configuration"), detail, reference.span);
}

#[inline(never)] // Named in app/worker/parts.txt.
fn check_own_configurations(
    decoder: &mut Decoder,
    config: &Config,
    id: ModuleId,
    call: &ModuleCall,
) {
    let providers = &config.module(id).providers;
    if let Some(empty) = providers.iter().find(|provider| !is_configured(provider)) {
        let detail = message!("config-provider-block-empty", name = &empty.name);
        decoder.warning("Redundant empty provider block", detail, empty.declaration.header);
    }
    let callers = std::iter::successors(Some(id), |id| config.node(*id).parent);
    let mut obstacles = callers.filter_map(|id| repetition_or_ordering(config.call(id)?));
    if let Some(span) = obstacles.next().filter(|_| providers.iter().any(is_configured)) {
        let title = decoder.worded(
            "Module is incompatible with count, for_each, and depends_on",
            "Module is incompatible with count, for_each, enabled and depends_on",
        );
        decoder.error(title, message!("config-module-has-provider", name = &call.name), span);
    }
}

fn repetition_or_ordering(call: &ModuleCall) -> Option<Span> {
    call.repetition.expr().or(call.depends_on.first()).map(|expression| expression.span)
}

#[inline(never)] // Named in app/worker/parts.txt.
fn check_passed(decoder: &mut Decoder, caller: &Module, call: &ModuleCall, module: &Module) {
    let own: HashMap<String, bool> =
        module.providers.iter().map(|it| (it.full_name(), is_configured(it))).collect();
    let wanted: Vec<String> = wanted_aliases(module).collect();
    let passed: HashSet<String> = call.providers.iter().map(|it| it.in_child.full_name()).collect();
    for name in
        wanted.iter().filter(|name| !passed.contains(*name) && own.get(*name) != Some(&true))
    {
        let detail = message!("config-provider-not-passed", name = name);
        decoder.error("Missing required provider configuration", detail, call.declaration.header);
    }
    for PassedProvider { in_child, in_parent } in &call.providers {
        let name = in_child.full_name();
        if own.get(&name) == Some(&true) {
            let detail = message!("config-provider-own", name = &name);
            decoder.error("Cannot override provider configuration", detail, in_child.span);
        }
        let is_required =
            in_child.alias.is_none() && module.required_providers.contains_key(&*name);
        if !is_required && !wanted.contains(&name) && !own.contains_key(&name) {
            let detail = message!("config-provider-undeclared", name = &name);
            decoder.warning("Reference to undefined provider", detail, in_child.span);
        }
        let [given, expected]: [ProviderSource; 2] =
            [caller.provider_source(&in_parent.name), module.provider_source(&in_child.name)];
        if given != expected {
            let (given, expected) = (given.to_string(), expected.to_string());
            let detail = message!("config-provider-mismatch", given = given, expected = expected);
            decoder.error("Provider type mismatch", detail, in_parent.span);
        }
    }
}
