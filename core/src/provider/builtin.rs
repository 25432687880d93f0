//! The provider that is built into the real tools: `terraform_data` and `terraform_remote_state`.

use std::rc::Rc;

use super::chance::Chance;
use super::compare::{Comparison, doubt};
use super::lookup::Found;
use super::object::Object;
use super::resource_type::Behaviour;
use super::table::Table;
use super::{Basis, Planned, Request};
use crate::addr::{Mode, Path};
use crate::diag::Diagnostic;
use crate::message;
use crate::schema::{Block, Effect, Facts, Member};
use crate::value::{Origin, Type, Value};

pub fn type_name(mode: Mode) -> Option<&'static str> {
    match mode {
        Mode::Managed => Some("terraform_data"),
        Mode::Data => Some("terraform_remote_state"),
        Mode::Ephemeral => None,
    }
}

pub fn find(mode: Mode, name: &str) -> Option<Found> {
    type_name(mode).filter(|known| *known == name)?;
    let computed = |name, ty| Member { computed: true, ..Member::new(name, ty) };
    let optional = |name, ty, on_change| Member {
        optional: true,
        facts: Facts { on_change, ..Facts::default() },
        ..Member::new(name, ty)
    };
    if mode == Mode::Managed {
        let members = vec![
            computed("id", Type::String),
            optional("input", Type::Dynamic, Some(Effect::Update)),
            computed("output", Type::Dynamic),
            optional("triggers_replace", Type::Dynamic, Some(Effect::Replace)),
        ];
        return Some((Behaviour::TerraformData, Rc::new(Block::new(members))));
    }
    let members = vec![
        Member { required: true, ..Member::new("backend", Type::String) },
        optional("config", Type::Dynamic, None),
        optional("defaults", Type::Dynamic, None),
        computed("outputs", Type::Dynamic),
        optional("workspace", Type::String, None),
    ];
    let table = Table { release: None, is_legacy: false, is_other_version: false };
    Some((Behaviour::Table(table), Rc::new(Block::new(members))))
}

pub fn validate(config: &Value) -> Vec<(&'static str, Diagnostic)> {
    let read_only = |name: &'static str| {
        let detail = message!("argument-read-only", name = name);
        (name, Diagnostic::error(format!("\"{name}\" attribute is read-only"), detail))
    };
    ["id", "output"]
        .into_iter()
        .filter(|name| !config.field(name).is_null())
        .map(read_only)
        .collect()
}

pub fn plan(request: &Request, prior: Option<&Value>, config: &Value, is_real: bool) -> Planned {
    let input = config.field("input");
    let unknown = |name, ty| Value::unknown(ty, request.after_apply(Path::attribute(name)));
    let comparison = Comparison::exact().against(is_real);
    let is_kept =
        |name| prior.is_some_and(|prior| same(&comparison, prior.field(name), config.field(name)));
    let (keeps_trigger, keeps_input) = (is_kept("triggers_replace"), is_kept("input"));
    let (id, output) = match prior.filter(|_| keeps_trigger) {
        Some(prior) if keeps_input => (prior.field("id").clone(), kept_output(prior, input)),
        Some(prior) => (prior.field("id").clone(), unknown("output", input.ty().clone())),
        None if input.is_null() => (unknown("id", Type::String).not_null(), input.clone()),
        None => (unknown("id", Type::String).not_null(), unknown("output", input.ty().clone())),
    };
    let is_replaced = prior.is_some() && !keeps_trigger;
    let mut value = config.with([("id", id), ("output", output)]);
    let mut basis = Basis::Language;
    if let Some((prior, guess)) = prior.zip(comparison.guess()) {
        let stored = [("input", keeps_input), ("triggers_replace", keeps_trigger)]
            .into_iter()
            .filter(|(_, is_kept)| *is_kept)
            .map(|(name, _)| {
                (name, comparison.better(prior.field(name), config.field(name)).clone())
            });
        value = value.with(stored);
        if !is_replaced {
            basis = guess.basis();
        }
    }
    if let Some(prior) = prior.filter(|_| is_replaced || !keeps_input) {
        let name = if is_replaced { "triggers_replace" } else { "input" };
        let (before, after) = (prior.field(name), config.field(name));
        // A stored value is also marked as assumed when only its type is a guess.
        let has_symbols = before.rests_on_symbols() || after.rests_on_symbols();
        basis = doubt(name, before, after).filter(|_| has_symbols).map_or(basis, Basis::Assumed);
    }
    Planned {
        value,
        replace: is_replaced.then(|| Path::attribute("triggers_replace")).into_iter().collect(),
        changed: !(keeps_trigger && keeps_input),
        basis,
    }
}

/// A change of type alone counts, unless the stored type is only a guess.
fn same(comparison: &Comparison, stored: &Value, written: &Value) -> bool {
    match (stored.origin(), written.origin()) {
        (None, None) if stored.marks().assumed() => stored.to_json() == written.to_json(),
        (None, None) => stored.same_data(written),
        (_, None | Some(Origin::NotSimulated(_))) => comparison.same("", stored, written),
        _ => false,
    }
}

/// A state file may have lost the type of `output`, or a part of it that was not simulated.
fn kept_output(prior: &Value, input: &Value) -> Value {
    let output = prior.field("output");
    let is_lossy = output.marks().assumed()
        || !output.is_wholly_known()
        || (output.is_null() && !input.is_known());
    if is_lossy { input.clone() } else { output.clone() }
}

pub fn apply(request: &Request, planned: &Value) -> Value {
    let id = Value::string(Chance::of(request).uuid());
    planned.filled([("id", id), ("output", planned.field("input").clone())])
}

/// What a `null_resource` becomes when it is moved to a `terraform_data`.
pub fn adopt(schema: &Block, null_resource: &Value) -> Value {
    let triggers = null_resource.field("triggers").as_fields().map_or(Value::NULL, |triggers| {
        Value::object_with_names(triggers.names().clone(), triggers.values().to_vec())
    });
    let id = null_resource.field("id").clone();
    schema.empty_value().with([("id", id), ("triggers_replace", triggers)])
}
