//! Plans and diagnostics in the real tools' JSON formats, with a few members of our own.

mod change;
mod diagnostic;

use planground_messages::Catalog;

pub use diagnostic::{diagnostics, range};

use crate::Message;
use crate::addr::{Key, Mode, ResourceInstance};
use crate::diag::Diagnostic;
use crate::dialect::Dialect;
use crate::plan::{Plan, Read, Reason, ResourceChange};
use crate::provider::Basis;
use crate::source::Sources;
use crate::value::Json;

const FORMAT_VERSION: &str = "1.2";

/// An object of the members that have a value.
fn object<'a>(members: impl IntoIterator<Item = (&'a str, Option<Json>)>) -> Json {
    Json::object(members.into_iter().filter_map(|(name, json)| Some((name, json?))))
}

fn text(text: impl ToString) -> Json {
    Json::String(text.to_string())
}

fn number(number: usize) -> Json {
    Json::Number(number.into())
}

pub(super) fn key(key: &Key) -> Option<Json> {
    match key {
        Key::None => None,
        Key::Index(index) => Some(number(*index)),
        Key::Name(name) => Some(text(name)),
    }
}

/// Like the real tools' plan JSON, it holds sensitive values in the clear.
pub fn plan(
    plan: &Plan,
    found: &[Diagnostic],
    sources: &Sources,
    dialect: Dialect,
    catalog: &Catalog,
) -> Json {
    let errored = found.iter().any(Diagnostic::is_error);
    let changes = plan.changes.iter().map(|change| resource_change(change, catalog));
    let outputs = plan.outputs.iter().map(|output| (&*output.name, change::output(output)));
    let reads = plan.reads.iter().filter(|read| read.address.resource.mode == Mode::Data);
    let unjudged = plan.unjudged.iter().map(|unjudged| {
        Json::object(
            [("address", text(&unjudged.address))]
                .into_iter()
                .chain(explained(&unjudged.why, catalog)),
        )
    });
    Json::object([
        ("format_version", text(FORMAT_VERSION)),
        ("terraform_version", text(dialect.version())),
        ("resource_changes", Json::Array(changes.collect())),
        ("output_changes", Json::object(outputs)),
        ("data_reads", Json::Array(reads.map(|read| data_read(read, catalog)).collect())),
        ("unjudged", Json::Array(unjudged.collect())),
        ("applyable", Json::Bool(!errored && plan.has_changes())),
        ("errored", Json::Bool(errored)),
        ("diagnostics", diagnostics(found, sources, catalog)),
    ])
}

fn identity(address: &ResourceInstance, provider: &str) -> [(&'static str, Option<Json>); 7] {
    let ResourceInstance { module, resource, .. } = address;
    [
        ("address", Some(text(address))),
        ("module_address", (!module.is_root()).then(|| text(module))),
        ("mode", Some(text(if resource.mode == Mode::Managed { "managed" } else { "data" }))),
        ("type", Some(text(&resource.type_name))),
        ("name", Some(text(&resource.name))),
        ("index", key(&address.key)),
        ("provider_name", Some(text(provider))),
    ]
}

fn resource_change(change: &ResourceChange, catalog: &Catalog) -> Json {
    object(identity(&change.address, &change.provider).into_iter().chain([
        ("previous_address", change.previous_address.as_ref().map(text)),
        ("deposed", change.deposed.as_ref().map(text)),
        ("change", Some(change::resource(change))),
        ("action_reason", change.reason.map(reason).map(text)),
        ("basis", Some(basis(&change.basis, catalog))),
    ]))
}

fn data_read(read: &Read, catalog: &Catalog) -> Json {
    let basis = ("basis", Some(basis(&read.basis, catalog)));
    object(identity(&read.address, &read.provider).into_iter().chain([basis]))
}

fn basis(basis: &Basis, catalog: &Catalog) -> Json {
    let details = match basis {
        Basis::Language => None,
        Basis::Measured { provider, version } => {
            Some([("provider", text(provider)), ("version", text(version))])
        }
        Basis::Assumed(assumption) => Some(explained(assumption, catalog)),
    };
    Json::object([("kind", text(basis.kind()))].into_iter().chain(details.into_iter().flatten()))
}

fn explained(message: &Message, catalog: &Catalog) -> [(&'static str, Json); 2] {
    [("code", text(&message.code)), ("detail", Json::String(catalog.format(message)))]
}

fn reason(reason: Reason) -> &'static str {
    match reason {
        Reason::ReplaceBecauseTainted => "replace_because_tainted",
        Reason::ReplaceBecauseCannotUpdate => "replace_because_cannot_update",
        Reason::ReplaceByRequest => "replace_by_request",
        Reason::ReplaceByTriggers => "replace_by_triggers",
        Reason::DeleteBecauseNoResourceConfig => "delete_because_no_resource_config",
        Reason::DeleteBecauseWrongRepetition => "delete_because_wrong_repetition",
        Reason::DeleteBecauseCountIndex => "delete_because_count_index",
        Reason::DeleteBecauseEachKey => "delete_because_each_key",
        Reason::DeleteBecauseEnabledFalse => "delete_because_enabled_false",
        Reason::DeleteBecauseNoModule => "delete_because_no_module",
        Reason::DeleteBecauseNoMoveTarget => "delete_because_no_move_target",
        Reason::ReadBecauseConfigUnknown => "read_because_config_unknown",
        Reason::ReadBecauseDependencyPending => "read_because_dependency_pending",
        Reason::ReadBecauseCheckNested => "read_because_check_nested",
    }
}
