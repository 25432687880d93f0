//! Fills in the JSON documents of plans and diagnostics, which `planground_answers::json` defines.

mod change;
mod checks;
mod configuration;
mod diagnostic;
mod reference;
mod relevant;
mod values;
mod whole;

use planground_answers::json::{self, Said};
use planground_messages::Catalog;
use serde::Serialize;

pub use diagnostic::{diagnostics_document, range_of};
pub use whole::whole_plan_document;

use crate::addr::{Key, Mode, ResourceInstance};
use crate::config::{Config, ModuleId};
use crate::diag::Diagnostic;
use crate::dialect::{Dialect, Difference};
use crate::plan::{Plan, Read, Reason, ResourceChange};
use crate::source::{Source, Sources, Span};
use crate::value::Json;

/// The changes alone: [`whole_plan_document`] has every member. `V` is made from the JSON text of each value.
pub fn plan_document<V: From<String>>(
    plan: &Plan,
    found: &[Diagnostic],
    sources: &Sources,
    dialect: Dialect,
    catalog: &Catalog,
) -> json::Plan<V> {
    let empty = json::Plan::empty(dialect, diagnostics_document(found, sources, catalog));
    let outputs = plan.outputs.iter().map(|it| (it.name.to_string(), change::output(it)));
    let reads = plan.reads.iter().filter(|read| read.address.resource.mode == Mode::Data);
    let unjudged = plan.unjudged.iter().map(|it| json::Unjudged {
        address: it.address.to_string(),
        why: Said::new(&it.why, catalog),
    });
    let mut changes: Vec<_> = plan.changes.iter().map(|it| resource_change(it, catalog)).collect();
    changes.extend(listed_ephemerals(plan, dialect).map(|read| opening(read, catalog)));
    json::Plan {
        resource_changes: changes,
        output_changes: outputs.collect(),
        data_reads: reads.map(|read| data_read(read, catalog)).collect(),
        unjudged: unjudged.collect(),
        caveats: plan.caveats().iter().map(|it| it.json(catalog)).collect(),
        applyable: !empty.errored && plan.has_changes(),
        ..empty
    }
}

fn listed_ephemerals(plan: &Plan, dialect: Dialect) -> impl Iterator<Item = &Read> {
    let are_listed = dialect.has(Difference::EphemeralsInPlan);
    plan.reads
        .iter()
        .filter(move |read| are_listed && read.address.resource.mode == Mode::Ephemeral)
}

/// [`plan_document`], untyped.
pub fn plan(
    plan: &Plan,
    found: &[Diagnostic],
    sources: &Sources,
    dialect: Dialect,
    catalog: &Catalog,
) -> Json {
    untyped(&plan_document::<json::Raw>(plan, found, sources, dialect, catalog))
}

/// [`diagnostics_document`], untyped.
pub fn diagnostics(diagnostics: &[Diagnostic], sources: &Sources, catalog: &Catalog) -> Json {
    untyped(&diagnostics_document(diagnostics, sources, catalog))
}

/// [`range_of`], untyped.
pub fn range(source: &Source, span: Span) -> Json {
    untyped(&range_of(source, span))
}

fn untyped(document: &impl Serialize) -> Json {
    Json::parse(&json::to_text(document)).unwrap_or(Json::Null)
}

pub(super) fn key(key: &Key) -> Option<Json> {
    match key {
        Key::None => None,
        Key::Index(index) => Some(Json::Number((*index).into())),
        Key::Name(name) => Some(Json::from(&**name)),
    }
}

fn instance(address: &ResourceInstance, provider: &str) -> json::Instance {
    let ResourceInstance { module, resource, key } = address;
    json::Instance {
        address: address.to_string(),
        module_address: (!module.is_root()).then(|| module.to_string()),
        mode: mode(resource.mode),
        type_name: resource.type_name.to_string(),
        name: resource.name.to_string(),
        index: instance_key(key),
        provider_name: provider.to_owned(),
    }
}

fn mode(mode: Mode) -> json::Mode {
    match mode {
        Mode::Managed => json::Mode::Managed,
        Mode::Data => json::Mode::Data,
        Mode::Ephemeral => json::Mode::Ephemeral,
    }
}

fn instance_key(key: &Key) -> Option<json::Key> {
    match key {
        Key::None => None,
        Key::Index(index) => Some(json::Key::Index(*index)),
        Key::Name(name) => Some(json::Key::Name(name.to_string())),
    }
}

/// `module.app.module.db`, without keys. The root module's is empty.
fn module_address(config: &Config, id: ModuleId) -> String {
    let calls = config.node(id).calls.iter();
    calls.fold(String::new(), |outer, call| address_in(&outer, &format!("module.{call}")))
}

fn address_in(module: &str, address: &str) -> String {
    if module.is_empty() { address.to_owned() } else { format!("{module}.{address}") }
}

/// The format leaves out an empty list.
fn unless_empty<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

fn resource_change<V: From<String>>(
    change: &ResourceChange,
    catalog: &Catalog,
) -> json::ResourceChange<V> {
    json::ResourceChange {
        instance: instance(&change.address, &change.provider),
        previous_address: change.previous_address.as_ref().map(ToString::to_string),
        deposed: change.deposed.as_deref().map(str::to_owned),
        change: change::resource(change),
        action_reason: change.reason.map(Reason::name),
        basis: change.basis.answer().json(catalog),
    }
}

fn opening<V: From<String>>(read: &Read, catalog: &Catalog) -> json::ResourceChange<V> {
    json::ResourceChange {
        instance: instance(&read.address, &read.provider),
        previous_address: None,
        deposed: None,
        change: change::opening(),
        action_reason: None,
        basis: read.basis.answer().json(catalog),
    }
}

fn data_read(read: &Read, catalog: &Catalog) -> json::DataRead {
    let instance = instance(&read.address, &read.provider);
    json::DataRead { instance, basis: read.basis.answer().json(catalog) }
}
