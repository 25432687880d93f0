//! Looks a change up in the facts: by its very values, under a switch, by its direction, or as usual.

use std::cmp::Ordering;
use std::net::Ipv4Addr;
use std::rc::Rc;

use super::Change;
use crate::addr::PathStep;
use crate::provider::object::{Object, is_blank};
use crate::schema::{Block, Condition, Edit, Effect, Trial};
use crate::value::Value;

/// Collections with more elements are not searched for each other's.
const SEARCHED_ELEMENTS: usize = 256;

/// What was measured for this change. `None` if nothing was, or if it hangs on an unknown value.
pub fn measured(schema: &Block, change: &Change, config: &Value) -> Option<Effect> {
    let Change { member, before, after, .. } = change;
    let facts = &member.facts;
    let tried = |trial: &&Trial| trial.from.same_data(before) && trial.to.same_data(after);
    if let Some(trial) = facts.trials.iter().find(tried) {
        return Some(trial.effect);
    }
    let is_emptied = after.ty().is_collection() && is_blank(after);
    let edit = if is_emptied { Edit::Remove } else { change.edit };
    let directed = |on_grow: Option<Effect>, on_shrink: Option<Effect>| {
        on_grow.or(on_shrink).filter(|_| edit == Edit::Change)?;
        if direction(before, after)?.is_lt() { on_grow } else { on_shrink }
    };
    let usual = directed(facts.on_grow, facts.on_shrink).or(facts.effect(edit));
    let mut is_open = false;
    for condition in &facts.when {
        let effect = directed(condition.on_grow, condition.on_shrink).or(condition.effect(edit));
        match (effect, holds(condition, schema, config)) {
            (Some(effect), Some(true)) if Some(effect) != usual => return Some(effect),
            (Some(effect), None) => is_open |= Some(effect) != usual,
            _ => {}
        }
    }
    let may_turn = [facts.on_grow, facts.on_shrink].contains(&Some(Effect::Replace));
    is_open |= may_turn && !(before.is_wholly_known() && after.is_wholly_known());
    usual.filter(|usual| !is_open || *usual == Effect::Replace)
}

/// The top-level attributes that turn unknown with these changes.
pub fn forgotten(schema: &Block, changes: &[Change], config: &Value) -> Vec<Rc<str>> {
    let mut names = Vec::new();
    for change in changes {
        names.extend_from_slice(&change.member.facts.unknown_when_changed);
        let Some(PathStep::Attribute(outermost)) = change.path.0.first() else { continue };
        for condition in schema.member(outermost).iter().flat_map(|member| &member.facts.when) {
            if holds(condition, schema, config) == Some(true) {
                names.extend_from_slice(&condition.unknown_when_changed);
            }
        }
    }
    names
}

/// `None` while the switch is unknown.
fn holds(condition: &Condition, schema: &Block, config: &Value) -> Option<bool> {
    let written = config.field(&condition.argument);
    let default = schema.member(&condition.argument).and_then(|it| it.facts.default.as_ref());
    let value = default.filter(|_| written.is_null()).unwrap_or(written);
    value.is_known().then(|| value.same_data(&condition.is))
}

/// `Less` if a number rises, a network's range widens, or a collection only gains elements.
#[inline(never)] // Named in app/worker/parts.txt.
pub fn direction(before: &Value, after: &Value) -> Option<Ordering> {
    if let (Some(before), Some(after)) = (before.as_number(), after.as_number()) {
        return Some(before.compare(after));
    }
    match (lies_in(before, after), lies_in(after, before)) {
        (true, false) => Some(Ordering::Less),
        (false, true) => Some(Ordering::Greater),
        _ => None,
    }
}

fn lies_in(part: &Value, whole: &Value) -> bool {
    if let (Some(part), Some(whole)) = (range(part), range(whole)) {
        return whole.0 <= part.0 && part.1 <= whole.1;
    }
    if let (Some(part), Some(whole)) = (part.as_fields(), whole.as_fields()) {
        return part
            .iter()
            .all(|(key, value)| whole.get(key).is_some_and(|it| it.same_data(value)));
    }
    let (Some(part), Some(whole)) = (part.as_items(), whole.as_items()) else { return false };
    part.len().max(whole.len()) <= SEARCHED_ELEMENTS
        && part.iter().all(|element| whole.iter().any(|it| it.same_data(element)))
}

/// The first and last address of a range such as `10.0.0.0/16`.
fn range(value: &Value) -> Option<(u32, u32)> {
    let (address, prefix) = value.as_str()?.split_once('/')?;
    let address = u32::from(address.parse::<Ipv4Addr>().ok()?);
    let hosts = u32::MAX.checked_shr(prefix.parse().ok()?).unwrap_or(0);
    Some((address & !hosts, address | hosts))
}
