//! `planned_values` and `prior_state`.

use std::collections::BTreeMap;

use planground_answers::json::{ModuleValues, OutputValue, PriorState, ResourceValues, Values};

use super::change::{held, known_parts, sensitive_mask};
use super::{instance, listed_ephemerals, unless_empty};
use crate::addr::{Mode, ModuleInstance, ResourceInstance};
use crate::dialect::Dialect;
use crate::engine::Outcome;
use crate::plan::{Action, Plan, restore};
use crate::schema::Block;
use crate::sort;
use crate::state::{Instance, Object};
use crate::value::{Type, Value};

pub fn planned<V: From<String>>(plan: &Plan, dialect: Dialect) -> Values<V> {
    let null = Value::NULL;
    let staying =
        plan.changes.iter().filter(|it| it.deposed.is_none() && it.action != Action::Delete);
    // A forgotten object and an ephemeral resource are listed without values.
    let staying = staying.map(|it| (&it.address, &it.provider, &it.schema, it.after.as_ref()));
    let opened =
        listed_ephemerals(plan, dialect).map(|it| (&it.address, &it.provider, &it.schema, None));
    let mut resources: Vec<_> = (staying.chain(opened))
        .map(|(at, provider, schema, value)| {
            (at, resource(at, provider, schema, value.unwrap_or(&null)))
        })
        .collect();
    // As text, so that `[10]` comes before `[2]`.
    sort::by(&mut resources, |(_, a), (_, b)| a.instance.address.cmp(&b.instance.address));
    let outputs = plan.outputs.iter().filter(|it| it.action != Action::Delete);
    let outputs = outputs
        .map(|it| (it.name.to_string(), output(&it.after, it.after.deep_marks().sensitive())));
    values(resources, outputs.collect())
}

/// `None` if there is neither an object, nor a data source, nor a known output.
pub fn prior<V: From<String>>(outcome: &Outcome) -> Option<PriorState<V>> {
    let (state, plan) = (outcome.refreshed(), &outcome.plan);
    let mut resources = Vec::new();
    for read in plan.reads.iter().filter(|it| it.address.resource.mode == Mode::Data) {
        let value = read.schema.mark_sensitive(&read.value);
        resources
            .push((&read.address, resource(&read.address, &read.provider, &read.schema, &value)));
    }
    for (address, it) in state.instances.iter().filter(|(at, _)| at.resource.mode == Mode::Managed)
    {
        let current = it.current.iter().map(|object| (None, object));
        for (key, object) in current.chain(it.deposed.iter().map(|(key, it)| (Some(&**key), it))) {
            resources.push((address, stored(outcome, address, it, key, object)));
        }
    }
    for it in plan.changes.iter().filter(|change| change.importing.is_some()) {
        let imported =
            it.before.iter().map(|value| resource(&it.address, &it.provider, &it.schema, value));
        resources.extend(imported.map(|imported| (&it.address, imported)));
    }
    sort::by(&mut resources, |(a, _), (b, _)| a.cmp(b));
    let outputs = state.outputs.iter().map(|(name, it)| {
        let declared = outcome.config().root().outputs.get(name);
        let deprecated = declared.and_then(|it| it.deprecated.as_deref()).map(str::to_owned);
        (name.to_string(), OutputValue { deprecated, ..output(&it.value, it.sensitive) })
    });
    let outputs: BTreeMap<_, _> = outputs.collect();
    (!resources.is_empty() || !outputs.is_empty()).then(|| PriorState {
        format_version: "1.0",
        terraform_version: outcome.dialect().version(),
        values: values(resources, outputs),
    })
}

fn stored<V: From<String>>(
    outcome: &Outcome,
    address: &ResourceInstance,
    instance: &Instance,
    deposed: Option<&str>,
    object: &Object,
) -> ResourceValues<V> {
    let (project, change) = (&outcome.evaluation.project, outcome.plan.change(address));
    // A move to another type has changed the provider too.
    let from = change.and_then(|change| change.previous_address.as_ref());
    let is_retyped = from.is_some_and(|it| it.resource.type_name != address.resource.type_name);
    let block = project.graph.block_of(&project.config, address).filter(|_| is_retyped);
    let kind = block.and_then(|block| project.resolved_type(block)).cloned();
    let kind = kind.unwrap_or_else(|| project.stored_type(&instance.provider, &address.resource));
    let schema = kind.resource_type.schema();
    let before = change.filter(|_| deposed.is_none()).and_then(|change| change.before.clone());
    let restored = || schema.mark_sensitive(&restore(object, address, &kind.resource_type));
    ResourceValues {
        depends_on: unless_empty(object.dependencies.iter().map(|it| it.to_string()).collect()),
        tainted: object.tainted.then_some(true),
        deposed_key: deposed.map(str::to_owned),
        ..resource(address, &kind.provider, schema, &before.unwrap_or_else(restored))
    }
}

fn resource<V: From<String>>(
    address: &ResourceInstance,
    provider: &str,
    schema: &Block,
    value: &Value,
) -> ResourceValues<V> {
    let known =
        Some(known_parts(value)).filter(|it| it.as_object().is_some_and(|it| !it.is_empty()));
    let mut instance = instance(address, provider);
    instance.module_address = None;
    ResourceValues {
        instance,
        schema_version: schema.version(),
        values: known.map(held),
        sensitive_values: held(sensitive_mask(value)),
        depends_on: None,
        tainted: None,
        deposed_key: None,
    }
}

fn output<V: From<String>>(value: &Value, sensitive: bool) -> OutputValue<V> {
    let known = Some(value).filter(|value| value.is_wholly_known());
    OutputValue {
        sensitive,
        deprecated: None,
        ty: known.map(|it| held(if it.is_null() { &Type::Dynamic } else { it.ty() }.to_json())),
        value: known.map(|value| held(value.to_json())),
    }
}

fn values<V>(
    resources: Vec<(&ResourceInstance, ResourceValues<V>)>,
    outputs: BTreeMap<String, OutputValue<V>>,
) -> Values<V> {
    let mut root = Tree { resources: Vec::new(), children: BTreeMap::new() };
    for (address, resource) in resources {
        root.module_at(&address.module).resources.push(resource);
    }
    Values { outputs: (!outputs.is_empty()).then_some(outputs), root_module: root.finish(None) }
}

struct Tree<V> {
    resources: Vec<ResourceValues<V>>,
    /// By their full address.
    children: BTreeMap<String, Tree<V>>,
}

impl<V> Tree<V> {
    fn module_at(&mut self, address: &ModuleInstance) -> &mut Self {
        let steps = address.steps();
        (1..=steps.len()).fold(self, |tree, depth| {
            let ancestor: ModuleInstance = steps.iter().take(depth).cloned().collect();
            let empty = || Self { resources: Vec::new(), children: BTreeMap::new() };
            tree.children.entry(ancestor.to_string()).or_insert_with(empty)
        })
    }

    fn finish(self, address: Option<String>) -> ModuleValues<V> {
        let children = self.children.into_iter().map(|(address, it)| it.finish(Some(address)));
        ModuleValues {
            resources: unless_empty(self.resources),
            address,
            child_modules: unless_empty(children.collect()),
        }
    }
}
