//! Resources of a provider that Planground knows nothing about.
//!
//! Arguments are taken as written. Objects are open: any other attribute can be read.

use std::rc::Rc;

use super::chance::Chance;
use super::compare::{Comparison, pair_off};
use super::object::{Object, is_blank};
use super::quirks::{self, Query};
use super::request::unreported;
use super::{Basis, Planned, Read, Request, ResourceType};
use crate::addr::{Path, PathStep, ResourceInstance};
use crate::schema::Effect;
use crate::value::{Marks, Type, Value};
use crate::{message, sort};

/// Starts a made-up id, unless the shape of the provider's ids is known.
const SIMULATED_ID: &str = "simulated-";

/// An object that does not exist yet.
pub fn unborn(request: &Request, config: &Value) -> Value {
    let id = Value::unknown(Type::String, request.after_apply(Path::attribute("id")));
    let object = overlay(&Value::object([("id", id)]), config);
    open_like(&object, config, &Value::unknown(Type::Dynamic, request.after_apply(Path::default())))
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn plan(
    of: &ResourceType,
    request: &Request,
    prior: Option<&Value>,
    config: &Value,
) -> Planned {
    let no_data = || Basis::Assumed(message!("basis-no-data", provider = &of.source));
    let Some(prior) = prior else {
        let value = unborn(request, config);
        return Planned { value, replace: Vec::new(), changed: true, basis: no_data() };
    };
    // Such an object holds only what was written. A real one holds much more.
    let is_simulated = prior.field("id").marks().invented()
        || prior.text("id").is_some_and(|id| id.starts_with(SIMULATED_ID));
    let mocked = of.user_data.mocked(request.address);
    let comparison = Comparison::exact().against(of.user_data.has_real_state.get());
    let is_kept = |name: &str| match (prior.field(name), config.field(name)) {
        (_, written) if written.is_null() && (!is_simulated || name == "id") => true,
        (_, written) if written.is_null() && mocked.iter().any(|mock| &*mock.name == name) => true,
        (stored, written) => holds(&comparison, stored, written, is_simulated),
    };
    let mut edited: Vec<_> =
        names(prior).chain(names(config)).filter(|name| !is_kept(name)).collect();
    sort::ascending(&mut edited);
    edited.dedup();
    let effect = |name: &Rc<str>| of.user_data.effect(&of.name, &Path::attribute(name.clone()));
    let forcing = edited.iter().filter(|name| effect(name) == Some(Effect::Replace));
    let replace: Vec<_> = forcing.map(|name| Path::attribute((*name).clone())).collect();
    let basis = match (edited.iter().find(|name| effect(name).is_none()), comparison.guess()) {
        (Some(name), _) if replace.is_empty() => {
            Basis::Assumed(message!("basis-undecided", name = *name))
        }
        _ if !edited.is_empty() => Basis::Assumed(message!("basis-marked")),
        (_, Some(guess)) => guess.basis(),
        _ if is_simulated => no_data(),
        _ => Basis::Assumed(message!("basis-only-written", provider = &of.source)),
    };
    let edits = edited.iter().map(|name| ((*name).clone(), config.field(name).clone()));
    let written = entries(config).filter(|(_, it)| !it.is_null()).map(|(name, written)| {
        // A state file has lost the types, which an output of the whole object would show.
        let is_as_applied = is_simulated && written.is_wholly_known();
        let kept =
            if is_as_applied { &written } else { comparison.better(prior.field(&name), &written) };
        (name, kept.clone())
    });
    let value = Value::object(entries(prior).chain(written).chain(edits));
    let value = open_like(&value, config, &unreported(request.address, prior));
    Planned { value, replace, changed: !edited.is_empty(), basis }
}

pub fn apply(of: &ResourceType, request: &Request, planned: &Value) -> Value {
    let id = id(of, request, planned).marked(Marks::INVENTED);
    let applied = overlay(&mocked(of, request), &planned.filled([("id", id)]));
    open_like(&applied, planned, &unreported(request.address, &applied))
}

fn id(of: &ResourceType, request: &Request, planned: &Value) -> Value {
    let (quirks, mut chance) = (quirks::of(&of.source), Chance::of(request));
    let plain = format!("{SIMULATED_ID}{}", chance.hex(12));
    let created = quirks.create(request, planned, &mut chance).unwrap_or_default();
    match created.into_iter().find(|(name, id)| *name == "id" && id.as_str().is_some()) {
        Some((_, id)) => id,
        None => quirks.placeholder(request, "id", &mut chance).unwrap_or(plain).into(),
    }
}

#[inline(never)] // Named in app/worker/parts.txt.
pub fn read(of: &ResourceType, request: &Request, config: &Value, stored: Option<&Value>) -> Read {
    let stored = stored.filter(|stored| holds(&Comparison::exact(), stored, config, false));
    let mocked = mocked(of, request);
    let basis = match stored {
        _ if !mocked.children().is_empty() => message!("basis-mocked"),
        Some(_) => message!("basis-stored"),
        None => message!("basis-not-read", provider = &of.source),
    };
    let typical = typical_answer(of, request, config);
    let found = overlay(&overlay(stored.unwrap_or(&typical), &mocked), config);
    let value = open_like(&found, config, &request.answer(config, of.user_data.files()));
    Read { value, basis: Basis::Assumed(basis) }
}

/// The arguments, and what such a look-up usually finds.
fn typical_answer(of: &ResourceType, request: &Request, config: &Value) -> Value {
    let query = Query { request, schema: &of.schema, config, files: of.user_data.files() };
    let found = quirks::of(&of.source).read(&query).and_then(Result::ok);
    let found = found.into_iter().flat_map(|finding| finding.attributes);
    let found = found.map(|(name, it)| (Rc::from(name), it.unmarked().marked(Marks::ASSUMED)));
    Value::object(found.chain(entries(config)))
}

pub fn restore(address: &ResourceInstance, stored: &Value) -> Value {
    stored.clone().opened_to(&unreported(address, stored))
}

fn mocked(of: &ResourceType, request: &Request) -> Value {
    let mocks = of.user_data.mocked(request.address).into_iter();
    Value::object(mocks.map(|mock| (mock.name.clone(), mock.value.clone().marked(Marks::ASSUMED))))
}

/// Whether a stored value is what was written, though a state file has lost its type.
/// Unless `is_whole`, the provider may have added attributes and changed the order.
fn holds(comparison: &Comparison, stored: &Value, written: &Value, is_whole: bool) -> bool {
    let holds = |stored: &Value, written: &Value| holds(comparison, stored, written, is_whole);
    if !stored.is_known() || !written.is_known() {
        return comparison.same("", stored, written);
    }
    if written.is_null() && !is_whole {
        return true;
    }
    if stored.is_null() || written.is_null() {
        return is_blank(stored)
            && is_blank(written)
            && (!is_whole || stored.is_null() == written.is_null());
    }
    match (stored.as_items(), written.as_items()) {
        (Some(old), Some(new)) if old.len() != new.len() => false,
        (Some(old), Some(new)) if is_whole => old.iter().zip(new).all(|(old, new)| holds(old, new)),
        (Some(old), Some(new)) => pair_off(old, new, holds).iter().all(Option::is_some),
        (None, Some([block])) => !is_whole && holds(stored, block),
        (None, None) if stored.as_fields().is_some() && written.as_fields().is_some() => {
            let is_exhaustive = is_whole || (!is_block(written) && is_string_map(stored));
            let is_removed =
                |name: &Rc<str>| written.get(name).is_none() && !stored.field(name).is_null();
            names(written).all(|name| holds(stored.field(name), written.field(name)))
                && !(is_exhaustive && names(stored).any(is_removed))
        }
        (None, None) => {
            written.convert(stored.ty()).is_ok_and(|written| stored.same_data(&written))
        }
        _ => false,
    }
}

/// A map of strings, such as labels, is the user's alone, so a key that is gone was removed.
fn is_string_map(stored: &Value) -> bool {
    stored.children().iter().all(|value| value.as_str().is_some())
}

/// Blocks are decoded into open objects.
fn is_block(value: &Value) -> bool {
    value.absent_attribute("").is_some()
}

/// Opens an object, and those in it that `model` has as blocks.
fn open_like(object: &Value, model: &Value, rest: &Value) -> Value {
    let reopened = object.map_children(|step, child| {
        let blocks = model.child(&step).map(Value::children).unwrap_or_default();
        if !blocks.first().is_some_and(is_block) || child.as_items().is_none() {
            return child.clone();
        }
        let rest = rest.unknown_part(step);
        child.map_children(|step, inner| {
            let position = if let PathStep::Index(position) = step { position } else { 0 };
            open_like(inner, blocks.get(position).unwrap_or(inner), &rest.unknown_part(step))
        })
    });
    reopened.opened_to(rest)
}

/// The attributes of both objects. Those of `above` win, unless they are null.
fn overlay(below: &Value, above: &Value) -> Value {
    Value::object(entries(below).chain(entries(above).filter(|(_, value)| !value.is_null())))
}

fn names(object: &Value) -> impl Iterator<Item = &Rc<str>> {
    object.as_fields().into_iter().flat_map(|fields| fields.names().iter())
}

fn entries(object: &Value) -> impl Iterator<Item = (Rc<str>, Value)> {
    names(object).cloned().zip(object.children().iter().cloned())
}
